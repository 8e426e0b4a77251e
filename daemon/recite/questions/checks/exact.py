"""What can be proved without a model: a key is the note's own text, or strays from its figures."""

import re
from itertools import pairwise, permutations

from recite.core.document import tidy
from recite.core.note import Fact
from recite.core.question import BLANK
from recite.grading.keys import items_of
from recite.notes.text.forms import same_answer, same_word
from recite.notes.text.terms import UNSPACED, coverage, has_in_order, has_phrase, stem, terms, words
from recite.notes.text.vocabulary import NEGATIONS
from recite.questions.checks.case import DraftCase
from recite.questions.notation import is_stated_exactly, negations, unstated_figure
from recite.questions.refusals import Objection, wrong_key

_ARTICLE = re.compile(r"\ba(?:n|\(n\))?(?= )", re.IGNORECASE)
_LETTER = rf"[^\W_{UNSPACED}]"
_SPLIT_WORD = re.compile(rf"{_LETTER}-?{BLANK}|\d[.,]{BLANK}|{BLANK}(?:-?{_LETTER}|[.,]\d)")
_FIELD = re.compile(r"(?:^|; )([^:;]{1,80}?)(?::+| [=–—-]) (.+?)(?=; [^:;]{1,80}: |$)")
# With these a question asks what a label stands for, and nothing else.
_ASKING = frozenset(
    terms(
        "term name mean meant described define matches state give formula "
        "bedeutet begriff welcher passt lautet die formel"
    )
)
_ASKING_MORE = frozenset(["why", "how", "when", "where", "who", "warum", "wann", "wo", "wer"])
_LACKING = frozenset(terms("lack absent missing fail unable impossible"))


def is_cut_from_the_note(case: DraftCase) -> bool:
    """Whether the note's structure or text gives this question this key."""
    return _is_found_so(case) or is_the_notes_text(case) or _is_labelled_so(case)


def key_is_cut_from_the_note(_case: DraftCase) -> None:
    """Enters in the ledger that the key needed no model."""


def key_is_exact(case: DraftCase) -> Objection | None:
    """Models take one figure, unit or formula for another, and overlook a "not"."""
    draft = case.draft
    known = "\n".join([*case.setting, draft.fact.text, case.asked])
    for said in (*items_of(draft.answer), *draft.points):
        if figure := unstated_figure(said, known):
            return wrong_key(f"The key has “{figure}”, which the quoted lines do not have.")
    if is_in(draft.fact, draft.answer, case.asked) and _turns_a_denial(case):
        return wrong_key("The card and the quoted lines differ by a “not”.")
    return None


def key_is_not_another_cell(case: DraftCase) -> Objection | None:
    """Models take one cell of a row for the next, where its columns tell them apart."""
    fields = _fields_asked_about(case)
    wanted = _cell_asked_for(case, fields)
    if wanted and any(_is_the_key(case, value) for _, value in fields if value != wanted):
        return wrong_key(f"The note answers this question with “{wanted}”.")
    return None


def is_the_notes_text(case: DraftCase) -> bool:
    """Whether a gap question, with its key in place, reads as the note does."""
    if not case.is_a_gap:
        return False
    draft = case.draft
    before, after = (_plain(part) for part in draft.text.split(BLANK))
    text, key = _plain(draft.fact.text), _plain(draft.answer)
    before = _less_its_setting(before, case, text)
    pattern = (
        rf"{re.escape(before)}(\W{{0,2}}?){re.escape(key)}(\W?){re.escape(after.rstrip('.'))}\.*"
    )
    lines = map(_plain, [draft.fact.text, *draft.fact.text.splitlines()])
    return any(re.fullmatch(pattern, line, re.IGNORECASE) for line in lines)


def _is_found_so(case: DraftCase) -> bool:
    """Whether a finder gives this card, under any of its fact's own headings."""
    draft, above = case.draft, " ".join([case.draft.fact.note.path, *case.setting])
    return any(
        (each.fact.span, each.key) == (draft.fact.span, draft.answer)
        and draft.text.endswith(each.asked)
        and set(terms(draft.text.removesuffix(each.asked))) <= set(terms(f"{above} {each.topic}"))
        for each in case.candidates
    )


def _is_labelled_so(case: DraftCase) -> bool:
    """Whether the line is "label: value", or a row of such, and the card is its two sides."""
    draft, fields = case.draft, _fields_asked_about(case)
    if len(draft.rubric) > 1 and not all(is_in(draft.fact, each) for each in draft.points):
        return False
    if len(fields) == 1:
        sides = permutations(fields[0])
        return any(_is_the_key(case, key) and _is_given(case, other) for key, other in sides)
    wanted = _cell_asked_for(case, fields)
    return wanted is not None and _is_the_key(case, wanted)


def _fields_asked_about(case: DraftCase) -> list[tuple[str, str]]:
    """The line's labels and values, unless the question asks for more than those."""
    fact, asked = case.draft.fact, case.asked
    said = " ".join([*case.setting, fact.sentence.text])
    asks_more = set(terms(asked)) - set(terms(said)) - _ASKING
    if fact.rest or asks_more or _ASKING_MORE.intersection(words(asked)) - set(words(said)):
        return []
    return _FIELD.findall(fact.sentence.text.removesuffix("."))


def _cell_asked_for(case: DraftCase, fields: list[tuple[str, str]]) -> str | None:
    """Where the question names the row, and just one of its columns."""
    wanted = [v for label, v in fields[1:] if _is_given(case, label) and not _is_given(case, v)]
    return wanted[0] if len(wanted) == 1 and _is_given(case, fields[0][1]) else None


def _is_the_key(case: DraftCase, text: str) -> bool:
    return same_answer(case.draft.answer, text) and is_stated_exactly(case.draft.answer, text)


def _is_given(case: DraftCase, text: str) -> bool:
    return coverage(text, by=case.asked) == 1 and has_in_order(terms(case.asked), terms(text))


def gap_is_whole(case: DraftCase) -> Objection | None:
    if _SPLIT_WORD.search(case.draft.text):
        return wrong_key("The gap is only part of a word or a number.")
    return None


def is_in(fact: Fact, key: str, given: str = "") -> bool:
    """Word for word, or with some left out. What the question gives need not be there."""
    source, known = fact.text, set(terms(given))
    if not all(is_stated_exactly(item, f"{source}\n{given}") for item in items_of(key)):
        return False
    if has_phrase(source, key):
        return True
    items = (as_spelt_in(fact, item) for item in items_of(key))
    wanted = [[term for term in terms(item) if term not in known] for item in items]
    return any(wanted) and all(has_in_order(terms(source), item) for item in wanted)


def as_spelt_in(fact: Fact, text: str) -> str:
    """Its words, with the note's own plurals and spellings."""
    theirs = words(fact.text)
    return " ".join(next((w for w in theirs if same_word(w, word)), word) for word in words(text))


def _turns_a_denial(case: DraftCase) -> bool:
    said, source = f"{case.asked} {case.draft.answer}", case.draft.fact.text
    if negations(said):
        return not negations(" ".join([*case.setting, source]))
    return _LACKING.isdisjoint(terms(said)) and not _negated_terms(source).isdisjoint(terms(said))


def _negated_terms(text: str) -> set[str]:
    """Those that come straight after a negation, and nowhere else."""
    pairs = list(pairwise(["", *terms(text)]))
    stems = set(map(stem, NEGATIONS))
    denied = {term for before, term in pairs if before in stems}
    return denied - {term for before, term in pairs if before not in stems} - {stem("only")}


def _plain(text: str) -> str:
    return _ARTICLE.sub("a", tidy(text)).strip()


def _less_its_setting(before: str, case: DraftCase, text: str) -> str:
    """A gap may be led into by its heading, as in "Waves: the _____ is ..."."""
    label, *rest = re.split(r": | — ", before, maxsplit=1)
    is_added = rest and not text.casefold().startswith(label.casefold())
    return rest[0] if is_added and coverage(label, by=" ".join(case.setting)) == 1 else before
