"""Giving memory back to the system, which neither Python nor the C library does unasked."""

import ctypes
import gc
import mmap
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec, module_from_spec

import psutil

_SETTINGS = {
    # Arrow's own allocator keeps what is freed, out of the reach of `give_back`.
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
_REMOTE_CATALOGUE_CLIENT = "lance_namespace_urllib3_client"
_INDEX_LIBRARY = re.compile(r".*/(lancedb|pyarrow)/[^/]*\.so[.\d]*")


@contextmanager
def frugal_start() -> Iterator[None]:
    """Import the daemon in here, since libraries read their settings as they load."""
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux":
        for option in _MALLOC_OPTIONS.items():
            _call("mallopt", *option)
        # The kernel would fill what `give_back` frees to make huge pages of it, again and again.
        _call("prctl", _PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    _postpone(_REMOTE_CATALOGUE_CLIENT)
    gc.disable()  # modules are never garbage, so searching them for it is wasted, now and later
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def give_back() -> None:
    gc.collect()
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.K32EmptyWorkingSet(ctypes.c_void_p(kernel.GetCurrentProcess()))
    elif sys.platform == "darwin":
        _call("malloc_zone_pressure_relief", None, ctypes.c_size_t(0))
    elif sys.platform == "linux":
        _call("malloc_trim", ctypes.c_size_t(0))
        with suppress(psutil.Error):
            _let_go_of_index_code()


def _postpone(name: str) -> None:
    """LanceDB needs a few submodules of a package whose `__init__` loads hundreds: 15 MB.

    That now runs only if something asks for a name that it defines.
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


def _let_go_of_index_code() -> None:
    """LanceDB's and Arrow's machine code is read from their files again when it is next run."""
    if sys.platform == "linux":
        for each in psutil.Process().memory_maps(grouped=False):
            # A page that the loader has patched counts as anonymous, and could not be read back.
            is_as_on_disk = "w" not in each.perms and not (each.anonymous or each.swap)
            if is_as_on_disk and _INDEX_LIBRARY.fullmatch(each.path):
                start, end = (int(bound, 16) for bound in each.addr.split("-"))
                length = ctypes.c_size_t(end - start)
                _call("madvise", ctypes.c_void_p(start), length, mmap.MADV_DONTNEED)


def _call(name: str, *arguments: object) -> None:
    """A function of the C library, if this system's has it."""
    if function := getattr(ctypes.CDLL(None), name, None):
        function(*arguments)
