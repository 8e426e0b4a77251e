"""Formulas that are given a name in words."""

import re

from recite.notes.text.grammar import is_clause
from recite.notes.text.naming import NAME, bare, is_signpost
from recite.notes.text.terms import words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, unnumbered
from recite.questions.finders.phrases import is_an_answer, without_maths
from recite.questions.finders.tables import is_a_field

_LONGEST, _LONGEST_STATEMENT_WORDS = 110, 35
_IN_WORDS = re.compile(
    rf"(?:The )?(?P<name>{NAME})(?:, \w(?: \(in \w+\))?)?(?: ?= ?| is equal to )(?P<formula>[^=;]+)"
)
_MATHS = r"\$\$? ?(?P<formula>[^$]+?)[.,]? ?\$\$?"
_LABELLED = re.compile(rf"(?P<name>{NAME}):\s?{_MATHS}(?:\.? \(.*\)|,? where .*)?")
_ANNOUNCED = re.compile(
    rf"(?P<named>The (?:formula|equation) for )?(?:[Aa]n? |[Tt]he )?(?P<name>{NAME}) (?:is|can be)"
    rf"(?(named)(?: as follows)?| {one_of('given by, defined as, calculated (as|by|using)')})"
    rf"(?: follows| the (?:following )?(?:formula|equation))?:?\s{_MATHS}"
)
_A_RESULT = re.compile(
    r"(?i)\b(?:law|rule|theorem|lemma|principle|inequality|equation|identity|bound)$"
)
_A_RESTATEMENT = re.compile(r"(?i)\b(?:form|version|representation|notation)$")
_THEOREM = re.compile(r"(?P<kind>Theorem|Lemma) ?[\d.]* ?\((?P<name>[^()]+)\)")
_OPERATOR = re.compile(
    r"[*×÷+^=⁰¹²³⁴-⁹]| [x/-] |\b\w{1,3}/\w| /\w|\) ?[/-]|\\(?:frac|times|cdot|sum|int|sqrt|le|ge)"
)
# A sum with figures in it is a worked example.
_WORKED = re.compile(r"\d\.\d|\d{2}(?<!100)(?!0)|\d ?[*/×x+-] ?\d(?<!1/2)")
_NOT_A_FORMULA = re.compile(
    r"\b(?:for|per|if|when|but|is|are|and|or|that|through)\b|, (?!\w \()|→|->|[;\[{_]|\w\(|\w\.\w"
)


def named_formula(line: NoteLine) -> QuestionCandidate | None:
    text = unnumbered(line.text).rstrip(".")
    if found := _IN_WORDS.fullmatch(text):
        prose = re.sub(r"\$[^$]+\$", "", found["formula"])
        is_a_formula = not _NOT_A_FORMULA.search(prose) and not found["name"].startswith("Unit ")
        return _asked(line, found["name"], found["formula"]) if is_a_formula else None
    for whole in (line, line.extended(1)):
        text = unnumbered(whole.fact.text).rstrip(".")
        if found := _LABELLED.fullmatch(text) or _ANNOUNCED.fullmatch(text):
            return _asked(whole, found["name"], f"${found['formula']}$")
    return None


def named_theorem(line: NoteLine) -> QuestionCandidate | None:
    """`Ohm's law: what it says`, or `Theorem (its name): what it says`."""
    found = _THEOREM.fullmatch(line.label)
    name = f"{found['name']} {found['kind'].lower()}" if found else line.label
    if not _A_RESULT.search(name):
        return None
    is_a_statement = is_clause(line.claim) and is_an_answer(without_maths(line.claim, "it"))
    is_named = line.is_a_name(name) and not is_signpost(_A_RESULT.sub("", name))
    if not (is_named and is_a_statement):
        return None
    if len(line.block.sentences) > 1 or len(words(line.claim)) > _LONGEST_STATEMENT_WORDS:
        return None
    return line.asking(FactShape.FORMULA, f"State {_with_article(line, name)}.", line.claim)


def _stated(line: NoteLine, result: str, formula: str) -> QuestionCandidate | None:
    return line.asking(
        FactShape.FORMULA, f"State {_with_article(line, result)} in symbols.", formula
    )


def _with_article(line: NoteLine, result: str) -> str:
    return ("" if re.search(r"['’]|^The ", result) else "the ") + line.lowered(result)


def _asked(line: NoteLine, name: str, formula: str) -> QuestionCandidate | None:
    is_in_words = bare(name).isupper() or any(len(word) > 2 for word in words(bare(name)))
    if not (is_in_words and line.is_a_name(name) and _is_general(formula)):
        return None
    if is_a_field(name):  # a cost is the cost of something
        name = line.owner and f"the {name.lower()} of {line.lowered(line.owner)}"
    if not name or line.glossary.is_field(name) or _A_RESTATEMENT.search(name):
        return None
    if _A_RESULT.search(name):
        return _stated(line, name, formula.strip())
    question = line.phrasebook.ask("formula", line.lowered(name))
    return line.asking(FactShape.FORMULA, question, formula.strip())


def _is_general(formula: str) -> bool:
    operands = re.findall(r"(?<![\\\w])\w+", formula)
    return (
        len(operands) > 1
        and len(formula) <= _LONGEST
        and "\\begin" not in formula
        and _OPERATOR.search(formula) is not None
        and "arrow" not in formula
        and not _WORKED.search(formula)
    )
