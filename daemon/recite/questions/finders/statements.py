"""Plain sentences in any language: a reason, an outcome, a year, an amount or a term in bold."""

import re

from recite.core.document import Span, Style
from recite.notes.text.grammar import is_clause, is_order
from recite.notes.text.naming import bold_in, is_signpost
from recite.notes.text.terms import coverage
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, labelled, unnumbered, without_opener
from recite.questions.finders.phrases import is_a_key, is_chatter, length, stands_alone, weight

_LONGEST_SHOWN, _LONGEST_KEY = 32, 32
_FEWEST_ROUND_A_GAP, _FEWEST_ROUND_A_JOTTED_GAP = 5, 3
_LONG_WORD, _LONGEST_TERM = 8, 4
_SET_OFF = {Style.STRONG, Style.EMPHASIS}
_YEAR = re.compile(
    r"(?<![\w$.,/–-])(?:\d{1,4} ?(?:BCE?|AD|[adv]\. ?(?:C|Chr)\.|av\. J\.-C\.)|1\d{3}|20[0-4]\d)"
    r"(?![\w/%–-]|[.,]\d)|(?:公元前)?\d{3,4}年"
)
_AMOUNT = re.compile(r"(?<![\w$^/.,–-])\d+(?:[.,]\d+)*(?: ?(?:%|°[CF]?))?(?= [^\W\d]|\.?$|,)")
_CHANGES_COURSE = re.compile(r"; |, (?:but|while|whereas|aber|mais|pero|ma) ")


def with_a_reason(line: NoteLine) -> QuestionCandidate | None:
    found = line.phrasebook.pattern(r"(?P<effect>.+?),? <because>(?P<cause>.+)").fullmatch(
        _said(line)
    )
    if not found or not _can_be_shown(line, found["effect"], fewest=2 if line.is_a_jotting else 3):
        return None
    if line.is_english and not is_clause(found["effect"]):
        return None
    return _explained(line, line.phrasebook.ask("why", found["effect"].rstrip(",")), found["cause"])


def with_an_outcome(line: NoteLine) -> QuestionCandidate | None:
    """A general rule about something that the note is about. With figures, it is an example."""
    pattern = line.phrasebook.pattern(r"(?P<case><condition>[^,]+?)(?:,? <then>|, )(?P<outcome>.+)")
    found = pattern.fullmatch(_said(line))
    if not found or re.search(r"\b\d", case := found["case"]):
        return None
    is_the_topic = coverage(case.partition(" ")[2], by=line.block.heading) >= 1 / 2
    if not _can_be_shown(line, case, fewest=1 if is_the_topic else 3):
        return None
    earlier = line.block.sentences[: line.block.sentences.index(line.fact.sentence)]
    is_within_another = any(
        line.phrasebook.pattern("<condition>").match(each.text) for each in earlier
    )
    goes_on = line.phrasebook.pattern("<joint>|<condition>|but ").match(found["outcome"])
    if goes_on or is_within_another or not _is_on_topic(line, case):
        return None
    outcome = re.sub(r"^(?:it|this|that) means (?:that )?", "", found["outcome"])
    if line.is_english and (is_order(outcome) or not _is_a_whole_case(case, outcome)):
        return None
    shown = case[0].lower() + case[1:] if line.is_english else case
    return _explained(line, line.phrasebook.ask("outcome", shown), outcome)


def with_a_figure(line: NoteLine) -> QuestionCandidate | None:
    """One year or one amount. A sentence with more figures is a worked example."""
    figures = re.findall(r"(?<![\w-])\d+(?:[.,]\d+)*", unnumbered(line.text))
    if (
        len(figures) != 1
        or "$" in line.text
        or line.phrasebook.pattern("<condition>").search(line.text)
    ):
        return None
    start = len(line.text) - len(unnumbered(line.text))
    found = _YEAR.search(line.text, start) or _AMOUNT.search(line.text, start)
    if not found or re.match(r"0|1$", found[0]) or (line.is_english and not is_clause(line.text)):
        return None
    before, after = line.text[: found.start()], line.text[found.end() :]
    is_in_a_name = line.is_english and (
        re.search(r"\w [A-Z]\w* (?:of )?$", before) or after[1:2].isupper()
    )
    if not (found.re is _YEAR or line.is_a_jotting or _is_on_topic(line, before)):
        return None
    if is_in_a_name or "would" in line.text or before.count("(") > before.count(")"):
        return None
    return _gap(line, FactShape.NUMBER, Span(*found.span()))


def with_a_naming(line: NoteLine) -> QuestionCandidate | None:
    """`… nennt man X` or `On appelle X …`, where X is set off or ends the sentence."""
    if line.is_english or not (naming := line.phrasebook.pattern("<naming>").search(line.text)):
        return None
    marked = (span for style, span in line.fact.sentence.marks if style in _SET_OFF)
    last = re.compile(r"([\w'’-]+(?: [\w-]+)?)\.?$").match(line.text, naming.end())
    term = next(marked, last and Span(*last.span(1)))
    is_a_term = term and length(term.of(line.text)) <= _LONGEST_TERM
    return _gap(line, FactShape.TERM, term) if term and is_a_term else None


def with_a_bold_term(line: NoteLine) -> QuestionCandidate | None:
    bold = bold_in(line.fact.sentence)
    term = next((span for span in bold if _is_the_point(line, span)), None)
    is_worth_it = len(bold) <= 2 and not is_chatter(line.text)
    return _gap(line, FactShape.TERM, term) if term and is_worth_it else None


def _is_a_whole_case(case: str, outcome: str) -> bool:
    """Not "if heated", which has no subject, nor two clauses run together."""
    return not (
        re.match(r"\w+ \w+(?:ed|ing)\b", case) or re.match(r"\w+ing (?:the|an?)\b", outcome)
    )


def _is_the_point(line: NoteLine, bold: Span) -> bool:
    """Bold is also for stress. A term is the subject, is being named, or comes up again."""
    text, before = bold.of(line.text), unnumbered(line.text[: bold.start])
    is_the_subject = line.phrasebook.pattern("(?:<article>)?").fullmatch(before)
    is_led_up_to = before.endswith(("called ", "as ")) or not line.text[bold.end :].strip(".")
    is_introduced = is_led_up_to or line.phrasebook.pattern("<article>$").search(before)
    is_particular = " " in text or len(text) >= _LONG_WORD
    is_explained = re.match(r" \(| that |, which ", line.text[bold.end :])
    is_known = line.glossary.recurs(text) and (is_introduced or line.glossary.is_in_a_title(text))
    is_used = is_particular and (is_known or (is_explained and " " in text))
    return bool(is_the_subject or is_used) and line.is_a_name(text) and len(text) > 2


def _gap(line: NoteLine, shape: FactShape, key: Span) -> QuestionCandidate | None:
    rest = without_opener(line.text[: key.start] + "X" + line.text[key.end :])
    is_a_sentence = not labelled(line.fact.sentence) and is_a_key(line, line.text)
    fewest = _FEWEST_ROUND_A_JOTTED_GAP if line.is_a_jotting else _FEWEST_ROUND_A_GAP
    fits = is_a_sentence and _can_be_shown(line, rest, fewest)
    return line.gap(shape, key) if fits else None


def _is_on_topic(line: NoteLine, text: str) -> bool:
    above = " ".join([line.fact.note.path, *line.fact.passage.lines_over(line.fact.sentence)])
    return bool(coverage(text, by=above)) or line.glossary.has_key_term(text)


def _said(line: NoteLine) -> str:
    label = labelled(line.fact.sentence)
    text = label.said if label and is_signpost(label.term) else unnumbered(line.text)
    return without_opener(text).rstrip(". ")


def _can_be_shown(line: NoteLine, text: str, fewest: int = 3) -> bool:
    is_of_a_size = weight(text) >= fewest and length(text) <= _LONGEST_SHOWN
    return is_of_a_size and stands_alone(line, text) and text.count("(") == text.count(")")


def _explained(line: NoteLine, question: str, said: str) -> QuestionCandidate | None:
    key = _CHANGES_COURSE.split(said)[0]
    is_sound = is_a_key(line, key) and weight(key) > 2 and length(key) <= _LONGEST_KEY
    return line.explaining(question[0].upper() + question[1:], key) if is_sound else None
