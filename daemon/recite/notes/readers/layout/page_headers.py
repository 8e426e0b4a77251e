"""Running headers, running footers and page numbers, which are no part of the notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recite.notes.readers.layout.page import PageLayout, PageLine, bands, joined, usual_size
from recite.notes.readers.runs import has_bullet

# Shares of the page's height. TeX sets its page numbers unusually far in.
_MARGIN = 0.13
_NUMBER_MARGIN = 0.2
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:(?:page|seite|slide|p\.)\s*)?(\d{1,5}|(?-i:[ivx]{1,6}))"
    r"(?:\s*(?:/|of|von)\s*\d+)?[-–—\s]*",
    re.IGNORECASE,
)


def without_page_headers(pages: Sequence[PageLayout]) -> list[PageLayout]:
    enough = max(2, min(3, len(pages)))
    return _without_running_text(_without_numbers(pages, enough), enough)


def _without_numbers(pages: Sequence[PageLayout], enough: int) -> list[PageLayout]:
    """A page number counts up with the pages, or else stands alone at the very edge."""
    numbers = [dict(_numbers(page, index)) for index, page in enumerate(pages)]
    offsets = Counter(offset for found in numbers for offset in set(found.values()) - {None})
    kept = []
    for page, found in zip(pages, numbers, strict=True):
        alone = [band[0] for band in _margins(page) if len(band) == 1]
        dropped = [line for line in found if offsets[found[line]] >= enough or line in alone]
        kept.append(_without(page, dropped))
    return kept


def _numbers(page: PageLayout, index: int) -> Iterator[tuple[PageLine, int | None]]:
    for line in page.lines:
        if _is_near_edge(line, page, _NUMBER_MARGIN) and (n := _PAGE_NUMBER.fullmatch(line.text)):
            yield line, int(n[1]) - index if n[1].isdigit() else None


def _without_running_text(pages: Sequence[PageLayout], enough: int) -> list[PageLayout]:
    body = usual_size(line for page in pages for line in page.lines)
    # Larger text that recurs is the title of a run of slides.
    candidates = [
        [line for line in map(joined, _margins(page)) if line.size <= 1.1 * body] for page in pages
    ]
    repeats = Counter(text for lines in candidates for text in set(map(_wording, lines)))
    places = Counter(
        _place(line) for lines in candidates for line in lines if repeats[_wording(line)] >= enough
    )

    def is_running(line: PageLine) -> bool:
        # A short chapter's header hardly recurs, but it stands where the others do.
        is_in_place = places[_place(line)] > len(pages) / 2 and not line.text.endswith(".")
        return repeats[_wording(line)] >= enough or is_in_place

    return [
        _without(
            page, [cell for line in filter(is_running, lines) for cell in line.cells or [line]]
        )
        for page, lines in zip(pages, candidates, strict=True)
    ]


def _margins(page: PageLayout) -> Iterator[list[PageLine]]:
    """The outermost bands, if white space sets them apart from the body."""
    downwards = bands(page.lines)
    for inwards in (downwards, downwards[::-1]):
        outer: list[list[PageLine]] = []
        for index, band in enumerate(inwards[:3]):
            line = band[0]
            if not _is_near_edge(line, page, _MARGIN) or has_bullet(line.text):
                break
            following = inwards[index + 1 : index + 2]
            if following and abs(following[0][0].baseline - line.baseline) > 1.9 * line.size:
                outer = inwards[: index + 1]
        yield from outer


def _is_near_edge(line: PageLine, page: PageLayout, share: float) -> bool:
    return not share * page.height < line.baseline < (1 - share) * page.height


def _wording(line: PageLine) -> str:
    """Headers differ by their page numbers. Sentences that differ by a number are two facts."""
    return line.text if line.text.endswith(".") else re.sub(r"\d+", "", line.text).strip()


def _place(line: PageLine) -> int:
    return round(line.baseline / 6)


def _without(page: PageLayout, dropped: Sequence[PageLine]) -> PageLayout:
    return replace(page, lines=[line for line in page.lines if line not in dropped])
