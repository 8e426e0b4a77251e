"""`digest`: today's plan, recent mistakes and changed notes."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import typer

from recite.clients import launch
from recite.clients.cli.output import (
    AsJson,
    indented,
    place,
    report,
    say,
    show_citation,
    text,
    warn,
)
from recite.core.schemas.digest import DIGEST, Change, Digest, Restated, UnseenNote
from recite.core.schemas.quiz import Miss
from recite.core.schemas.recall import Suggestion
from recite.core.schemas.topics import Mastery

app = typer.Typer()

_Item = TypeVar("_Item")

_MOST_CHANGES_SHOWN = 20


@app.command()
def digest(as_json: AsJson = False) -> None:
    """Show today's plan, your recent mistakes, and what has changed in your notes."""
    report(launch.connect().call(DIGEST), as_json, _show_digest)


def _show_digest(digest: Digest) -> None:
    changed = digest.changed
    say(f"{digest.date}: {digest.summary}", "bold")
    _section("You were sure, and wrong", digest.confident_mistakes, _show_miss)
    _section("Today's plan", [digest], lambda each: indented(text(each.plan)))
    _section("Exams", digest.exams, lambda exam: indented(text(exam.text)))
    _section(f"Missed {digest.missed_when}", digest.missed, _show_miss)
    _section("Your notes now say otherwise", digest.restated, _show_restated)
    _section("Recall from memory", [digest.recall] if digest.recall else [], _show_recall)
    _section("Weakest topics", digest.weakest, _show_topic)
    _section("Notes not yet seen", digest.uncovered, _show_note, digest.uncovered_count)
    _section("Notes that changed", changed[:_MOST_CHANGES_SHOWN], _show_change, len(changed))
    if digest.file:
        say(f"\nKept in {digest.file}", "dim")
    else:
        warn(
            "Its file could not be written. Check that the disk has room and the home is writable."
        )


def _section(
    title: str, items: Sequence[_Item], show: Callable[[_Item], None], total: int = 0
) -> None:
    if items:
        say(f"\n{title}", "bold")
    for item in items:
        show(item)
    if total > len(items):
        say(f"  and {total - len(items)} more", "dim")


def _show_miss(miss: Miss) -> None:
    say(miss.question)
    said = f"You said: {miss.your_answer}" if miss.your_answer else "You did not know."
    indented(text(said, "dim"))
    indented(text(f"Answer: {miss.answer}"))
    show_citation(miss.citation)


def _show_restated(fact: Restated) -> None:
    say(f"  {place(fact.citation)}", "cyan")
    indented(text(f"Was: {fact.old}", "dim"))
    indented(text(f"Now: {fact.new}"))


def _show_recall(section: Suggestion) -> None:
    say(f"  {section.title}, in {section.note} ({section.points} points)")


def _show_topic(row: Mastery) -> None:
    counts = f"{row.tested} of {row.questions} tested, {row.missed} missed"
    say(f"  {row.recall:4.0%} remembered  {row.subject} › {row.topic} ({counts})")


def _show_note(note: UnseenNote) -> None:
    waiting = f"{note.questions} waiting" if note.questions else "no questions yet"
    say(f"  {note.folder}/{note.path} ({waiting})")


def _show_change(change: Change) -> None:
    say(f"  {change.kind:<8} {change.folder}/{change.path}")
