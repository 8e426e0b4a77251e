"""PDF files, by page."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from recite.core.document import Document
from recite.core.errors import NoteError
from recite.notes import heartbeat
from recite.notes.readers import refusals
from recite.notes.readers.layout.compose import compose
from recite.notes.readers.layout.page import PageLayout
from recite.notes.readers.ocr_extra import INSTALL_OCR, MOST_SCANS, has_ocr
from recite.notes.readers.pdf_scans import NoTextReason, kind_of_scan, recognised
from recite.notes.readers.pdf_text import read_page

_PAGES_NAMED = 5


def extract(file: Path) -> Document:
    head, tail = refusals.ends_of(file)
    if b"%PDF-" not in head:
        raise refusals.misnamed("a PDF")
    is_whole = b"%%EOF" in tail
    with closing(_open(file, is_whole)) as pdf:
        refusals.check_length(len(pdf), "pages")
        pages, scans, broken = _text_layers(pdf)
        gaps = [] if is_whole else [refusals.incomplete()]
        if broken:
            gaps.append(NoteError(f"{_name(broken)} damaged.", refusals.damaged().remedy))
        if obstacle := _obstacle_to_ocr(scans, len(pages)):
            gaps.append(obstacle)
        for index, scan in scans.items():
            if not obstacle:
                with closing(pdf[index]) as source:
                    pages[index] = recognised(source, pages[index], scan)
            elif scan is NoTextReason.UNMAPPED:
                pages[index] = replace(pages[index], lines=())
        bookmarks = _bookmarks(pdf)
    if unclear := [index for index in scans if _is_mostly_illegible(pages[index])]:
        cause = f"{_name(unclear)} handwritten or unclear: searched, but never asked about."
        gaps.append(NoteError(cause, "Type up what you want to be asked."))
    pages = [replace(page, bookmarks=bookmarks[index]) for index, page in enumerate(pages)]
    document = compose(pages, " ".join(map(str, gaps)) or None)
    if gaps and not document.blocks:
        raise gaps[0]
    return document


def _open(file: Path, is_whole: bool) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise refusals.locked() from error
        if error.err_code == raw.FPDF_ERR_SECURITY:
            cause = "It is encrypted by its publisher."
            raise NoteError(cause, "Use a copy without DRM.") from error
        raise (refusals.damaged() if is_whole else refusals.incomplete()) from error


def _text_layers(
    pdf: pdfium.PdfDocument,
) -> tuple[list[PageLayout], dict[int, NoTextReason], list[int]]:
    """Every page, then which of them need OCR, and which could not be loaded."""
    pages, scans, broken = [], {}, []
    for index in range(len(pdf)):
        try:
            with closing(pdf[index]) as source:
                page = read_page(source)
                if scan := kind_of_scan(source, page):
                    scans[index] = scan
        except pdfium.PdfiumError:
            page = PageLayout(0, 0)
            broken.append(index)
        pages.append(page)
        heartbeat.beat()
    return pages, scans, broken


def _obstacle_to_ocr(scans: Collection[int], length: int) -> NoteError | None:
    if scans and not has_ocr():
        which = "It is" if len(scans) == length else _name(scans)
        cause = f"{which} scanned or handwritten, and text recognition is not installed."
        return NoteError(cause, INSTALL_OCR)
    if len(scans) > MOST_SCANS:
        return refusals.too_large(f"It has more than {MOST_SCANS} scanned pages.")
    return None


def _is_mostly_illegible(page: PageLayout) -> bool:
    return sum(not line.is_legible for line in page.lines) > len(page.lines) / 2


def _bookmarks(pdf: pdfium.PdfDocument) -> defaultdict[int, dict[str, int]]:
    by_page: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for bookmark in pdf.get_toc():
        if target := bookmark.get_dest():
            by_page[target.get_index()][bookmark.get_title()] = bookmark.level
    return by_page


def _name(indices: Collection[int]) -> str:
    """The start of a sentence about these pages."""
    *others, last = (str(index + 1) for index in indices)
    if len(indices) > _PAGES_NAMED:
        return f"{len(indices):,} of its pages are"
    return f"Pages {', '.join(others)} and {last} are" if others else f"Page {last} is"
