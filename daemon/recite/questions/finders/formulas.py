"""Formulas that are given a name in words."""

import re

from recite.notes.text.naming import NAME, bare
from recite.notes.text.terms import has_phrase, words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, title, unnumbered
from recite.questions.finders.phrasebook import MATHS
from recite.questions.finders.tables import is_a_property
from recite.questions.finders.topics import name_of_section

_LONGEST = 130
_IN_WORDS = re.compile(
    rf"(?:The )?(?P<name>{NAME})(?:, \w(?: \(in \w+\))?)?(?: ?= ?| is equal to )(?P<formula>[^=;]+)"
)
_FORMULA = r"\$\$? ?(?:\\begin\{\w+\*?\})?(?P<formula>[^$]+?)(?:\\end\{\w+\*?\})?[.,]? ?\$\$?"
_LABELLED = re.compile(rf"(?P<name>{NAME}) ?:\s?{_FORMULA}(?:\.? \(.*\)|,? where .*)?")
_ANNOUNCED = re.compile(
    rf"(?P<named>The (?:formula|equation) for )?(?:[Aa]n? |[Tt]he )?(?P<name>{NAME}) (?:is|can be)"
    rf"(?(named)(?: as follows)?| {one_of('given by, defined as, calculated (as|by|using)')})"
    rf"(?: follows| the (?:following )?(?:formula|equation))?:?\s{_FORMULA}"
)
_NO_QUANTITY = re.compile(r"^Unit |(?i:\b(?:form|version|representation|notation))$")
_OPERATOR = re.compile(
    r"[*×÷+^=⁰¹²³⁴-⁹]| [x/-] |\b\w{1,3}/\w| /\w|\) ?[/-]|\\(?:frac|times|cdot|sum|int|sqrt|le|ge)"
)
_RELATION = re.compile(
    r"[=≤≥]|\\(?:[lg]eq?|equiv|iff|[Ll]eftrightarrow|to|rightarrow|rightleftharpoons)\b"
)
# A sum with figures in it is a worked example, and several lines are a derivation.
_WORKED = re.compile(r"\d\.\d|\d{2}(?<!100)(?!0)|\d ?[*/×x+-] ?\d(?<!1/2)|\\\\")
_NOT_A_FORMULA = re.compile(
    r"\b(?:for|per|if|when|but|is|are|and|or|that|through)\b|, (?!\w \()|→|->|[;\[{_]|\w\(|\w\.\w"
)


def named_formula(line: NoteLine) -> QuestionCandidate | None:
    """`Speed = distance / time`, or a name and then its maths, which may be on the next line."""
    if found := _IN_WORDS.fullmatch(unnumbered(line.text).rstrip(".")):
        is_prose = _NOT_A_FORMULA.search(MATHS.sub("", found["formula"]))
        return None if is_prose else _of_a_quantity(line, found["name"], found["formula"].strip())
    for whole in (line, line.extended(1)):
        text = unnumbered(whole.fact.text).rstrip(".")
        if found := _LABELLED.fullmatch(text) or _ANNOUNCED.fullmatch(text):
            return _of_a_quantity(whole, found["name"], f"${found['formula'].strip()}$")
    return None


def formula_under_a_name(line: NoteLine) -> QuestionCandidate | None:
    """The formula with which a section opens, or that follows a line which names it."""
    found = re.fullmatch(_FORMULA, line.text)
    if not found or not _states_a_relation(formula := found["formula"].strip()):
        return None
    name, before = name_of_section(line.fact), line.blocks[line.position - 1].sentences[-1].text
    if not line.opens_its_section:
        is_announced = before.endswith(":") and has_phrase(before, name)
        if line.is_a_name(title(before)):
            name = title(before)
        elif not is_announced or line.search("<condition>|(?i:example)", before):
            return None
    return _asked(line, name, f"${formula}$") if line.opens_its_block else None


def _of_a_quantity(line: NoteLine, name: str, formula: str) -> QuestionCandidate | None:
    is_in_words = bare(name).isupper() or any(len(word) > 2 for word in words(bare(name)))
    is_a_name = is_in_words and line.is_a_name(name) and not is_a_property(line, name)
    is_a_sum = _OPERATOR.search(formula) and re.findall(r"(?<![\\\w])\w+", formula)[1:]
    is_other = _NO_QUANTITY.search(name) or "arrow" in formula  # a labelled reaction is an example
    return _asked(line, name, formula) if is_a_name and is_a_sum and not is_other else None


def _asked(line: NoteLine, name: str, formula: str) -> QuestionCandidate | None:
    if not name or len(formula) > _LONGEST or _WORKED.search(re.sub(r"[_^]\{?\d+", "", formula)):
        return None
    template = "equation" if re.search("arrow|harpoon", formula) else "formula"
    question = line.phrasebook.ask(template, line.lowered(name))
    return line.asking(FactShape.FORMULA, question, formula)


def _states_a_relation(formula: str) -> bool:
    """Outside all brackets. Otherwise it is only an expression, and likely an example."""
    outside, count = formula, 1
    while count:
        outside, count = re.subn(r"\([^()]*\)", "", outside)
    return _RELATION.search(outside) is not None
