"""Putting a finding into words. Everything quoted comes from the key, and so from the notes."""

from recite.grading.verdict import Finding, Key, Verdict


def feedback(finding: Finding, key: Key) -> str:
    if finding.verdict is Verdict.CORRECT:
        return (
            f"{finding.remark} {_told(key)}" if finding.remark else "That is what your notes say."
        )
    if finding.verdict is Verdict.UNSURE:
        remark = finding.remark or "Recite cannot tell."
        return f"{remark} {_told(key)} Compare, and mark it yourself."
    is_narrower = finding.disagrees and finding.disagrees != key.answer
    look = f"Look at “{finding.disagrees}”." if is_narrower else ""
    return _joined(feedback_before_a_second_try(finding), _told(key), look)


def feedback_before_a_second_try(finding: Finding) -> str:
    """It names only what the student has already said."""
    made = "; ".join(f"“{point.rstrip('.')}”" for point in finding.made)
    missing = "1 more point is" if finding.missing == 1 else f"{finding.missing} more points are"
    return _joined(
        finding.remark,
        f"You have {made}." if made else "",
        f"{missing} missing." if made and finding.missing else "",
    )


def _told(key: Key) -> str:
    return f"Your notes say: “{key.answer.rstrip('.')}”."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
