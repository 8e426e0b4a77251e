"""Logging an answer: one for each showing of a question, despite lost replies and other windows.

A ticket says which answer was the latest when the question was shown, and is otherwise random.
The daemon remembers nothing until it is used, so it is as good after a crash.
"""

import secrets

from recite.core.errors import RequestError
from recite.core.question import Question
from recite.core.verdict import Verdict
from recite.storage.progress import Progress, StoredAnswer
from recite.study.planning.planner import Planner


def issue_ticket(progress: Progress) -> str:
    latest_answer, *_ = progress.version()
    return f"{latest_answer}-{secrets.token_hex(8)}"


def record_answer(
    answer: StoredAnswer, question: Question, planner: Planner, progress: Progress
) -> int:
    """With its review, unless it is unsure or a second try. Returns the answer's id."""
    if answer.is_second_try:
        return progress.add_answer(answer)
    with planner.rescheduling(question):
        answer_id = progress.add_answer(answer)
        if (verdict := Verdict(answer.verdict)) is not Verdict.UNSURE:
            progress.add_review(answer_id, "grader", answer.at, recalled=not verdict.is_miss)
    return answer_id


def record_answer_once(
    answer: StoredAnswer, question: Question, planner: Planner, progress: Progress
) -> StoredAnswer:
    """Returns the answer that stands: this one, or the same as it was first sent."""
    with progress.transaction():
        if not (earlier := _redeem(answer, progress)):
            record_answer(answer, question, planner, progress)
    return earlier or answer


def _redeem(answer: StoredAnswer, progress: Progress) -> StoredAnswer | None:
    """The same answer, if it has been recorded before. Refuses one that comes second."""
    if not answer.ticket:
        return None
    if earlier := progress.answer_with(answer.ticket, is_second_try=answer.is_second_try):
        if (earlier.question_id, earlier.text) != (answer.question_id, answer.text):
            raise _too_late("here, though the verdict did not arrive")
        return earlier
    shown_after = int(answer.ticket.partition("-")[0])
    is_review = not (answer.is_second_try or answer.is_practice)
    if is_review and progress.is_answered_since(answer.question_id, shown_after):
        raise _too_late("in another window")
    return None


def _too_late(where: str) -> RequestError:
    return RequestError(
        f"That question has already been answered {where}.",
        "The first answer counts, and this one was not recorded.",
    )
