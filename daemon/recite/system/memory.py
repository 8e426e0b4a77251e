"""Giving memory back to the system, which neither Python nor the C library does unasked."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec

_SETTINGS = {
    # Arrow's own allocator keeps what is freed, and would add to the peak of a first index.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    # NumPy would keep a thread and a buffer for every core, to multiply a few small matrices.
    "OPENBLAS_NUM_THREADS": "1",
}
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MALLOC_OPTIONS = {
    # Each thread would keep a heap of its own, and only the first can be trimmed in full.
    _M_ARENA_MAX: 1,
    # Handing back a search's buffers at once doubles its time, so that is left to `give_back`.
    _M_MMAP_THRESHOLD: 32 * 2**20,
    _M_TRIM_THRESHOLD: 64 * 2**20,
}
_PR_SET_THP_DISABLE = 41


@contextmanager
def frugal_start() -> Iterator[None]:
    """Set a long-lived process up to use little memory. Import its libraries inside this."""
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux":
        for option in _MALLOC_OPTIONS.items():
            _call("mallopt", *option)
        # The kernel would fill what `give_back` frees to make huge pages of it, again and again.
        _call("prctl", _PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    # httpx imports its command line, and with it Rich, Click and Pygments, unless that fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    postpone_import("snowballstemmer")  # which would load thirty languages
    postpone_import("bs4")  # whose decoder needs none of its parsers
    gc.disable()  # modules are never garbage, so searching them for it is wasted, now and later
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def give_back() -> None:
    """Return freed memory to the system. Windows' heap does so by itself."""
    gc.collect()
    if sys.platform == "darwin":
        _call("malloc_zone_pressure_relief", None, ctypes.c_size_t(0))
    elif sys.platform == "linux":
        _call("malloc_trim", ctypes.c_size_t(0))


def postpone_import(name: str) -> None:
    """Run a package's `__init__` only once something asks for a name that it defines.

    This is for a package that loads many submodules, of which only a few are needed.
    """
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    package = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> object:
        if attribute.startswith("__"):  # whoever walks `sys.modules` asks for these
            raise AttributeError(attribute)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = load


def _call(name: str, *arguments: object) -> None:
    """A function of the C library, if this system's has it."""
    if function := getattr(ctypes.CDLL(None), name, None):
        function(*arguments)
