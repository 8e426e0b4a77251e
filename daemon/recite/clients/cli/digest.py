"""`digest`: today's plan, recent mistakes and changed notes."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from recite.clients import launch
from recite.clients.cli.output import indented, place, report, say, show_citation, text, warn
from recite.core.schemas.digest import DIGEST, Digest
from recite.core.schemas.quiz import Miss

_Item = TypeVar("_Item")
_MOST_CHANGES_SHOWN = 20


def digest() -> None:
    """Show today's plan, your recent mistakes, and what has changed in your notes."""
    day = report(launch.connect().call(DIGEST))
    say(f"{day.date}: {day.summary}", "bold")
    for miss in _section("You were sure, and wrong", day.confident_mistakes):
        _show_miss(miss)
    for plan in _section("Today's plan", [day.plan]):
        indented(text(plan))
    for exam in _section("Exams", day.exams):
        indented(text(exam.text))
    for miss in _section(f"Missed {day.missed_when}", day.missed):
        _show_miss(miss)
    for fact in _section("Your notes now say otherwise", day.restated):
        say(f"  {place(fact.citation)}", "cyan")
        indented(text(f"Was: {fact.old}", "dim"))
        indented(text(f"Now: {fact.new}"))
    for section in _section("Recall from memory", [day.recall] if day.recall else []):
        say(f"  {section.title}, in {section.note} ({section.points} points)")
    for row in _section("Weakest topics", day.weakest):
        counts = f"{row.tested} of {row.questions} tested, {row.missed} missed"
        say(f"  {row.recall:4.0%} remembered  {row.subject} › {row.topic} ({counts})")
    _show_notes(day)
    if day.file:
        say(f"\nKept in {day.file}", "dim")
    else:
        warn(
            "Its file could not be written. Check that the disk has room and the home is writable."
        )


def _section(title: str, items: Sequence[_Item], total: int = 0) -> Iterator[_Item]:
    """The items, between their title and a count of those that are left out."""
    if items:
        say(f"\n{title}", "bold")
    yield from items
    if total > len(items):
        say(f"  and {total - len(items)} more", "dim")


def _show_notes(day: Digest) -> None:
    for note in _section("Notes not yet seen", day.uncovered, day.uncovered_count):
        waiting = f"{note.questions} waiting" if note.questions else "no questions yet"
        say(f"  {note.folder}/{note.path} ({waiting})")
    for each in _section("Notes that changed", day.changed[:_MOST_CHANGES_SHOWN], len(day.changed)):
        say(f"  {each.kind:<8} {each.folder}/{each.path}")


def _show_miss(miss: Miss) -> None:
    say(miss.question)
    said = f"You said: {miss.your_answer}" if miss.your_answer else "You did not know."
    indented(text(said, "dim"))
    indented(text(f"Answer: {miss.answer}"))
    show_citation(miss.citation)
