"""The reader of subtitles, WebVTT and SubRip: what was said, as running text."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from recite.core.document import Block, Span, tidy
from recite.core.errors import NoteError
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.collector import BlockCollector

_TIME = r"(?:\d++:)?\d\d?:\d\d?(?:[.,:]\d++)?"
_TIMING = rf"[ \t]*+{_TIME}[ \t]*+-->.*+"
# An empty line ends a cue, but automatic captions put a line with one space inside theirs.
_NEXT_CUE = rf"(?:[ \t]++\n.++\n|\d++[ \t]*+\n)?{_TIMING}"
_CUE = re.compile(rf"^{_TIMING}\n(?P<said>(?:(?!{_NEXT_CUE}).++\n?)*+)", re.MULTILINE)
_LINE = re.compile(r".+")
_UNSPOKEN = re.compile(
    r"""</?(?:[biu]|c|v|font|lang|ruby|rt)(?:[ .][^<>]*+)?> | <[\d:.]++> | \{\\[^{}]*+\}
    | \[[^\W\d][\w ]{2,30}\] | [♪♫] | ^[ \t]*+(?:-(?![\d.])|>>|&gt;&gt;)
    | (?P<entity>&\#?\w++;)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_VOICE = re.compile(r"<v[ .]([^<>]*+)>")
_NEW_SPEAKER = re.compile(r"[ \t]*+(?:>>|&gt;&gt;)")
_LINES_ON_SCREEN = 3


class _Line(NamedTuple):
    """A line of a cue, without tags or sound effects."""

    span: Span
    said: str


def read(text: str) -> list[Block]:
    cues = [_lines(text, Span(*cue.span("said"))) for cue in _CUE.finditer(text)]
    if not cues and text.strip() and not text.lstrip().startswith("WEBVTT"):
        raise NoteError("It has no timed subtitles.", "If it is a transcript, save it as .txt.")
    found = BlockCollector(text)
    for speech in _speeches(text, _without_repeats(cues)):
        clean = CleanText(text)
        for before, line in zip([None, *speech], speech, strict=False):
            if before:
                clean.put(" ", Span(before.span.end, line.span.start))
            _write(line.span, clean)
        found.prose(clean.sentences(Span(speech[0].span.start, speech[-1].span.end)))
    return found.blocks


def _lines(text: str, cue: Span) -> list[_Line]:
    lines = []
    for found in _LINE.finditer(text, *cue):
        clean, span = CleanText(text), Span(*found.span())
        _write(span, clean)
        if said := tidy(clean.text).strip():
            lines.append(_Line(span, said))
    return lines


def _write(line: Span, clean: CleanText) -> None:
    for found in clean.copy_around(_UNSPOKEN, line):
        clean.put(html.unescape(found["entity"] or ""), Span(*found.span()))


def _without_repeats(cues: list[list[_Line]]) -> list[_Line]:
    """Rolling captions show each line again as it moves up, and may let it grow word by word."""
    kept: list[_Line] = []
    for cue in cues:
        for count in range(min(len(cue), len(kept), _LINES_ON_SCREEN), 0, -1):
            *earlier, last = (line.said for line in kept[-count:])
            *again, grown = (line.said for line in cue[:count])
            if earlier == again and f"{grown} ".startswith(f"{last} "):
                if grown != last:
                    kept[-1] = cue[count - 1]
                kept += cue[count:]
                break
        else:
            kept += cue
    return kept


def _speeches(text: str, lines: list[_Line]) -> Iterator[list[_Line]]:
    """The lines in runs, each by one speaker."""
    speech: list[_Line] = []
    speaker = None
    for line in lines:
        voice = _VOICE.search(text, *line.span)
        if speech and (_NEW_SPEAKER.match(text, *line.span) or (voice and voice[1] != speaker)):
            yield speech
            speech = []
        speaker = voice[1] if voice else speaker
        speech.append(line)
    if speech:
        yield speech
