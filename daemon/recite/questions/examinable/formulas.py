"""Formulas that are given a name in words."""

import re
from dataclasses import replace

from recite.grounding.grammar import is_name
from recite.grounding.spoilers import wordings
from recite.grounding.terms import words
from recite.notes.document import Kind
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Language, Line, unnumbered
from recite.questions.glossary import NAME, is_term

_EQUATION = re.compile(rf"(?P<name>{NAME})(?:, \w(?: \(in \w+\))?)? ?= ?(?P<formula>[^=]+)")
_LABELLED = re.compile(rf"(?P<name>{NAME}): ?(?P<formula>\$[^$]+\$)\.?(?: \(.*\))?")
_ANNOUNCED = re.compile(
    rf"(?:The (?:formula|equation) for (?:an? |the )?(?P<name>{NAME}) is(?: as follows)?"
    rf"|(?:The )?(?P<subject>{NAME}) (?:is|can be) (?:given by|defined as|calculated (?:as|by|using))"
    r"(?: the (?:following )?(?:formula|equation))?):?(?: (?P<formula>\$[^$]+\$))?\.?"
)
_OPERATOR = re.compile(r"[*/×÷+^=]| [x-] |\\(?:frac|times|cdot|sum|int|sqrt|le|ge)")
# A sum with numbers in it is a worked example.
_WORKED = re.compile(r"\d\.\d|\d{2}(?<!100)(?!0)|\d ?[*/×x+-] ?\d(?<!1/2)|=[^=]*=")
_LONGEST = 110
_ASKING = {
    Language.ENGLISH: "State the formula for {}.",
    Language.GERMAN: "Wie lautet die Formel für {}?",
    Language.OTHER: "{} = ?",
}


def formulated(line: Line) -> Examinable | None:
    text = unnumbered(line.text).rstrip(".")
    if found := _EQUATION.fullmatch(text):
        is_in_words = sum(len(word) > 2 for word in words(found["formula"])) > 1
        is_code = line.block.kind is Kind.CODE or re.search(
            r"[;\[{_]|\w\(|\w\.\w", text.split("$")[0]
        )
        if is_code or not (is_in_words or "$" in text):
            return None
        return _asked(line, found["name"], found["formula"])
    if (found := _LABELLED.fullmatch(text)) and not line.glossary.is_field(found["name"]):
        return _asked(line, found["name"], found["formula"])
    if found := _ANNOUNCED.fullmatch(text):
        name = found["name"] or found["subject"]
        if found["formula"]:
            return _asked(line, name, found["formula"])
        displayed = line.fact.note.extended(line.fact, 1)
        if displayed.rest and (
            shown := re.fullmatch(r"\$\$ ?([^$]+?) ?\$\$", displayed.rest[0].text)
        ):
            return _asked(replace(line, fact=displayed), name, f"${shown[1]}$")
    return None


def _asked(line: Line, name: str, formula: str) -> Examinable | None:
    formula, bare = formula.strip(), wordings(name)[:2][-1]
    if not _OPERATOR.search(formula) or _WORKED.search(formula) or len(formula) > _LONGEST:
        return None
    if not is_term(name) or max(map(len, words(bare))) < 3 or "\\begin" in formula:
        return None
    if line.language is Language.ENGLISH and not is_name(bare):
        return None
    question = _ASKING[line.language].format(line.lowered(name))
    return line.short_answer(Shape.FORMULA, question, formula)
