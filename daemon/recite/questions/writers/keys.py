"""Cutting a key from the note, where a model's answer points.

The model's own words are never kept. They only say which words of which lines are meant, so a
formula, a figure or a name reaches the student exactly as the note has it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from recite.core.document import Sentence, Span, Style
from recite.notes.text.terms import UNSPACED, fold, stem
from recite.notes.text.vocabulary import FUNCTION_WORDS, NEGATIONS
from recite.questions.writers.prompts import LONGEST_POINT

# Set by reading what SmolLM3-3B made of notes in English, French and German.
_LEAST_SHARE_FOUND = 0.6
_LONGEST_TERM_WORDS = 3
_ROOT_LENGTH = 6
_LONGEST_FILLER = 3
_WORD = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W_{UNSPACED}]+")
_CLAUSE_END = re.compile(r"[,;:](?=\s)|\s[-–—]\s|[，；：]")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|“[^“”]*”|\"[^\"]*\"|«[^«»]*»")
# With its sign, unit or symbol: -5°C, $105, C++.
_UNBROKEN = re.compile(rf"[^\s{UNSPACED}，。；：、]+")
_OPENS_A_CLAUSE = frozenset(["you", "we", "that", "which", "who"])
_EDGES = " ,;:.。–—"


@dataclass(frozen=True, order=True)
class LineSpan:
    """A stretch of one numbered line."""

    line: int
    span: Span


@dataclass(frozen=True)
class _Word:
    text: str
    span: Span

    @property
    def root(self) -> str:
        """Rough enough to match an inflection in any language. A figure must match exactly."""
        return stem(self.text)[:_ROOT_LENGTH] if self.text.isalpha() else self.text

    @property
    def is_filler(self) -> bool:
        is_short = len(self.text) <= _LONGEST_FILLER and self.text.isascii() and self.text.isalpha()
        return is_short or self.text in FUNCTION_WORDS


def roots(text: str) -> set[str]:
    """Of the words that carry meaning, in any language."""
    return {word.root for word in _words(text) if not word.is_filler}


def cuts_for(answer: Sequence[str], question: str, lines: Mapping[int, Sentence]) -> list[LineSpan]:
    """What the lines say of each point, in reading order. Of equal lines, the first is taken."""
    asked = {word.root for word in _words(question)}
    merged: list[LineSpan] = []
    for cut in sorted(cut for point in answer for cut in _cuts(point, asked, lines)):
        if merged and merged[-1].line == cut.line and merged[-1].span.overlaps(cut.span):
            merged[-1] = LineSpan(cut.line, _joined(merged[-1].span, cut.span))
        else:
            merged.append(cut)
    return merged


def text_of(cut: LineSpan, lines: Mapping[int, Sentence]) -> str:
    return cut.span.of(lines[cut.line].text).strip(_EDGES)


def _cuts(point: str, asked: set[str], lines: Mapping[int, Sentence]) -> list[LineSpan]:
    """One point may run over several lines. None if most of what it adds is in no line."""
    is_cut_short = len(point) == LONGEST_POINT
    said = _words(point)[: -1 if is_cut_short else None]
    news = [word for word in said if word.root not in asked]
    news = [word for word in news if not word.is_filler] or news
    left = set(news)
    cuts: list[LineSpan] = []
    while left:
        options = ((number, _matches(said, line)) for number, line in lines.items())
        number, matches = max(options, key=lambda o: (len(left & o[1].keys()), len(o[1])))
        found = left & matches.keys()
        # One word that happens to be in another line is no reason to cite it.
        if len(found) <= bool(cuts):
            break
        is_copied = len(matches) == len(said)
        run = _run_around([matches[word] for word in found], list(matches.values()))
        cuts.append(LineSpan(number, _span(lines[number], run, asked, is_copied=is_copied)))
        left -= found
    if cuts and is_cut_short:
        last = max(cuts)
        cuts.append(LineSpan(last.line, Span(last.span.start, len(lines[last.line].text))))
    return cuts if len(news) - len(left) >= _LEAST_SHARE_FOUND * len(news) else []


def _matches(said: list[_Word], line: Sentence) -> dict[_Word, int]:
    """Where in the line each word stands, of those that are there in the same order."""
    roots_said, stated = [word.root for word in said], [word.root for word in _words(line.text)]
    blocks = SequenceMatcher(None, roots_said, stated, autojunk=False).get_matching_blocks()
    return {said[a + step]: b + step for a, b, size in blocks for step in range(size)}


def _run_around(core: list[int], matched: list[int]) -> range:
    first, last = min(core), max(core)
    while first - 1 in matched:
        first -= 1
    while last + 1 in matched:
        last += 1
    return range(first, last + 1)


def _span(line: Sentence, run: range, asked: set[str], *, is_copied: bool) -> Span:
    """A copied term is kept as it is. Anything else runs to the end of its clause."""
    words, clauses = _words(line.text), list(_clauses(line))
    first, last = words[run[0]], words[run[-1]]
    start = next(each.start for each in clauses if each.end > first.span.start)
    end = next(each.end for each in clauses if each.end > last.span.start)
    before = [word for word in words[: run[0]] if word.span.start >= start]
    after = [word for word in words[run[-1] + 1 :] if word.span.end <= end]
    kept = words[run[0] : run[-1] + 1]
    is_negated = any(word.text in NEGATIONS and word.root not in asked for word in before)
    if is_negated or not (is_copied or _is_asked(before, asked)):
        kept = before + kept
    if not (is_copied and len(kept) <= _LONGEST_TERM_WORDS) and not _is_asked(after, asked):
        kept += after
    kept = _without_the_question(kept, asked)
    return _unbroken(Span(kept[0].span.start, kept[-1].span.end), line)


def _is_asked(words: list[_Word], asked: set[str]) -> bool:
    """Whether the question says most of it already."""
    meant = [word for word in words if not word.is_filler]
    return 2 * sum(word.root in asked for word in meant) > len(meant)


def _without_the_question(words: list[_Word], asked: set[str]) -> list[_Word]:
    """A key need not open by saying the question again."""
    first_new = next((at for at, word in enumerate(words) if word.root not in asked), 0)
    repeated = [at for at in range(first_new) if not words[at].is_filler]
    # After one repeated word, "you" or "that" would only go on describing it.
    is_restated = len(repeated) > (words[first_new].text in _OPENS_A_CLAUSE)
    is_restated &= len(words) > _LONGEST_TERM_WORDS
    return words[repeated[-1] + 1 :] if is_restated else words


def _clauses(line: Sentence) -> Iterator[Span]:
    wholes, start = _wholes(line), 0
    for found in _CLAUSE_END.finditer(line.text):
        if not any(each.start < found.start() < each.end for each in wholes):
            yield Span(start, found.end())
            start = found.end()
    yield Span(start, len(line.text))


def _unbroken(span: Span, line: Sentence) -> Span:
    """Widened so that it ends inside no word, bracket, formula or piece of code."""
    runs = [Span(*found.span()) for found in _UNBROKEN.finditer(line.text)]
    for whole in [*runs, *_wholes(line)]:
        if whole.overlaps(span):
            span = _joined(span, whole)
    return span


def _wholes(line: Sentence) -> list[Span]:
    marked = [span for style, span in line.marks if style in {Style.MATHS, Style.CODE}]
    return [*marked, *(Span(*found.span()) for found in _BRACKETED.finditer(line.text))]


def _joined(one: Span, other: Span) -> Span:
    return Span(min(one.start, other.start), max(one.end, other.end))


def _words(text: str) -> list[_Word]:
    return [_Word(fold(found[0]), Span(*found.span())) for found in _WORD.finditer(text)]
