"""Study memory: short remarks about the student that outlast a conversation with an agent."""

from collections.abc import Collection, Iterable
from datetime import datetime

from recite.core.document import tidy
from recite.core.errors import RequestError
from recite.core.schemas.agents import Memory
from recite.notes.text.terms import coverage, fold
from recite.storage.memories import Memories

_LONGEST = 500
MOST = 200


def remember(memories: Memories, text: str, subject: str | None, now: datetime) -> Memory:
    """The same remark is kept once. A full memory refuses, so that nothing drops out unseen."""
    if not (text := tidy(text).strip()):
        raise RequestError("There is nothing to remember.", "Give a sentence or two.")
    if len(text) > _LONGEST:
        raise RequestError(
            f"A memory holds at most {_LONGEST} characters, and this has {len(text)}.",
            "Shorten it, or split it into several.",
        )
    with memories.transaction():
        kept = memories.all()
        for memory in kept:
            if (fold(memory.text), memory.subject) == (fold(text), subject):
                return memory
        if len(kept) >= MOST:
            raise RequestError(
                f"The study memory is full, with {MOST} memories.",
                "Forget some that no longer hold, and try again.",
            )
        return memories.add(text, subject, now)


def recall(memories: Iterable[Memory], about: str | None, subject: str | None) -> list[Memory]:
    """Those with any of the terms, the most first. A subject's include those of no subject."""
    found = [each for each in memories if not (subject and each.subject) or each.subject == subject]
    if not (about and about.strip()):
        return found
    fit = {each: coverage(about, by=f"{each.subject or ''} {each.text}") for each in found}
    return sorted((each for each in found if fit[each]), key=lambda each: -fit[each])


def forget(memories: Memories, ids: Collection[int] | None) -> list[Memory]:
    """Delete these, or with None all of them. If one does not exist, none is deleted."""
    with memories.transaction():
        doomed = [each for each in memories.all() if ids is None or each.id in ids]
        if unknown := set(ids or ()) - {each.id for each in doomed}:
            raise RequestError(
                f"There is no memory {min(unknown)}, so nothing was forgotten.",
                "`recite memory` lists them with their ids.",
            )
        for memory in doomed:
            memories.delete(memory.id)
    return doomed
