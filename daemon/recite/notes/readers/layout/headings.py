"""Headings, told by the size and weight of their type, and by the file's outline."""

from collections.abc import Sequence

from recite.notes.readers.layout.page import PageLayout, usual_size
from recite.notes.readers.layout.paragraphs import Paragraph
from recite.notes.readers.runs import all_bold, has_bullet, reads_as_heading

# Levels only have to sort. Larger type gets a negative one, and the outline's count from 0.
SLIDE_LEVEL = -1000
_BOLD_LEVEL = 100
# 12 pt headings over 11 pt text are bold too; 14 pt ones over 12 pt need not be.
_LARGER = 1.15
# A wide page with more characters than this is a handout, not a slide.
_FULLEST_SLIDE = 1200
_COVER_PAGES = 2
_MOST_LINES_ON_COVER = 8


class Headings:
    """Tells which paragraphs of a document are headings, and of which level."""

    def __init__(self, pages: Sequence[PageLayout]) -> None:
        self._body_size = usual_size(line for page in pages for line in page.lines)
        covers, rest = pages[:_COVER_PAGES], pages[_COVER_PAGES:]
        later_sizes = {round(line.size) for page in rest for line in page.lines}
        # Authors' names are set large too, and would otherwise head every chapter of a book.
        self._bylines = {
            line
            for page in (covers if len(rest) > 5 else ())
            for line in page.lines
            if round(line.size) not in later_sizes and line.size < max(x.size for x in page.lines)
        }

    def body_size(self, page: PageLayout) -> float:
        """Each scan has a scale of its own."""
        return usual_size(page.lines) if page.is_scanned else self._body_size

    def level(self, lines: Paragraph, page: PageLayout) -> int | None:
        text, size = _text(lines), lines[0].size
        if len(lines) > 3 or not _may_head(lines) or lines[0] in self._bylines:
            return None
        listed = {_key(title): level for title, level in page.bookmarks.items()}.get(_key(text))
        if not _key(text) or (listed is None and not reads_as_heading(text)):
            return None
        if size >= _LARGER * self.body_size(page):
            return -round(10 * size / self.body_size(page))
        if listed is None and _is_bold(lines):
            return _BOLD_LEVEL - round(size)
        return listed


def looks_like_slide(page: PageLayout) -> bool:
    length = sum(len(line.text) for line in page.lines)
    return page.width > page.height and 0 < length < _FULLEST_SLIDE


def looks_like_title_slide(page: PageLayout) -> bool:
    """A few lines with no bullet, the largest of which is not at the top as on other slides."""
    if page.is_scanned or not looks_like_slide(page) or len(page.lines) > _MOST_LINES_ON_COVER:
        return False
    largest = max(page.lines, key=lambda line: line.size)
    return largest.baseline > page.height / 5 and not any(has_bullet(x.text) for x in page.lines)


def slide_title(parts: Sequence[Paragraph], page: PageLayout) -> Paragraph | None:
    """Text on slides comes in every size, so each has one heading: at its top, or its largest."""
    sizes = [line.size for line in page.lines]
    smallest, largest = min(sizes), max(sizes)
    candidates = [
        part
        for part in parts
        if _may_head(part)
        and reads_as_heading(_text(part))
        and (_is_bold(part) or part[0].size > smallest)
    ]
    # Text of half the size is the name of the course, above the title.
    on_top = [p for p in candidates if p[0].baseline < page.height / 4 and p[0].size > largest / 2]
    standing_out = [part for part in candidates if part[0].size >= largest]
    return max(on_top or standing_out, key=lambda part: part[0].size, default=None)


def _may_head(lines: Paragraph) -> bool:
    is_row = len(lines[0].cells) > 2
    return not (is_row or has_bullet(lines[0].text)) and all(line.is_legible for line in lines)


def _is_bold(lines: Paragraph) -> bool:
    return all_bold(run for line in lines for run in line.runs)


def _text(lines: Paragraph) -> str:
    return " ".join(line.text for line in lines)


def _key(title: str) -> str:
    """An outline often leaves out the number that the heading has on the page."""
    return "".join(filter(str.isalpha, title)).casefold()
