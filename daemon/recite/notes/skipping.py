"""Which files are passed over, in silence or with a reason, judged without opening them."""

import errno
import os
import re
from pathlib import PurePath

from recite.notes.readers import module_for

NOT_DOWNLOADED = "It is stored only in the cloud. Download it, or keep its folder on this device."

_SAVE_AS = {
    suffix: remedy
    for suffixes, remedy in {
        ".doc .docm .odt .rtf .pages .wpd .gdoc": "Save or export it as .docx or PDF.",
        ".ppt .pptm .pps .ppsx .odp .key .gslides": "Save or export it as .pptx or PDF.",
        ".xls .xlsx .ods .numbers .gsheet": "If it lists terms, save those two columns as CSV.",
        ".epub .mobi .djvu .xps .mht .mhtml .webarchive": "Convert it to PDF.",
        ".one .onepkg .goodnotes .note .xopp": "Export it as PDF.",
        ".enex .adoc .typ .rmd .qmd .mdx": "Save or export it as Markdown, HTML or PDF.",
        ".heic .heif": "Export it as JPEG.",
    }.items()
    for suffix in suffixes.split()
}
_CLUTTER = re.compile(
    r"""
      (?:^|/) (?: \. | ~\$ )  # hidden, or Office's lock on an open document
    | (?:^|/) (?: node_modules | __MACOSX | \$RECYCLE\.BIN | System\ Volume\ Information
                | lost\+found | logseq/bak | logseq/version-files ) (?:/|$)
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


def is_document(path: PurePath) -> bool:
    """Whether it must be either read or listed."""
    return module_for(path) is not None or path.suffix.lower() in _SAVE_AS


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


def problem_with_name(name: str) -> str | None:
    """For a file or a folder: macOS keeps some documents as folders."""
    suffix = PurePath(name).suffix.lower()
    if name != printable(name):
        return "Its name is not valid Unicode. Rename it."
    if _CONFLICT.search(name):
        return "It is a copy left by a sync conflict. Merge it into the original, or rename it."
    if suffix in _SAVE_AS:
        return f"Recite does not read {suffix} files. {_SAVE_AS[suffix]}"
    return None


def is_placeholder(status: os.stat_result) -> bool:
    """Opening one would start a download, or hang while offline."""
    return bool(
        getattr(status, "st_flags", 0) & _MACOS_DATALESS
        or getattr(status, "st_file_attributes", 0) & _WINDOWS_OFFLINE_OR_RECALLED
    )


def problem_from(error: OSError) -> str:
    match error.errno:
        case errno.ENOENT | errno.ENOTDIR:
            return "It links to something that is not there. Mend or remove the link."
        case errno.ELOOP:
            return "It is part of a loop of links. Remove the link."
        case errno.ENAMETOOLONG:
            return "Its path is too long for this system. Move it to a folder higher up."
    return f"It cannot be opened: {error.strerror}. Check its permissions."


def printable(path: str) -> str:
    return path.encode(errors="replace").decode()
