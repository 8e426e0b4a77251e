"""Which sentences assert something, and what each is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from zlib import crc32

from recite.caches import until_idle
from recite.grading.exact import units
from recite.grading.exact.numerals import NUMBER, Number, in_digits, read
from recite.grading.exact.typography import plain
from recite.grounding.language import is_german
from recite.grounding.terms import content_words, stem, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.notes.document import Kind
from recite.notes.note import Note
from recite.questions.contradictions.vocabulary import EMPTY_HEADINGS, FILLER, OPPOSITES, SYNONYMS
from recite.store.claims import Claim

_LONGEST_WORDS = 45
_LONGEST_UNIT_WORDS = 3
LONGEST_NAME = 2
_SUPPOSES = re.compile(
    r"(?i)(?:if|suppose|assume|let|consider|given|say|imagine|then|so|now|thus|therefore|hence|"
    r"e\.g|eg|for (?:example|instance)|find|calculate|show|prove|todo|wenn|sei|[qa]\s?:|"
    r"true or false|myth|\(?[a-e]\))(?!\w)"
)
# Steps of a method, things to do, and the givens of a sum.
_INSTRUCTS = re.compile(
    r"(?:Add|Read|Put|Pour|Mix|Take|Wait|Leave|Repeat|Draw|Write|See|Finish|Revise|Bring|Enter"
    r"|Submit) "
    r"|(?:Heat|Place|Use|Set|Measure|Do|Watch|Run|Turn|Cut|Fill) (?:the|an?|for|to|it|\d+)\b"
    r"|An? \w+ (?:travels|moves|falls|accelerates|weighs|lifts|pushes|runs|of mass|is dropped)\b"
    r"|(?i:.*\b(?:homework|due (?:on|by)|deadline|midterm|office hours)\b)"
)
# Code and its output, as slides set them, and a name with a tag.
_SAYS_NOTHING = re.compile(r"\w\(['\"]|^(?:\$|>>>) |^\w+ \S+$|^\w+ \w+ \(\w+\)$")
_GOES_WITHOUT_SAYING = re.compile(
    r"(?i)\b(?:at sea level|(?:at|under) (?:standard|normal|atmospheric) (?:\w+ )?"
    r"(?:pressure|conditions)),?"
)
_IS_PRACTICE = re.compile(
    r"(?i)\b(?:examples?|exercises?|problems?|solutions? \d|questions?|quiz|homework|practice|"
    r"trial|run \d|results|misconceptions?|myths?|mistakes|true or false|beispiel\w*|aufgabe\w*)\b"
)
_HEDGES = frozenset(words("some sometimes may might could maybe often we i you my our your"))
_AFTERTHOUGHT = re.compile(r",? (?:which|because|since|so that)\b.*|, (?:so|and|but|where)\b.*|;.*")
_AMOUNT = re.compile(rf"(?<![^\W\d])(?<![\d_^.])({NUMBER})(?:st|nd|rd|th)?", re.VERBOSE)
_LABELS = re.compile(
    r"(?:\b(?i:type|step|group|period|stage|phase|level|layer|class|case|figure|table|chapter|"
    r"section|page|version|week|day|lecture|part|rule|law|number|no\.|row|column|line|grade)|"
    r"(?<=\w )[A-Z]\w+(?<!uary)(?<!ber)|\w-) ?$"
)


@dataclass(frozen=True)
class Amount:
    number: Number
    unit: units.Unit
    position: int
    """How many terms come before it."""


@dataclass(frozen=True)
class Gist:
    clause: str
    """The main clause, without the reasons and remarks that follow it."""
    terms: tuple[str, ...]
    """Without amounts, negations and filler."""
    amounts: tuple[Amount, ...]
    is_negated: bool


def claims_of(note: Note, note_id: int) -> Iterator[Claim]:
    title = _untold_title(note)
    for passage in note.passages:
        for block in passage.blocks:
            is_row = block.kind is Kind.ROW
            for sentence in block.sentences if block.is_prose or is_row else ():
                setting = (*title, *passage.lines_over(sentence))
                if _asserts(sentence.text) and not _IS_PRACTICE.search(" ".join(setting)):
                    yield Claim(note_id, sentence.fingerprint, sentence.text, setting, is_row)


def frames(claim: Claim) -> set[int]:
    """Two sentences that differ in one amount, "not", opposite or name share one of these."""
    found = gist(claim.text).terms
    shapes = [sorted({OPPOSITES.get(term, term).lstrip("~") for term in _unprefixed(found)})]
    if len(found) > LONGEST_NAME:
        cuts = range(1, LONGEST_NAME + 1)
        shapes += [[*found[:-cut], "*"] for cut in cuts if found[cut + 1 :]]
        shapes += [["*", *found[cut:]] for cut in cuts if found[cut + 1 :]]
        shapes.append([*found[:2], "*", found[-1]])
    return {crc32(" ".join(shape).encode()) for shape in shapes if shape}


@until_idle
@lru_cache(maxsize=5000)
def gist(text: str) -> Gist:
    clause = _GOES_WITHOUT_SAYING.sub("", _AFTERTHOUGHT.sub("", plain(text))).strip()
    rest, found, amounts = in_digits(clause), [], []
    while match := _AMOUNT.search(rest):
        before, rest = rest[: match.start()], rest[match.end() :]
        found += _terms(before)
        if _LABELS.search(before):  # "type 1" names a thing, and measures none
            found.append(match[1])
        else:
            unit, rest = _unit(rest)
            number = read(match[1], decimal_comma=is_german(text))
            amounts.append(Amount(number, unit, len(found)))
    is_negated = sum(word in NEGATIONS for word in words(clause)) % 2 == 1
    return Gist(clause, (*found, *_terms(rest)), tuple(amounts), is_negated)


def are_opposites(one: str, other: str) -> bool:
    first, second = (OPPOSITES.get(term, term) for term in (one, other))
    is_listed = f"~{first}" == second or f"~{second}" == first
    return is_listed or (one != other and len(set(_unprefixed((one, other)))) == 1)


def _untold_title(note: Note) -> tuple[str, ...]:
    """The file's name, unless one heading over the whole note says what it is about."""
    roots = {" ".join(passage.headings[:1]) for passage in note.passages}
    has_title = len(roots) == 1 and not EMPTY_HEADINGS.issuperset(terms(roots.pop()))
    return () if has_title else (PurePosixPath(note.path).stem,)


def _unprefixed(found: tuple[str, ...]) -> list[str]:
    prefix = r"^(?:un|in|im|ir|il|an|a(?=sex|sym|bio)|hyper|hypo|endo|exo)(?=\w{4})"
    return [term if term in OPPOSITES else re.sub(prefix, "", term) for term in found]


@until_idle
@lru_cache(maxsize=5000)
def _asserts(text: str) -> bool:
    said = words(text)
    return (
        len(said) <= _LONGEST_WORDS
        and not _SAYS_NOTHING.search(text)
        and len(terms(text)) > 1
        and not text.endswith(("?", ":"))
        and not _SUPPOSES.match(text)
        and not _INSTRUCTS.match(text)
        and _HEDGES.isdisjoint(re.findall(r"\b[a-z]+\b", text[0].lower() + text[1:]))
    )


def _terms(text: str) -> list[str]:
    found = (stem(word) for word in content_words(text.strip() + " of") if word not in NEGATIONS)
    return [SYNONYMS.get(term, term) for term in found if term not in FILLER]


def _unit(text: str) -> tuple[units.Unit, str]:
    """The unit that a text begins with, and the rest."""
    ends = [found.end() for found in re.finditer(r"[^\s,.;:)|]+", text)][:_LONGEST_UNIT_WORDS]
    for end in reversed(ends):
        if unit := units.parse(text[:end].strip()):
            return unit, text[end:]
    return (), text
