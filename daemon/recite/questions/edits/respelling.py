"""Telling a change of spelling or formatting from a change of fact, and respelling a question."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import pairwise

from rapidfuzz.distance import OSA

from recite.core.question import Question
from recite.notes.text.dictionary import is_in_the_dictionary
from recite.notes.text.forms import is_slip, same_word
from recite.notes.text.terms import content_words, words
from recite.notes.text.vocabulary import NEGATIONS
from recite.questions.notation import expressions

Corrections = Mapping[str, str]
"""The new spelling of each stretch of text that changed."""

_TOKEN = re.compile(
    r"""
      (?P<power> \^[-−+]?\d+[-−+]?(?!\w) | \^[-−+](?!\w) | [⁰¹²³⁴-⁹⁺⁻]+ )
    | (?:(?<![\w)])[-−])? \d+ (?:[.,]\d+)*
    | [^\W\d][^\W⁰¹²³⁴-⁹]* (?:['’]\w+)? (?:[-−](?![\w-]))?
    | [^\w\s]
    """,
    re.VERBOSE,
)
_PUNCTUATION = frozenset(".,;:!?'\"‘’“”„«»()-–—…。，、；：！？（）")
_ARTICLES = frozenset({"a", "an", "the", "teh", "hte", "thhe", "tthe"})
_CAPITALS = re.compile(r"^\w?[A-Z]{2,5}s?$")
_LONGEST_SYMBOL = 2
_SHORT_WORDS = frozenset({"No", "Up", "pH", "PH", "Ph"})
_SHORTEST_WORD = 3
_ROOM_FOR_TWO_SLIPS = 7
_SHORT_NEGATIONS = {word for word in NEGATIONS if len(word) <= 4}
# Both are in the dictionary, and yet a change between them only ever mends the spelling.
_VARIANTS = [
    set(group.split("/"))
    for group in """
        form/from then/than their/there affect/effect affects/effects lose/loose loses/looses
        to/too principal/principle weather/whether were/where is/are was/were has/have das/dass
        grey/gray aluminium/aluminum programme/program mould/mold disc/disk neurone/neuron
        neurones/neurons practise/practice tyre/tire sceptic/skeptic gramme/gram
    """.split()  # noqa: SIM905
]
_BRITISH = re.compile(r"(?<=\w{3})(?:(?<=en)[cs](?=es?$)|(?<=og)ue(?=s?$)|(?<=el)l(?=ed|ing|er))")
# A letter or two here makes another term, and dictionaries lack many of them.
_AFFIXES = [
    re.compile(pattern)
    for pattern in (
        r"^(?:hyper|hypo|inter|intra|macro|micro|endo|ecto|exo|ab|ad|pre|pro)",
        r"(?:ane|ene|yne|ine|ate|ite|ide|ase|ose|one|ol|al|yl|ic|ous|ome|yme|anoic|enoic)(?=s?$)",
    )
]


@dataclass(frozen=True)
class _Token:
    form: str
    start: int
    end: int
    is_abbreviation: bool


def corrections(old: str, new: str) -> Corrections | None:
    """None if more than spelling, case, punctuation or an article has changed."""
    if expressions(old, any_spelling=True) != expressions(new, any_spelling=True):
        return None
    before, after = _tokens(old), _tokens(new)
    matcher = SequenceMatcher(None, _forms(before), _forms(after), autojunk=False)
    pairs: list[tuple[Sequence[_Token], Sequence[_Token]]] = []
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        if (aligned := _aligned(before[start:end], after[new_start:new_end])) is None:
            return None
        pairs += aligned
    found = {}
    for position, (was, now) in enumerate(pairs):
        wrong, right = _cut(old, was), _cut(new, now)
        if wrong != right and (position or wrong[1:] != right[1:] or was[0].form != now[0].form):
            # A word that is still in use elsewhere is corrected only after the same neighbour.
            start = position - 1 if position and _pattern([wrong]).search(new) else position
            first, new_first = pairs[start]
            found[_cut(old, [*first, *was])] = _cut(new, [*new_first, *now])
    return found | _between_words(old, new, pairs)


def corrected(question: Question, fixes: Corrections) -> Question:
    """The question with every word that it quotes spelt as the note now spells it."""
    if not fixes:
        return question
    pattern, by_lower_case = _pattern(list(fixes)), {k.lower(): v for k, v in fixes.items()}

    def right(found: re.Match[str]) -> str:
        new = fixes.get(found[0]) or by_lower_case.get(found[0].lower(), found[0])
        if found[0] in fixes or new[1:] != new[1:].lower():
            return new
        return (new[0].upper() if found[0][0].isupper() else new[0].lower()) + new[1:]

    def mend(text: str) -> str:
        return pattern.sub(right, text)

    answer = mend(question.answer)
    return replace(
        question,
        text=mend(question.text),
        answer=answer,
        choices=tuple(map(mend, question.choices)),
        rubric=tuple(replace(each, text=mend(each.text)) for each in question.rubric),
        wordings=tuple(map(mend, question.wordings)),
    )


def _aligned(
    old: Sequence[_Token], new: Sequence[_Token]
) -> list[tuple[Sequence[_Token], Sequence[_Token]]] | None:
    """Word for word, or else as one compound that is joined up in another way."""
    if len(old) == len(new) and all(map(_is_one_word, old, new)):
        return [([was], [now]) for was, now in zip(old, new, strict=True)]
    joined = "".join(_forms(old)).replace(" ", "")
    has_one_number = sum(form[-1].isdigit() for form in _forms([*old, *new])) <= 2
    is_respaced = joined == "".join(_forms(new)).replace(" ", "") and has_one_number
    return [(old, new)] if is_respaced else None


def _is_one_word(old: _Token, new: _Token) -> bool:
    """Every letter of an abbreviation counts: FAD is not FADH."""
    if old.is_abbreviation and new.is_abbreviation:
        return old.form == new.form
    return _is_respelt(old.form, new.form)


def _between_words(
    old: str, new: str, pairs: Sequence[tuple[Sequence[_Token], Sequence[_Token]]]
) -> dict[str, str]:
    """Changes of punctuation and articles, each with the word on either side."""
    found = {}
    for (left, new_left), (right, new_right) in pairwise(pairs):
        if old[left[-1].end : right[0].start] != new[new_left[-1].end : new_right[0].start]:
            found[_cut(old, [*left, *right])] = _cut(new, [*new_left, *new_right])
    return {wrong: right for wrong, right in found.items() if "\n" not in wrong + right}


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(text):
        word = found[0] if tokens else found[0].lower()  # later on, "A" is a vitamin or a unit
        if word in _PUNCTUATION or word in _ARTICLES or word in ("The", "An"):
            continue
        form = "".join(expressions(found[0])[0]) if found["power"] else _form(found[0])
        token = _Token(form, *found.span(), bool(_CAPITALS.search(found[0])))
        if tokens and token.form == tokens[-1].form and not content_words(word):
            token = replace(token, start=tokens.pop().start)  # "of of"
        tokens.append(token)
    return tokens


def _form(word: str) -> str:
    """Case is kept in a symbol: Co and CO, mW and MW, Aa and AA."""
    if len(word) <= _LONGEST_SYMBOL and word not in _SHORT_WORDS and content_words(word):
        return word.replace("−", "-")
    sign = "-" if word.endswith(("-", "−")) else ""
    return (" ".join(words(word)) or word) + sign


def _forms(tokens: Sequence[_Token]) -> list[str]:
    return [token.form for token in tokens]


def _cut(text: str, tokens: Sequence[_Token]) -> str:
    return text[tokens[0].start : tokens[-1].end]


def _pattern(stretches: Sequence[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(stretches, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])", re.IGNORECASE)


def _is_respelt(old: str, new: str) -> bool:
    """Whether two folded words are one word, spelt in two ways."""
    pair = {old, new}
    if old == new or pair in _VARIANTS:
        return True
    if not (old + new).isalpha() or not (old + new).isascii() or pair & _SHORT_NEGATIONS:
        return False
    if same_word(old, new) or _BRITISH.sub("", old) == _BRITISH.sub("", new):
        return True
    if not _is_close(old, new) or _differ_by_affix(old, new):
        return False
    real = sum(map(is_in_the_dictionary, pair))
    return real == 1 or (real == 0 and (is_slip(old, new) or is_slip(new, old)))


def _is_close(old: str, new: str) -> bool:
    """A new beginning makes a new word: methanal, asexual, unsaturated."""
    shorter, longer = sorted((old, new), key=len)
    are_terms = all(_AFFIXES[-1].search(word) for word in (old, new))
    allowed = 2 if len(longer) >= _ROOM_FOR_TWO_SLIPS and not are_terms else 1
    starts_alike = old[0] == new[0] or old[:2] == new[1::-1]
    return (
        len(longer) >= _SHORTEST_WORD and starts_alike and OSA.distance(shorter, longer) <= allowed
    )


def _differ_by_affix(old: str, new: str) -> bool:
    return any(
        affix.search(old) and affix.search(new) and affix.sub("", old) == affix.sub("", new)
        for affix in _AFFIXES
    )
