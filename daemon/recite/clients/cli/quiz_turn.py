"""One turn of a quiz in the terminal: showing the question, reading the answer, and the verdict."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.table import Column, Table

from recite.clients.api import Client
from recite.clients.cli.code_blocks import HOW_TO_END, read_lines, say_with_code
from recite.clients.cli.output import (
    indented,
    place,
    place_in_note,
    say,
    text,
)
from recite.core.schemas.answers import (
    ANSWER,
    MARK,
    RETRY,
    REVEAL,
    SOURCE,
    AnswerOutcome,
    Attempt,
    FirstAnswer,
    FollowUp,
    OwnMark,
    PointResult,
    TypedAnswer,
)
from recite.core.schemas.quiz import Prompt

VERDICTS = {
    "correct": ("Correct.", "bold green"),
    "partial": ("Partly right.", "bold yellow"),
    "incorrect": ("Not right.", "bold red"),
    "not_in_notes": ("Not in your notes.", "bold yellow"),
    "unsure": ("You decide.", "bold yellow"),
    "blank": ("No answer.", "bold red"),
}
_POINT_VERDICTS = {
    "recalled": ("✓ Recalled", "green"),
    "missed": ("○ Missing", "yellow"),
    "contradicted": ("✗ Contradicted", "red"),
    "unsure": ("? To check", "dim"),
}
_CORRECTED = "False: "
_HOW_TO_ANSWER = {
    "list": "Type every item, with commas between them.",
    "code_output": f"Type the output, from its first line that is not blank. {HOW_TO_END}",
    "code_challenge": f"Type the code. {HOW_TO_END}",
}


@dataclass(frozen=True)
class QuizTurn:
    """One question being asked, to be graded or else revealed. Either gives the answer's id."""

    client: Client
    prompt: Prompt
    ticket: str
    asks_confidence: bool
    practice: bool

    def grade(self) -> int:
        show_how_to_answer(self.prompt)
        outcome = self._outcome_of(self._send_first_try)
        if not outcome.second_try:
            show_outcome(self.client, self.prompt.id, outcome)
            if outcome.verdict == "unsure":
                self._mark(outcome)
            return outcome.answer_id
        say(*VERDICTS[outcome.verdict])
        is_part = outcome.verdict == "partial"
        again = "Try again, with the whole answer." if is_part else "Try again."
        say(" ".join(filter(None, (outcome.feedback, again, outcome.hint))))
        second = self._outcome_of(self._send_second_try)
        show_outcome(self.client, self.prompt.id, second)
        if not self.practice:
            overrule = f"recite mark {self.prompt.id} right --answer {outcome.answer_id}"
            say(f"Only the first try counts. If it was right: `{overrule}`.", "dim")
        return outcome.answer_id

    def reveal(self) -> int:
        self._past_hints(lambda: read("Press Enter to see the answer. "))
        attempt = Attempt(self.ticket, self._confidence(), self.practice)
        outcome = self.client.call(REVEAL.at(self.prompt.id), attempt)
        say_with_code(outcome.feedback, "bold")
        show_points(outcome.points)
        show_lines(self.client, self.prompt.id)
        self._mark(outcome)
        return outcome.answer_id

    def _outcome_of(self, send: Callable[[str | None], AnswerOutcome | FollowUp]) -> AnswerOutcome:
        """Read an answer and send it, going back for the correction that a bare "false" lacks."""
        reply = send(self._past_hints(lambda: read_answer(self.prompt, "> ")))
        while isinstance(reply, FollowUp):
            say(reply.follow_up)
            correction = self._past_hints(lambda: read(f"> {_CORRECTED}"))
            reply = send(correction and _CORRECTED + correction)
        return reply

    def _send_first_try(self, typed: str | None) -> AnswerOutcome | FollowUp:
        answer = FirstAnswer(
            ticket=self.ticket,
            text=typed,
            confident=self._confidence() if typed else None,
            practice=self.practice,
            may_retry=True,
        )
        return self.client.call(ANSWER.at(self.prompt.id), answer)

    def _send_second_try(self, typed: str | None) -> AnswerOutcome | FollowUp:
        answer = TypedAnswer(ticket=self.ticket, text=typed)
        return self.client.call(RETRY.at(self.prompt.id), answer)

    def _confidence(self) -> bool | None:
        return read_confidence() if self.asks_confidence else None

    def _mark(self, outcome: AnswerOutcome) -> None:
        mark = OwnMark(read_mark(), answer_id=outcome.answer_id)
        if advice := self.client.call(MARK.at(self.prompt.id), mark).reread:
            say(advice, "yellow")

    def _past_hints(self, ask: Callable[[], str]) -> str | None:
        while (typed := ask()) == "?":
            say(self.prompt.hint or "There is no hint for this one.", "dim")
        return typed or None


def read(cue: str) -> str:
    typed = input(cue).strip()
    if typed == ":q":
        raise EOFError
    return typed


def read_answer(prompt: Prompt, cue: str) -> str:
    return read_lines(cue) if prompt.type.is_code else read(cue)


def read_confidence() -> bool:
    return _read_yes_or_no("How sure are you? [y = sure, n = not sure] ")


def read_mark() -> bool:
    return _read_yes_or_no("Were you right? [y/n] ")


def show_prompt(prompt: Prompt, number: int) -> None:
    say(f"\n{' › '.join(prompt.caption)}", "dim")
    say_with_code(f"{number}. {prompt.question}", "bold")
    for label, choice in prompt.choices.items():
        say(f"   {label}) {choice}")
    if prompt.instruction:
        say(prompt.instruction, "dim")


def show_how_to_answer(prompt: Prompt) -> None:
    if how := _HOW_TO_ANSWER.get(prompt.type):
        say(how, "dim")


def show_outcome(client: Client, question_id: int, outcome: AnswerOutcome) -> None:
    say(*VERDICTS[outcome.verdict])
    say_with_code(outcome.feedback)
    show_points(outcome.points)
    show_lines(client, question_id, context=3 if outcome.reread else 0)
    if outcome.reread:
        say(outcome.reread, "yellow")


def show_points(points: list[PointResult]) -> None:
    """A single point is the key, which the feedback has given."""
    if len(points) < 2:
        return
    columns = Column(no_wrap=True), Column(overflow="fold"), Column(no_wrap=True)
    table = Table.grid(*columns, padding=(0, 2))
    for point in points:
        where = text(place_in_note(point.citation), "cyan")
        table.add_row(text(*_POINT_VERDICTS[point.verdict]), text(point.text), where)
    indented(table)


def show_lines(client: Client, question_id: int, context: int = 0) -> None:
    source = client.call(SOURCE.at(question_id, context=context))
    lines = Table.grid(Column(justify="right", style="dim"), padding=(0, 2))
    for line in source.lines:
        shown = (
            text(line.before, "dim") + text(line.cited, "not dim bold") + text(line.after, "dim")
        )
        lines.add_row(str(line.number or ""), shown)
    say(f"  {place(source.citation)}", "cyan")
    indented(lines)


def _read_yes_or_no(cue: str) -> bool:
    while (reply := read(cue).lower()) not in {"y", "yes", "n", "no"}:
        pass
    return reply.startswith("y")
