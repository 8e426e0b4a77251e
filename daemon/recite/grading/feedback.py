"""Putting a finding into words. Everything quoted comes from the key, and so from the notes."""

from recite.core.verdict import AnswerKey, Finding, PointVerdict, Verdict
from recite.grading.choosing import judgement_in
from recite.grading.code import fenced


def listed_points(key: AnswerKey) -> tuple[str, ...]:
    """The points that are shown one by one under the feedback, in place of the key."""
    return () if key.choices or key.is_code else key.points


def feedback(finding: Finding, key: AnswerKey) -> str:
    if key.is_code:
        return _on_code(finding, key)
    listed = listed_points(key)
    if finding.verdict is Verdict.CORRECT and not (listed or finding.remark):
        return "That is what your notes say."
    count, told = _count(finding), "" if listed else _told(key)
    if finding.verdict is Verdict.UNSURE:
        remark = finding.remark or ("" if count else "Recite cannot tell.")
        return _joined(count, remark, told, "Compare, and mark it yourself.")
    is_narrower = finding.disagrees not in ("", key.answer, *listed)
    look = f"Look at “{finding.disagrees}”." if is_narrower else ""
    return _joined(count, finding.remark, told, look) or the_answer(key)


def feedback_before_a_second_try(finding: Finding) -> str:
    """It counts the points, since to name even those that were made would quote the key."""
    return _joined(_count(finding), finding.remark)


def the_answer(key: AnswerKey) -> str:
    """For a student who has typed none."""
    if listed := listed_points(key):
        return f"The answer has {len(listed)} points."
    if not key.is_code:
        return f"The answer: {key.answer}"
    if key.tests:
        return f"A solution that passes:\n{fenced(key.answer)}"
    return f"It prints:\n{fenced(key.answer, '')}"


def _on_code(finding: Finding, key: AnswerKey) -> str:
    if finding.verdict is Verdict.CORRECT:
        return "It passes every test." if key.tests else "That is what it prints."
    return "\n".join(filter(None, [finding.remark, the_answer(key)]))


def _count(finding: Finding) -> str:
    """Nothing, if no point was decided."""
    doubts = sum(each.verdict is PointVerdict.UNSURE for each in finding.points)
    if doubts == len(finding.points):
        return ""
    count = f"You have {len(finding.made)} of {len(finding.points)} points"
    return f"{count}, and Recite is unsure of {doubts} more." if doubts else f"{count}."


def _told(key: AnswerKey) -> str:
    if key.statement:
        is_true, correction = judgement_in(key.answer)
        return "The statement is true." if is_true else f"Your notes say “{correction}” instead."
    return f"Your notes say: “{key.answer.rstrip('.')}”."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
