"""Whether the key is in the note's own words, and all of it."""

import re
from itertools import pairwise

from recite.grading.forms import same_answer, same_word
from recite.grading.keys import items_of, recalled
from recite.grounding.naming import bold_in
from recite.grounding.terms import coverage, has_in_order, has_phrase, is_number, stem, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.notes.document import tidy
from recite.notes.note import Fact
from recite.questions.checks.case import Case, Reason
from recite.questions.notation import is_stated_exactly
from recite.store.bank import BLANK

_ARTICLE = re.compile(r"\ba(?:n|\(n\))?(?= )", re.IGNORECASE)
_UNIT = re.compile(r" ?(?:[%°℃]|(?:[kcmµn]?(?:m|g|s|J|V|W|Hz|Pa|mol|l|L)|[KN]|[KMG]B)\b)")
_LACKING = frozenset(terms("lack absent missing fail unable impossible"))


def key_is_in_the_quote(case: Case) -> Reason | None:
    """Its words are there, in their order, and no "not" is lost or gained on the way."""
    draft = case.draft
    said, source = f"{case.asked} {draft.answer}", draft.fact.text
    is_there = is_in(draft.fact, recalled(draft), case.asked) or _is_its_heading(case)
    gained = _is_negated(said) and not _is_negated(" ".join([*case.setting, source]))
    denies = _is_negated(said) or not _LACKING.isdisjoint(terms(said))
    lost = not denies and not _negated_terms(source).isdisjoint(terms(said))
    return None if is_there and not gained and not lost else Reason.WRONG_ANSWER_KEY


def key_is_cut_from_the_note(case: Case) -> Reason | None:
    """The note's structure yields this very question, with this very key."""
    return None if case.cut_from else Reason.WRONG_ANSWER_KEY


def is_the_notes_text(case: Case) -> bool:
    """Whether a gap question, with its key in place, reads as the note does."""
    draft = case.draft
    before, after = (_plain(part) for part in draft.text.split(BLANK))
    text, key = _plain(draft.fact.text), _plain(draft.answer)
    before = _less_its_setting(before, case, text)
    pattern = (
        rf"{re.escape(before)}(\W{{0,2}}?){re.escape(key)}(\W?){re.escape(after.rstrip('.'))}\.*"
    )
    lines = map(_plain, [draft.fact.text, *draft.fact.text.splitlines()])
    return any(re.fullmatch(pattern, line, re.IGNORECASE) for line in lines)


def gap_is_whole(case: Case) -> Reason | None:
    """Its key is a whole term or quantity."""
    text, key = case.draft.text, case.draft.answer
    splits_a_word = re.search(rf"[^\W_]-?{BLANK}|{BLANK}(?:[-.,]?[^\W_])", text)
    drops_its_unit = terms(key) and is_number(words(key)[-1]) and _UNIT.match(text.split(BLANK)[1])
    is_whole = terms(key) and not (splits_a_word or drops_its_unit or _splits_a_term(case))
    return None if is_whole else Reason.WRONG_ANSWER_KEY


def _is_its_heading(case: Case) -> bool:
    """A definition need not repeat the term that it stands under."""
    key = case.draft.answer
    is_defined = any(same_answer(key, each.key) for each in case.examinables)
    return is_defined and any(has_phrase(each, key) for each in case.setting)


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


def _is_negated(text: str) -> bool:
    return not NEGATIONS.isdisjoint(words(text))


def _negated_terms(text: str) -> set[str]:
    """Those that come straight after a negation, and nowhere else."""
    pairs = list(pairwise(["", *terms(text)]))
    negations = set(map(stem, NEGATIONS))
    denied = {term for before, term in pairs if before in negations}
    return denied - {term for before, term in pairs if before not in negations} - {stem("only")}


def _plain(text: str) -> str:
    return _ARTICLE.sub("a", tidy(text)).strip()


def _less_its_setting(before: str, case: Case, text: str) -> str:
    """A gap may be led into by its heading, as in "Waves: the _____ is ..."."""
    label, colon, rest = before.partition(": ")
    is_added = colon and not text.casefold().startswith(label.casefold())
    return rest if is_added and coverage(label, by=" ".join(case.setting)) == 1 else before


def _splits_a_term(case: Case) -> bool:
    """Whether the key is only a part of something that the note sets in bold."""
    draft = case.draft
    bold = [span.of(each.text) for each in draft.fact.sentences for span in bold_in(each)]
    cut = [term for term in bold if not has_phrase(draft.text.replace(BLANK, " 0 "), term)]
    return not case.cut_from and any(
        has_phrase(term, draft.answer) and coverage(term, by=draft.answer) < 1 for term in cut
    )
