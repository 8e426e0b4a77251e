"""The commands that list, submit and change questions, and `ledger`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.cases import read_submissions
from recite.clients.cli.code_blocks import say_with_code
from recite.clients.cli.output import (
    draw,
    place,
    progress_bars,
    report,
    say,
    table,
    text,
    wants_json,
    warn,
)
from recite.clients.cli.quiz import QuestionId
from recite.core.errors import RequestError
from recite.core.schemas.bank import (
    CHANGE_STATE,
    EDIT,
    LEDGER,
    QUESTION,
    QUESTIONS,
    SUBMIT,
    TALLIES,
    Fate,
    ListedQuestion,
    QuestionEdit,
    SourceTally,
    StateChange,
)
from recite.core.schemas.codec import to_json
from recite.core.schemas.status import Activity

Anyway = Annotated[
    bool, typer.Option("--anyway", help="Overrule the gate. The quote must still be found.")
]


def questions() -> None:
    """List the whole bank, answers included."""
    listed = report(launch.connect().call(QUESTIONS))
    for each in listed:
        say_with_code(f"{each.id}. {each.question}", "bold")
        if each.choices:
            say(f"   {' / '.join(each.choices)}", "dim")
        say(textwrap.indent(each.answer, "   "))
        _show_change(each)
        details = place(each.citation), each.source, each.state
        say(f"   {' · '.join(details)} · reviews: {each.reviews}", "dim")
    if not listed:
        say("There are no questions yet. `recite generate` writes some.")


def submit(
    file: Annotated[
        Path,
        typer.Argument(
            help="JSON Lines of {question, answer, quote, path?, choices?, solution?, tests?}."
        ),
    ],
    anyway: Anyway = False,
) -> None:
    """Put your own questions through the gate, and bank those that pass."""
    rows, fates = read_submissions(file), []
    client = launch.connect()
    with progress_bars() as show:
        for done, row in enumerate(rows):
            show(Activity("Checking questions", done, len(rows)))
            fates.append(client.call(SUBMIT.at(anyway=anyway), row, timeout=None))
    report([_in_brief(fate) for fate in fates])
    for row, fate in zip(rows, fates, strict=True):
        say(row.question, "bold")
        added = f"Added as question {fate.id}{', your own' * fate.is_own}."
        say(f"   {added if fate.accepted else why_rejected(fate)}")
    say(f"{sum(fate.accepted for fate in fates)} of {len(fates)} accepted.", "bold")
    if not anyway and (count := sum(fate.can_add_anyway for fate in fates)):
        say(f"If you are sure of them, --anyway adds {count} more as your own.")


def edit(
    question_id: QuestionId,
    question: Annotated[str | None, typer.Option(help="The new wording.")] = None,
    answer: Annotated[str | None, typer.Option(help="The new key.")] = None,
    quote: Annotated[str | None, typer.Option(help="Other text of your notes to cite.")] = None,
    choice: Annotated[
        list[str] | None, typer.Option(help="Once for each choice, the key among them.")
    ] = None,
    anyway: Anyway = False,
) -> None:
    """Change a question, and keep its history. A stale one moves onto its note's new text."""
    change = QuestionEdit(question, answer, quote, tuple(choice) if choice else None)
    if not anyway and change == QuestionEdit():
        raise typer.BadParameter("Give --question, --answer, --quote or --choice.")
    client = launch.connect()
    if quote is None:
        _show_change(client.call(QUESTION.at(question_id)))
    fate = client.call(EDIT.at(question_id, anyway=anyway), change, timeout=None)
    if not fate.accepted:
        offer = " If you are sure, --anyway saves it as your own." * fate.can_add_anyway
        why = why_rejected(fate) + ("" if anyway else offer)
        raise RequestError(f"Question {question_id} is unchanged.", why)
    report(_in_brief(fate) | {"detail": None})
    say(f"Question {question_id} has been changed{', and is your own' * fate.is_own}.")


def suspend(question_id: QuestionId) -> None:
    """Stop asking a question until you resume it."""
    _move(question_id, StateChange("suspend"))


def resume(question_id: QuestionId) -> None:
    """Ask a suspended or discarded question again."""
    _move(question_id, StateChange("resume"))


def discard(question_id: QuestionId) -> None:
    """Throw a question out. No writer brings it back, but you can write another in its place."""
    _move(question_id, StateChange("discard"))


def ledger(
    export: Annotated[
        Path | None, typer.Option(help="Write every draft as JSON Lines to a new file, or -.")
    ] = None,
) -> None:
    """Show how many questions the gate rejected, by source and reason."""
    to_the_screen = export == Path("-")
    if to_the_screen and wants_json.get():
        raise typer.BadParameter("Give either --export - or --json.")
    client = launch.connect()
    if export:
        lines = [f"{to_json(entry)}\n" for entry in client.call(LEDGER)]
        if to_the_screen:
            print(*lines, sep="", end="")
            return
        _write_new(export, lines)
        warn(f"Wrote {len(lines)} entries to {export}.", "")
    _show_tallies(report(client.call(TALLIES)))


def _write_new(file: Path, lines: list[str]) -> None:
    try:
        with file.open("x", encoding="utf-8", newline="") as stream:
            stream.writelines(lines)
    except FileExistsError:
        raise RequestError(f"{file} exists already.", "Choose another name.") from None


def _move(question_id: int, change: StateChange) -> None:
    moved = report(launch.connect().call(CHANGE_STATE.at(question_id), change))
    say(f"Question {question_id} is {moved.state}.")


def why_rejected(fate: Fate) -> str:
    return f"{fate.reason}: {fate.why}"


def _in_brief(fate: Fate) -> dict[str, object]:
    brief: dict[str, object] = {"accepted": fate.accepted, "id": fate.id, "reason": fate.reason}
    return brief | {"detail": fate.detail} if fate.detail else brief


def _show_change(question: ListedQuestion) -> None:
    if change := question.change:
        for label, said in ("Was", change.old), ("Now", change.new):
            say(f"   {label}: " + said.replace("\n", " / "))


def _show_tallies(tallies: list[SourceTally]) -> None:
    if not tallies:
        say("Nothing has come to the gate yet. `recite generate` writes some questions.")
        return
    shown = table(["Source", "Fate"], ["Count", "Share"])
    for tally in tallies:
        fates = {"accepted": tally.accepted} | tally.rejected
        for row, (fate, count) in enumerate(fates.items()):
            source = "" if row else tally.source
            shown.add_row(text(source), fate, str(count), f"{count / tally.candidates:.0%}")
    draw(shown)
