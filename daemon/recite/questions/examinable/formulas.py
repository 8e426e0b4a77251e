"""Formulas that are given a name in words."""

import re
from dataclasses import replace

from recite.grounding.grammar import is_name
from recite.grounding.spoilers import wordings
from recite.grounding.terms import words
from recite.grounding.tongues import Language
from recite.notes.document import Kind
from recite.questions.examinable.cells import is_a_field
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line, unnumbered
from recite.questions.glossary import NAME, is_term

_EQUATION = re.compile(rf"(?P<name>{NAME})(?:, \w(?: \(in \w+\))?)? ?= ?(?P<formula>[^=]+)")
_LABELLED = re.compile(rf"(?P<name>{NAME}): ?(?P<formula>\$[^$]+\$)\.?(?: \(.*\)|,? where .*)?")
_ANNOUNCED = re.compile(
    rf"(?:The (?:formula|equation) for (?:an? |the )?(?P<name>{NAME}) is(?: as follows)?"
    rf"|(?:The )?(?P<subject>{NAME}) (?:is|can be) (?:given by|defined as|calculated (?:as|by|using))"
    r"(?: the (?:following )?(?:formula|equation))?):?(?: (?P<formula>\$[^$]+\$))?\.?"
)
_OPERATOR = re.compile(r"[*/×÷+^=]| x |-|\\(?:frac|times|cdot|sum|int|sqrt|le|ge)")
# A sum with numbers in it is a worked example.
_WORKED = re.compile(
    r"\d\.\d|\d{2}(?<!100)(?!0)|\d ?[*/×x+-] ?\d(?<!1/2)|\b(?:for|per|if|when|in) (?!\w+\))"
)
_IS_EQUAL_TO = re.compile(rf"(?:The )?(?P<name>{NAME}) is equal to (?P<formula>[^,;]+)")
_RESULT = re.compile(
    r"\b(?:law|rule|theorem|inequality|formula|equation|identity|bound)$", re.IGNORECASE
)
_RELATION = re.compile(r"=|\\(?:[lg]eq?|equiv|propto)\b")
_LONGEST = 110
_ASKING = {
    Language.ENGLISH: "State the formula for {}.",
    Language.GERMAN: "Wie lautet die Formel für {}?",
    Language.OTHER: "{} = ?",
}


def formulated(line: Line) -> Examinable | None:
    text = unnumbered(line.text).rstrip(".")
    if found := _EQUATION.fullmatch(text) or _IS_EQUAL_TO.fullmatch(text):
        is_in_words = sum(len(word) > 2 for word in words(found["formula"])) > 1
        is_code = line.block.kind is Kind.CODE or re.search(
            r"[;\[{_]|\w\(|\w\.\w", text.split("$")[0]
        )
        if is_code or not (is_in_words or "$" in text):
            return None
        return _asked(line, found["name"], found["formula"])
    found = _LABELLED.fullmatch(text)
    if found and (is_a_field(found["name"]) or not line.glossary.is_field(found["name"])):
        return _asked(line, found["name"], found["formula"])
    if found := _ANNOUNCED.fullmatch(text):
        name = found["name"] or found["subject"]
        if found["formula"]:
            return _asked(line, name, found["formula"])
        with_next = line.fact.note.extended(line.fact, 1)
        if with_next.rest and (
            shown := re.fullmatch(r"\$\$ ?([^$]+?) ?\$\$", with_next.rest[0].text)
        ):
            return _asked(replace(line, fact=with_next), name, f"${shown[1]}$")
    return None


def displayed(line: Line) -> Examinable | None:
    """The one formula set out under the name of a law or a theorem."""
    headings, blocks = line.block.headings, line.fact.note.document.blocks
    shown = re.fullmatch(r"\$\$ ?([^$]+?)[.,]? ?\$\$", line.text)
    if not (shown and _RELATION.search(line.text) and _RESULT.search(line.owner)):
        return None
    if sum(each.kind is Kind.MATHS and each.headings == headings for each in blocks) > 1:
        return None
    found = _asked(line, line.owner, f"${shown[1]}$")
    article = "" if re.search(r"['’]|^The ", line.owner) else "the "
    return found and replace(
        found, question=f"State {article}{line.lowered(line.owner)} as a formula."
    )


def _asked(line: Line, name: str, formula: str) -> Examinable | None:
    formula, bare = formula.strip(), wordings(name)[:2][-1]
    if not _OPERATOR.search(formula) or _WORKED.search(formula) or len(formula) > _LONGEST:
        return None
    if len(re.findall(r"(?<![\\\w])\w+", formula)) < 2 or name.lower().startswith("unit "):
        return None
    if not is_term(name) or max(map(len, words(bare))) < 3 or "\\begin" in formula:
        return None
    if line.language is Language.ENGLISH and not is_name(bare):
        return None
    name = line.lowered(name)
    if is_a_field(name):  # "cost" is the cost of something
        if not line.owner:
            return None
        name = f"the {name} of {line.lowered(line.owner)}"
    question = _ASKING[line.language].format(name)
    return line.short_answer(Shape.FORMULA, question, formula)
