"""Putting a finding into words. Everything quoted comes from the key, and so from the notes."""

from recite.grading.choosing import judgement_in
from recite.grading.code import fenced
from recite.grading.verdict import Finding, Key, Verdict


def feedback(finding: Finding, key: Key) -> str:
    if key.is_code:
        return _on_code(finding, key)
    if finding.verdict is Verdict.CORRECT:
        return (
            f"{finding.remark} {_told(key)}" if finding.remark else "That is what your notes say."
        )
    if finding.verdict is Verdict.UNSURE:
        remark = finding.remark or "Recite cannot tell."
        return f"{remark} {_told(key)} Compare, and mark it yourself."
    is_narrower = finding.disagrees and finding.disagrees != key.answer
    look = f"Look at “{finding.disagrees}”." if is_narrower else ""
    made = "; ".join(f"“{point.rstrip('.')}”" for point in finding.made)
    return _joined(
        finding.remark, made and f"You have {made}.", _missing(finding), _told(key), look
    )


def feedback_before_a_second_try(finding: Finding) -> str:
    """It counts the points, since to name even those that were made would quote the key."""
    made = f"You have {len(finding.made)} of the points." if finding.made else ""
    return _joined(finding.remark, made, _missing(finding))


def the_answer(key: Key) -> str:
    """For a student who has typed none."""
    if not key.is_code:
        return f"The answer: {key.answer}"
    if key.tests:
        return f"A solution that passes:\n{fenced(key.answer)}"
    return f"It prints:\n{fenced(key.answer, '')}"


def _on_code(finding: Finding, key: Key) -> str:
    if finding.verdict is Verdict.CORRECT:
        return "It passes every test." if key.tests else "That is what it prints."
    return "\n".join(filter(None, [finding.remark, the_answer(key)]))


def _missing(finding: Finding) -> str:
    if not (finding.made and finding.missing):
        return ""
    return "1 is missing." if finding.missing == 1 else f"{finding.missing} are missing."


def _told(key: Key) -> str:
    if key.statement:
        is_true, correction = judgement_in(key.answer)
        return "The statement is true." if is_true else f"Your notes say “{correction}” instead."
    return f"Your notes say: “{key.answer.rstrip('.')}”."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
