"""Which files are passed over, in silence or with a reason, judged without opening them."""

import errno
import os
import re
import sys
from collections.abc import Set
from pathlib import Path, PurePath

from recite.notes.decoding import encodable
from recite.notes.readers import module_for
from recite.notes.unread_formats import why_unread

NOT_DOWNLOADED = "It is stored only in the cloud. Download it, or keep its folder on this device."
ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
"""A folder with either of these in it is a Python environment."""

_ENVIRONMENT_FOLDERS = frozenset(
    {"bin", "conda-meta", "etc", "include", "lib", "lib64", "man", "scripts", "share"}
)
_CLUTTER = re.compile(
    r"""
      (?:^|/) (?: \. | ~\$ )  # hidden, or Office's lock on an open document
    | (?:^|/) (?: node_modules | __MACOSX | \$RECYCLE\.BIN | System\ Volume\ Information
                | lost\+found | logseq/bak | logseq/version-files
                | (?:site|dist)-packages | __pycache__ | __pypackages__ | lib(?:64)?/python\d\.\d+t?
                | [^/]+\.(?:egg|dist)-info
                | AppData/(?:Local|LocalLow|Roaming)
                | Library/(?:Application\ Support|Caches|Containers|Group\ Containers|Logs)
              ) (?:/|$)
    | \.excalidraw\.\w+$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CONFLICT = re.compile(
    r"[._](?:sync-)?conflict-\d{8}-\d{6}|conflicted copy|in Konflikt stehende Kopie", re.IGNORECASE
)
_ICLOUD_STUB = re.compile(r"(^|/)\.([^/]+)\.icloud$")
_MACOS_DATALESS = 0x4000_0000
_WINDOWS_OFFLINE_OR_RECALLED = 0x1000 | 0x4_0000 | 0x40_0000


def is_clutter(path: str) -> bool:
    """Whether a path within a notes folder is ignored, whatever the student's rules say."""
    return _CLUTTER.search(path) is not None


def outside_environment(names: Set[str], *, is_top: bool) -> Set[str]:
    """Those of a folder's names that are not part of a Python environment.

    If one was made in the notes folder itself, the notes beside it still count.
    """
    if ENVIRONMENT_MARKS.isdisjoint(names):
        return names
    return {name for name in names if is_top and name.lower() not in _ENVIRONMENT_FOLDERS}


def is_document(path: PurePath) -> bool:
    """Whether it must be either read or listed."""
    return module_for(path) is not None or why_unread(path.name) is not None


def may_hold_notes(child: os.DirEntry[str]) -> bool:
    """For something at the top of a notes folder."""
    name = real_name(child.name)
    return not is_clutter(name) and (is_document(PurePath(name)) or child.is_dir())


def real_name(path: str) -> str:
    """The path itself or, for an iCloud stub, that of the file it stands for."""
    return _ICLOUD_STUB.sub(r"\1\2", path)


def stub_name(path: str) -> str:
    folder, slash, name = path.rpartition("/")
    return f"{folder}{slash}.{name}.icloud"


def problem_with_name(name: str, *, is_folder: bool) -> str | None:
    if name != encodable(name):
        return "Its name is not valid Unicode. Rename it."
    if _CONFLICT.search(name):
        return "It is a copy left by a sync conflict. Merge it into the original, or rename it."
    return why_unread(name, is_folder=is_folder)


def is_placeholder(status: os.stat_result) -> bool:
    """Opening one would start a download, or hang while offline."""
    return bool(
        getattr(status, "st_flags", 0) & _MACOS_DATALESS
        or getattr(status, "st_file_attributes", 0) & _WINDOWS_OFFLINE_OR_RECALLED
    )


def is_out_of_reach(file: Path) -> bool:
    """Whether a file is denied, in the cloud or on a failing drive, as opposed to open or gone."""
    try:
        if is_placeholder(file.stat()):
            return True
        file.open("rb").close()
    except (FileNotFoundError, NotADirectoryError):
        return os.path.lexists(file.with_name(stub_name(file.name)))
    except OSError as error:
        return may_pass(error)
    return False


def may_pass(error: OSError) -> bool:
    """Whether the file may well be there all the same."""
    return error.errno not in {errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG}


def problem_from(error: OSError) -> str:
    match error.errno:
        case errno.ENOENT | errno.ENOTDIR:
            return "It links to something that is not there. Mend or remove the link."
        case errno.ELOOP:
            return "It is part of a loop of links. Remove the link."
        case errno.ENAMETOOLONG:
            return "Its path is too long for this system. Move it to a folder higher up."
        case errno.EPERM if sys.platform == "darwin":
            return (
                "macOS does not let Recite open it. Allow that under System Settings > Privacy & "
                "Security > Files and Folders, and run `recite sync`."
            )
        case errno.EPERM | errno.EACCES:
            return f"It cannot be opened: {error.strerror}. Check its permissions."
    return f"It cannot be opened: {error.strerror}. Check its drive, and run `recite sync`."
