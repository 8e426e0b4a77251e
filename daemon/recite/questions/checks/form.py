"""Whether it is a fair question, judged by its words."""

import re

from recite.grading.choosing import judgement_in
from recite.grading.keys import items_of, recalled
from recite.grounding.spoilers import gives_away
from recite.grounding.standalone import leans_on_context, points_elsewhere
from recite.grounding.terms import UNSPACED, coverage, terms, words
from recite.grounding.vocabulary import QUESTION_WORDS
from recite.questions.checks.case import Case, Reason
from recite.store.bank import BLANK, QuestionType

_LONGEST_QUESTION = 500
_LONGEST_KEY_WORDS = {QuestionType.EXPLAIN: 60, QuestionType.LIST: 80}
_LONGEST_SHORT_KEY_WORDS = 35
_FEWEST_TERMS_ROUND_A_GAP = 3
_TOP = 10
_OPENS = re.compile(
    r"(?:^|[,:.] )(?:name|list|state|define|explain|describe|give|identify|write|outline"
    r"|compare|put|nenne|erkläre|definiere|beschreibe|gib|zähle)n?\b"
    r"|\b(?:welche[mnrs]|wo(?:für|zu|raus|durch|von|mit|rin)|wann|we[mn]|wessen|weshalb|wieso)\b",
    re.IGNORECASE,
)
_YES_OR_NO = frozenset(["yes", "no", "true", "false", "ja", "nein"])
# Here "it" and "there" stand for nothing, or for what is still to come.
_EMPTY_WORD = re.compile(
    r"\b(?:(?:is|was) it|it (?:is|was))(?= called\b|(?: \w+){1,3} (?:to|that)\b)"
    r"|\bit(?= (?:mean|take)\b)"
    r"|\b(?:is|are|was|were) there\b|\bthere(?= (?:is|are|was|were|exists?)\b)",
    re.IGNORECASE,
)
# "If water is heated past boiling, what is this change called?" says what "this" is.
_POINTS_BACK = re.compile(r"^(.+[,.] )(.*?)\b(?:this|these)\b")
_FEWEST_TERMS_POINTED_AT = 4
_SOMEONE = re.compile(
    r"\b(?:did|does|do|is|was|are|were|has|had|have) (?:he|she|it|they|his|her)\b"
)
_GENERIC = frozenset(terms("year time day date type kind sort name many much long old"))


def is_a_question(case: Case) -> Reason | None:
    """One open question, one gap or one statement, with a key that can be typed."""
    draft, key = case.draft, words(case.draft.answer)
    longest = _LONGEST_KEY_WORDS.get(draft.type, _LONGEST_SHORT_KEY_WORDS)
    if re.search(f"[{UNSPACED}]", draft.answer):
        longest *= 2
    is_sound = (
        len(draft.text) <= _LONGEST_QUESTION
        and words(case.asked)
        and 0 < len(key) <= longest
        and _has_its_form(case)
    )
    return None if is_sound else Reason.NOT_ANSWERABLE


def keeps_its_answer_back(case: Case) -> Reason | None:
    """This also stops a circular question, whose key only says the question again."""
    key = recalled(case.draft)
    return Reason.GIVES_AWAY_ANSWER if key and gives_away(case.asked, key) else None


def stands_alone(case: Case) -> Reason | None:
    """It is asked days later, with nothing around it."""
    asked = _EMPTY_WORD.sub("", case.asked)
    if (found := _POINTS_BACK.match(asked)) and len(terms(found[1])) >= _FEWEST_TERMS_POINTED_AT:
        asked = f"{found[1]}{found[2]}its{asked[found.end() :]}"
    # An explanation may well open with "so", and one item of a list may say "you".
    is_name = case.draft.type not in {QuestionType.EXPLAIN, QuestionType.LIST}
    leans = (
        leans_on_context(asked)
        or _asks_about_someone_unnamed(asked)
        or (is_name and points_elsewhere(recalled(case.draft)))
    )
    return Reason.NOT_SELF_CONTAINED if leans else None


def search_finds_its_passage(case: Case) -> Reason | None:
    """One that does not is too vague, or is about something else."""
    passage = case.draft.fact.passage
    if case.search.finds(case.asked.replace(BLANK, " "), passage, _TOP):
        return None
    is_settled = case.search.has_caught_up_with(passage)
    return Reason.NOT_ANSWERABLE if is_settled else Reason.CANNOT_VERIFY


def asks_about_the_passage(case: Case, least: float) -> bool:
    """Whether so much of its wording is there."""
    known = " ".join([*case.setting, *(each.text for each in case.sentences)])
    return coverage(_OPENS.sub(" ", case.asked), by=known) >= least


def _has_its_form(case: Case) -> bool:
    draft, text = case.draft, case.draft.text
    if bool(draft.choices) != (draft.type is QuestionType.MULTIPLE_CHOICE):
        return False
    if case.is_judged:
        is_true, correction = judgement_in(draft.answer)
        is_keyed = is_true is not None and is_true != bool(correction)
        return is_keyed and len(draft.points) == 1 and text.endswith(case.key.statement)
    if BLANK in text or draft.type is QuestionType.GAP:
        return text.count(BLANK) == 1 and len(terms(text)) >= _FEWEST_TERMS_ROUND_A_GAP
    if draft.type is QuestionType.LIST and len(items_of(draft.answer)) <= 1:
        return False
    # The question words of most languages are not known here, so a question mark must do.
    is_open = (
        not QUESTION_WORDS.isdisjoint(words(text))
        or _OPENS.search(text)
        or (not case.is_english and text.endswith(("?", "？")))
    )
    is_single = len(re.findall(r"[?？](?:\s|$)", text)) <= 1
    return bool(is_open) and is_single and " ".join(words(draft.answer)) not in _YES_OR_NO


def _asks_about_someone_unnamed(asked: str) -> bool:
    """As "In what year did he die?" does."""
    found = _SOMEONE.search(asked)
    return bool(found and set(terms(asked[: found.start()])) <= _GENERIC)
