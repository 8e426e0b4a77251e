"""The few things that a check which needs no model can find."""

from recite.core.verdict import AnswerKey, Finding, Verdict

RIGHT = Finding(Verdict.CORRECT, 0.99)
MISSPELT = Finding(Verdict.CORRECT, 0.95, "Mind the spelling.")
ROUNDED = Finding(Verdict.CORRECT, 0.9, "Your notes round it differently.")


def wrong(key: AnswerKey, remark: str = "") -> Finding:
    return Finding(Verdict.INCORRECT, 0.02, remark, disagrees=key.answer)


def partly_right(remark: str = "") -> Finding:
    return Finding(Verdict.PARTIAL, 0.2, remark)


def unsure(remark: str) -> Finding:
    return Finding(Verdict.UNSURE, 0.45, remark)


def passes(finding: Finding | None) -> bool:
    return finding is not None and finding.verdict is Verdict.CORRECT


def fails(finding: Finding | None) -> bool:
    return finding is not None and finding.verdict is Verdict.INCORRECT
