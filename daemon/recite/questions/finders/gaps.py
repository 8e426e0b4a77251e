"""Sentences in any language that are shown with a gap: at a name, a term in bold or a figure."""

import re

from recite.core.document import Span
from recite.notes.text.grammar import is_clause
from recite.notes.text.naming import bold_in, is_signpost
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, unnumbered, without_opener
from recite.questions.finders.phrases import can_be_shown, is_a_key, is_chatter, is_clear, length
from recite.questions.finders.topics import is_on_topic

YEAR = re.compile(
    r"(?<![\w$.,/–-])(?:\d{1,4} ?(?:BCE?|AD|[adv]\. ?(?:C|Chr)\.|av\. J\.-C\.)|1\d{3}|20[0-4]\d)"
    r"(?![\w/%–-]|[.,]\d)|(?:公元前)?\d{3,4}年"
)
_FIGURE = r"\d+(?:[.,]\d+)*(?: ?[-–] ?\d+)?"
_AMOUNT = re.compile(
    rf"(?<![\w$^/.,–-])[-+]?{_FIGURE}(?P<unit> ?(?:%|°[CF]?|[kcmµn]?[mgs]))?"
    r"(?= [^\W\d]|[.)]*$|,)"
)
_FEWEST_ROUND_A_GAP, _FEWEST_ROUND_A_JOTTED_GAP = 5, 3
_LONG_WORD, _LONGEST_TERM = 8, 4
_NEW_CLAUSE = re.compile(r"[;:] |, (?:which|while|whereas|but|as) ")


def at_a_naming(line: NoteLine) -> QuestionCandidate | None:
    """`… is known as X` or `On appelle X …`, where X is set off or ends its clause."""
    naming = line.search(
        r"(?<!also )<naming>(?:<article>)?"
        r"(?P<term>[\w'’-]+(?: [\w-]+)??(?=\.?$|[,:;]| <condition>))?",
        line.text,
    )
    if not naming:
        return None
    marked = (each for each in line.set_off if each.end > naming.start() or not line.is_english)
    term = next(marked, Span(*naming.span("term")))
    name = term.of(line.text)
    if line.is_english:
        is_a_term = line.is_a_name(name) and (line.is_set_off(name) or line.glossary.recurs(name))
    else:
        is_a_term = 0 < length(name) <= _LONGEST_TERM
    return _gap(line, FactShape.TERM, term) if is_a_term else None


def at_a_bold_term(line: NoteLine) -> QuestionCandidate | None:
    """Italics count too, but not in English, where they are mostly for stress."""
    bold = bold_in(line.fact.sentence)
    marked = bold if line.is_english else line.set_off
    term = next((span for span in marked if _is_the_point(line, span)), None)
    is_worth_it = len(bold) <= 2 and not is_chatter(line.text)
    return _gap(line, FactShape.TERM, term) if term and is_worth_it else None


def at_a_figure(line: NoteLine) -> QuestionCandidate | None:
    """One year or one amount. A sentence with more figures is a worked example."""
    text, start = line.text, len(line.text) - len(unnumbered(line.text))
    figures = re.findall(rf"(?<![\w-]){_FIGURE}", text[start:])
    found = YEAR.search(text, start) or _AMOUNT.search(text, start)
    if not found or figures[1:] or line.search(r"\$|<condition>|\bwould|\bwill\b", text):
        return None
    before, after = text[: found.start()], text[found.end() :]
    if before.count("(") > before.count(")"):  # a reference, or an aside
        return None
    is_in_a_name = re.search(r"\w [A-Z]\w* (?:of )?$", before) or after[1:2].isupper()
    if line.is_english and (is_in_a_name or not (is_clause(text) and is_clear(line, line.claim))):
        return None
    is_stressed = not re.match("0|1$", found[0]) and (
        line.is_a_jotting or is_on_topic(line, before)
    )
    is_the_point = found.re is YEAR or found["unit"] or is_stressed
    return _gap(line, FactShape.NUMBER, Span(*found.span())) if is_the_point else None


def _is_the_point(line: NoteLine, bold: Span) -> bool:
    """Bold is also for stress. A term is the subject, is being defined, or comes up again."""
    text, glossary = bold.of(line.text), line.glossary
    before, after = unnumbered(line.text[: bold.start]), line.text[bold.end :]
    if line.search("<copula>$", before) and line.search("^,? <condition>", after):
        return True  # "a number is perfect if…"
    is_introduced = line.search(r"(?:<article>|\bas )$", before) or not after.strip(".")
    is_known = glossary.recurs(text) and (is_introduced or glossary.is_in_a_title(text))
    is_explained = " " in text and re.match(r" \(| that |, which ", after)
    is_used = (" " in text or len(text) >= _LONG_WORD) and (is_known or is_explained)
    is_the_subject = line.search("^(?:<article>)?$", before) and after[:1] in {" ", ","}
    return bool(is_the_subject or is_used) and line.is_a_name(text) and len(text) > 2


def _gap(line: NoteLine, shape: FactShape, key: Span) -> QuestionCandidate | None:
    """In the whole sentence or, if that is too long or unclear, as far as the gap's clause."""
    before, after = line.text[: key.start], line.text[key.end :]
    if label := line.label:
        start = len(line.text) - len(label.said)
        if not (is_signpost(label.term) and label.said[:1].isupper() and key.start >= start):
            return None
        before = before[start:]
    fewest = _FEWEST_ROUND_A_JOTTED_GAP if line.is_a_jotting else _FEWEST_ROUND_A_GAP
    blank = key.of(line.text) if shape is FactShape.NUMBER else "X"  # a figure adds to the sense
    ends = [f"{after[: each.start()]}." for each in _NEW_CLAUSE.finditer(after)]
    for ending in [after, *reversed(ends)]:
        shown = without_opener(f"{before}{blank}{ending}")
        if is_a_key(line, shown) and can_be_shown(line, shown, fewest):
            return line.gap(shape, before, key.of(line.text), ending)
    return None
