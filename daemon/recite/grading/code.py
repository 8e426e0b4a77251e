"""Grading code questions: an output by its very characters, and a solution by its tests."""

import re
import textwrap

from recite.core.verdict import AnswerKey, Finding, Verdict
from recite.grading.shortcuts import shortcut_in
from recite.system.code_runner.runner import run
from recite.system.code_runner.steps import testing, tidy_output

LONGEST_CODE = 8000

_FENCED = re.compile(r"\s*```[\w ]*\n(.*?)\n\s*```\s*", re.DOTALL)
_QUOTES = re.compile("['\"]")


def judge_output(key: AnswerKey, typed: str) -> Finding:
    given, wanted = tidy_output(typed).split("\n"), key.answer.split("\n")
    if given == wanted:
        return Finding(Verdict.CORRECT, 1.0)
    if "".join(typed.split()).casefold() == "".join(key.answer.split()).casefold():
        remark = "Look at the spaces, line breaks and capitals."
    elif _QUOTES.sub("", typed.strip()) == _QUOTES.sub("", key.answer):
        remark = "Look at the quotation marks."
    elif len(given) != len(wanted):
        remark = f"It prints {'more' if len(wanted) > len(given) else 'fewer'} lines than that."
    elif len(wanted) > 1:
        same = [ours == theirs for ours, theirs in zip(given, wanted, strict=True)]
        remark = f"Line {same.index(False) + 1} differs."
    else:
        remark = ""
    return Finding(Verdict.INCORRECT, 0.0, remark)


def judge_solution(key: AnswerKey, typed: str) -> Finding:
    """It runs what was typed, so the caller must know that this may be done."""
    solution = as_source(typed)
    result = run(testing(solution, key.tests))
    if fault := result.complaint() if result.fault else shortcut_in(solution, key.answer):
        return Finding(Verdict.INCORRECT, 0.0, fault)
    return Finding(Verdict.CORRECT, 1.0)


def as_source(text: str) -> str:
    """Without the fence or the margin with which it may have been pasted."""
    text = text.replace("\r\n", "\n")
    inside = found[1] if (found := _FENCED.fullmatch(text)) else text
    return textwrap.dedent(inside).strip("\n").rstrip()


def fenced(code: str, language: str = "python") -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{ticks}{language}\n{code}\n{ticks}"
