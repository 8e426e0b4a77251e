"""Tickets, which allow one answer for each showing of a question, whatever else is sent.

A ticket says which answer was the latest when the question was shown, and is otherwise random.
The daemon remembers nothing until it is used, so it is as good after a crash.
"""

import secrets

from recite.core.errors import RequestError
from recite.storage.progress import Progress, StoredAnswer


def issue_ticket(progress: Progress) -> str:
    latest_answer, *_ = progress.version()
    return f"{latest_answer}-{secrets.token_hex(8)}"


def redeem(answer: StoredAnswer, progress: Progress) -> StoredAnswer | None:
    """The same answer, if it was recorded and its reply lost. Refuses one that comes second."""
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
