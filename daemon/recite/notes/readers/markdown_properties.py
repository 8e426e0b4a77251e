"""Logseq's properties and Dataview's inline fields, which describe a note and are no part of it.

`Status:: done` is spelt like a card, so what surrounds it has to tell them apart. A card whose
separator has a space before it, or whose front is a question, is never taken for a field.
"""

import re
from collections.abc import Iterator, Sequence

from recite.core.document import Span
from recite.notes.cards.syntax import CARD_TAG, is_deck

_KEY = r"[^\W_][\w./'-]{0,40}+(?:[ ][\w./'-]{1,20}+){0,3}+"
_PART = re.compile(
    rf"""
    # Code is matched only so that nothing inside it is.
      ^[ \t>]*+(?:[-*+][ ])?(?P<fence>```|~~~)(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)
    | `[^`\n]++` | \$[^$\n]++\$ | \{{\{{c\d++::
    | (?P<drawer>^[ \t]*+:(?:LOGBOOK|PROPERTIES):[ \t]*\n(?:[ \t]*+(?:CLOCK:|[:*-]).*\n)*?
        [ \t]*+:END:[ \t]*\n? | ^[ \t]*+(?:SCHEDULED|DEADLINE):[ ]<\d.*\n?
        | ^\^\d{{13}}$\n?)
    | ^(?P<margin>[ \t>]*+)(?P<bullet>[-*+][ ]++)? [*_]{{0,2}}(?P<key>{_KEY})[*_]{{0,2}}
        ::(?!:)[*_]{{0,2}}(?P<space>[ \t]*+)(?P<value>.*)\n?
    | (?P<inline>[ ]?(?:(?<!\[)\[|(?<!\w)\()(?P<name>{_KEY})::(?!:)(?P<padding>[ ]*+)
        (?P<held>(?:\[\[[^\[\]\n]*+\]\]|\([^()\n]*+\)|[^\[\]()\n])*+)[\])])
    """,
    re.MULTILINE | re.VERBOSE,
)
# What no card has for its answer: nothing, links, tags, an address, a timestamp or an id.
_DATUM = re.compile(
    r"(?:(?:\#?\[\[[^\[\]]*+\]\]|\(\([\w-]++\)\)|\#[\w/-]++|https?://\S++|\[[^\[\]]*+\]\(\S+\)"
    r"|\d{4}-\d\d-\d\d[\dT :.Z]*+|[\da-f]{8}-[\da-f-]{27})[, ]*+)*+"
)
_USUAL_KEY = re.compile(
    r"""(?:id|collapsed|card-[\w-]+|logseq\..+|(?:ls|hl|query)-[\w-]+|background-color|heading|icon
    |public|template|filters|deck|title|alias(?:es)?|tags?|type|status|author|lecturer|teacher|tutor
    |course|module|subject|topic|source|related|links?|up|parent|next|prev(?:ious)?|created|updated
    |modified|date|due|priority|rating|progress|project|category|summary|description|note
    |reading|homework|takeaway|goal|todo|comment|professor|room|location|semester|week|difficulty)s?""",
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT_STUDYING = re.compile(
    r"\b(?:I|[Mm]y|me|we|this|again|today|tomorrow|chapter|page|slides?|lecture|exam|textbook)\b"
    r"|^(?:[Nn]eeds?|[Rr]ead|[Rr]evise|[Rr]eview|[Aa]sk|[Cc]heck|[Ff]inish|[Ss]ee|[Nn]ot)\b"
)
_NEEDS_ITS_VALUE = re.compile(r"\b(?:is|are|was|were|of|in|on|at|by|to|from|the|an?|and|has)$")
_ONLY_FIELDS = re.compile(r"(?:[ .,;]|[\[(][^\n:]{1,60}::[^\n]*[\])]|\#\S++)*+$", re.MULTILINE)
_BULLET = re.compile(r"[ \t]*+[-*+] ")
_FEWEST_WORDS_OF_A_MEANING = 4
_FEWEST_WORDS_OF_PROSE = 7
# No note has so many fields in a row without a usual one, but a list of vocabulary does.
_FEWEST_LINES_OF_VOCABULARY = 8


def property_parts(text: str, start: int) -> Iterator[Span]:
    """From an offset onwards, in no particular order."""
    if not re.search(r"::|:END:|: <\d|\n\^\d", text):
        return
    runs: list[list[re.Match[str]]] = []
    for found in _PART.finditer(text, start):
        if found["drawer"]:
            yield Span(*found.span())
        elif found["inline"]:
            yield from _inline_parts(found)
        elif found["key"] and runs and runs[-1][-1].end() == found.start():
            runs[-1].append(found)
        elif found["key"]:
            runs.append([found])
    in_a_deck = is_deck(text)
    for run in runs:
        yield from map(_line_part, _fields_among(run, in_a_deck))


def _fields_among(run: Sequence[re.Match[str]], in_a_deck: bool) -> Iterator[re.Match[str]]:
    """Of neighbouring lines that have the shape, those that are fields."""
    evident = [_is_datum(line) or bool(_USUAL_KEY.fullmatch(line["key"])) for line in run]
    is_a_header = 2 * sum(evident) >= len(run)
    is_vocabulary = len(run) >= _FEWEST_LINES_OF_VOCABULARY and not is_a_header
    is_a_glossary = 2 * sum(_defines(line["value"]) for line in run) > len(run)
    under_a_bullet = _is_under_a_bullet(run[0])
    for line, is_evident in zip(run, evident, strict=True):
        under_a_bullet = under_a_bullet and not line["bullet"]
        is_spaced = bool(line["space"] or not line["value"])
        if CARD_TAG.search(line["value"]) or "{{c" in line["value"]:
            continue
        if not is_spaced:
            is_field = is_evident and is_a_header and not in_a_deck
        elif under_a_bullet or _is_datum(line):
            is_field = True
        elif in_a_deck or is_vocabulary:
            is_field = is_evident and is_a_header
        else:
            is_field = is_evident or is_a_header or not is_a_glossary
        if is_field:
            yield line


def _is_datum(line: re.Match[str]) -> bool:
    return _DATUM.fullmatch(line["value"].strip()) is not None


def _is_under_a_bullet(line: re.Match[str]) -> bool:
    """Where Logseq puts a block's properties."""
    above = line.string.rfind("\n", 0, max(0, line.start() - 1)) + 1
    return bool(line["margin"] and line.start() and _BULLET.match(line.string, above))


def _reads_as_a_meaning(value: str) -> bool:
    """Rather than as a name, a title or a state."""
    words = value.split()
    return len(words) >= _FEWEST_WORDS_OF_A_MEANING and 2 * sum(map(str.islower, words)) > len(
        words
    )


def _defines(value: str) -> bool:
    return _reads_as_a_meaning(value) and not _ABOUT_STUDYING.search(value)


def _line_part(line: re.Match[str]) -> Span:
    """All of it or, if its value is a piece of prose, only its key."""
    value = line["value"]
    if len(value.split()) >= _FEWEST_WORDS_OF_PROSE and _reads_as_a_meaning(value):
        return Span(line.end("bullet" if line["bullet"] else "margin"), line.start("value"))
    return Span(*line.span())


def _inline_parts(field: re.Match[str]) -> Iterator[Span]:
    """`[key:: value]` and `(key:: value)`. A value that its sentence runs through stays."""
    text, (start, end) = field.string, field.span()
    is_usual = _USUAL_KEY.fullmatch(field["name"])
    if not (field["padding"] or is_usual):
        return  # as in (std::map)
    is_needed = _NEEDS_ITS_VALUE.search(text, max(0, start - len("the were")), start)
    if is_needed or not (is_usual or _ONLY_FIELDS.match(text, end)):
        yield Span(field.start("name") - 1, field.start("held"))
        yield Span(field.end("held"), end)
    else:
        yield Span(start, end)
