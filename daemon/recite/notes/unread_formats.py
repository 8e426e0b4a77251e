"""Formats that may hold notes or cards and have no reader, and how to export each."""

from pathlib import PurePath

from recite.notes.readers import module_for

_EXPORTS = {
    suffix: remedy
    for suffixes, remedy in {
        ".doc .docm .dot .dotx .odt .fodt .ott .sxw .rtf .rtfd .wpd .wps .abw .hwp .hwpx .lyx": (
            "Save or export it as .docx or PDF."
        ),
        ".pages": "In Pages, choose File > Export To > Word or PDF.",
        ".gdoc": "In Google Docs, choose File > Download, and .docx or PDF.",
        ".ppt .pptm .pps .ppsx .pot .potx .odp .fodp .sxi": "Save or export it as .pptx or PDF.",
        ".key": "In Keynote, choose File > Export To > PowerPoint or PDF.",
        ".gslides": "In Google Slides, choose File > Download, and .pptx or PDF.",
        ".xls .xlsx .xlsm .xlsb .ods .fods .numbers .gsheet": (
            "If it lists terms, save those two columns as CSV."
        ),
        ".apkg .colpkg .anki .anki2 .anki21": (
            "Open it in Anki, and choose File > Export > Notes in Plain Text."
        ),
        ".mochi .rem .mem .kvtml .flashcards .studyarch .fdk": (
            "In the program that made it, export the cards as CSV or Markdown."
        ),
        ".one .onepkg .onetoc2": "In OneNote, export each section as PDF or .docx.",
        ".goodnotes .note .nbn .nebo .sdoc .sdocx .xopp .xoj .rnote .rmdoc .jnt .notebook "
        ".flipchart .pub .odg .nb .mlx": "Export it as PDF.",
        ".epub .mobi .azw .azw3 .fb2 .ibooks .djvu .chm .xps .oxps .ps .dvi": "Convert it to PDF.",
        ".mht .mhtml .webarchive .xhtml .eml .msg": "Open it, and save it as HTML or PDF.",
        ".enex .jex .bearnote .bear2bk .ulyz .textpack .scriv .ctb .ctd .nsx .tid .opml "
        ".ooutline .adoc .asciidoc .textile .mediawiki .wiki .norg .typ .rnw": (
            "Save or export it as Markdown, HTML or PDF."
        ),
        ".rmd .qmd .mdx .mdown .mkd .mkdn": "Save a copy whose name ends in .md.",
        ".xmind .mm .mmap .mindnode .itmz .smmx .cmap": (
            "Export its outline as Markdown, text or .docx."
        ),
        ".canvas": "In Obsidian, convert each of its cards to a file.",
        ".ass .ssa .sbv .ttml": "Save the subtitles as .srt or .vtt.",
        ".zip .7z .rar .tar .tgz": "If it holds notes, unpack it.",
        ".heic .heif .avif": "Export it as JPEG.",
    }.items()
    for suffix in suffixes.split()
}
# macOS keeps these documents as folders. Any other folder is a folder, whatever its name ends in.
_PACKAGES = frozenset(
    {".pages", ".key", ".numbers", ".rtfd", ".scriv", ".nbn", ".mindnode", ".ooutline"}
)


def why_unread(name: str, *, is_folder: bool = False) -> str | None:
    """For a document in such a format, the cause and the remedy."""
    path = PurePath(name)
    suffix = path.suffix.lower()
    if suffix not in (_PACKAGES if is_folder else _EXPORTS) or module_for(path):
        return None
    return f"Recite does not read {suffix} files. {_EXPORTS[suffix]}"
