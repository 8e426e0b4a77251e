"""Course bundles: one subject's notes, vectors and questions in a zip file.

Out: `gathering`, then `packing`. In: `unpacking`, then `trial`, then `installing`.
"""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Told what is being done, and how many of how many. It may raise, to call the work off."""
