"""`eval`: running a file of cases through `ask`, or through the grader."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.cases import Case, read_ask_cases, read_grading_cases
from recite.clients.cli.output import (
    draw,
    progress_bars,
    report,
    say,
    table,
    text,
    warn,
)
from recite.clients.cli.progress import with_progress
from recite.core.errors import RequestError
from recite.core.schemas.answers import GRADE
from recite.core.schemas.route import Received, Route, Sent
from recite.core.schemas.search import ASK
from recite.core.schemas.status import SYNC, Activity
from recite.core.verdict import Finding, Verdict

eval_ = typer.Typer(no_args_is_help=True, help="Run a file of cases through Recite.")


@dataclass(frozen=True)
class Metrics:
    """How far the verdicts agree with the labels."""

    count: int
    macro_f1: float
    wrong_accepted: float | None
    right_accepted: float | None
    right_rejected: float | None
    unsure: float | None
    confusion: dict[str, Counter[str]]


@eval_.command()
def ask(file: Annotated[Path, typer.Argument(help="JSON Lines of {id, question}.")]) -> None:
    """Put each question in a file to `ask`."""
    replies = _run(ASK, read_ask_cases(file))
    report({"results": _results(replies, "covered", "answer", "citations")})
    for case, reply, _ in replies:
        say(f"{case.id}: {reply.answer}", "" if reply.covered else "dim")
    say(f"Answered {sum(reply.covered for _, reply, _ in replies)} of {len(replies)}.", "bold")
    _show_times([ms for *_, ms in replies])


@eval_.command()
def grading(
    file: Annotated[
        Path,
        typer.Argument(help="JSON Lines of {id, question, reference, source?, answer, label?}."),
    ],
) -> None:
    """Grade each answer in a file, recording nothing, and compare with any labels."""
    replies = _run(GRADE, read_grading_cases(file))
    results = _results(replies, "verdict", "p_correct")
    if labelled := [(case.label, finding) for case, finding, _ in replies if case.label]:
        measured = metrics(labelled)
        report({"results": results, "metrics": measured})
        _show_metrics(measured)
    else:
        report({"results": results})
        for case, finding, _ in replies:
            say(f"{case.id}: {finding.verdict} ({finding.p_correct:.2f})")
    _show_times([ms for *_, ms in replies])


def metrics(labelled: Sequence[tuple[str, Finding]]) -> Metrics:
    """Compare findings with their labels. The label `correct` means right, and any other wrong."""
    right = [result for label, result in labelled if label == "correct"]
    wrong = [result for label, result in labelled if label != "correct"]
    found, false_alarms = (sum(r.p_correct >= 0.5 for r in each) for each in (right, wrong))
    errors = len(right) - found + false_alarms
    f1 = [2 * n / (2 * n + errors) for n in (found, len(wrong) - false_alarms) if n or errors]
    confusion: dict[str, Counter[str]] = {}
    for label, result in labelled:
        confusion.setdefault(label, Counter())[result.verdict] += 1
    return Metrics(
        count=len(labelled),
        macro_f1=statistics.mean(f1),
        wrong_accepted=_share(wrong, "correct"),
        right_accepted=_share(right, "correct"),
        right_rejected=_share(right, "partial", "incorrect", "not_in_notes"),
        unsure=_share(right + wrong, "unsure"),
        confusion=confusion,
    )


def _share(results: Sequence[Finding], *verdicts: str) -> float | None:
    return sum(each.verdict in verdicts for each in results) / len(results) if results else None


def _run(
    route: Route[Sent, Received], cases: Sequence[Case[Sent]]
) -> list[tuple[Case[Sent], Received, float]]:
    """Each case with its reply, and the milliseconds that it took."""
    client = launch.connect()
    for problem in (each.problem for each in with_progress(client, SYNC).models if each.problem):
        warn(problem)
    replies = []
    with progress_bars() as show:
        for done, case in enumerate(cases):
            show(Activity("Evaluating", done, len(cases)))
            started = time.perf_counter()
            try:
                reply = client.call(route, case.request, timeout=None)
            except RequestError as error:
                raise RequestError(f"Case {case.id}: {error.cause}", error.remedy) from None
            replies.append((case, reply, round((time.perf_counter() - started) * 1000, 1)))
    return replies


def _results(replies: Sequence[tuple[Case[Sent], object, float]], *fields: str) -> list[object]:
    return [
        {"id": case.id, **{name: getattr(reply, name) for name in fields}, "ms": ms}
        for case, reply, ms in replies
    ]


def _show_metrics(measured: Metrics) -> None:
    confusion = table(["label"], Verdict)
    for label, tally in sorted(measured.confusion.items()):
        confusion.add_row(text(label), *(str(tally[verdict]) for verdict in Verdict))
    draw(confusion)
    for name in ("wrong_accepted", "right_rejected", "unsure"):
        if (share := getattr(measured, name)) is not None:
            say(f"{name.replace('_', ' ')}: {share:.1%}")
    say(f"macro-F1 at p_correct of 0.5: {measured.macro_f1:.3f}")


def _show_times(times: list[float]) -> None:
    if times:
        say(f"time: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")
