"""Running a file of cases through `ask`, or through the grader."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from recite.clients import launch
from recite.clients.cli.cases import read_cases
from recite.clients.cli.output import AsJson, out, progress_bars, report, say, text, warn
from recite.clients.cli.waiting import with_progress
from recite.core.errors import RequestError
from recite.system.paths import Home

app = typer.Typer()
_eval = typer.Typer(no_args_is_help=True, help="Run a file of cases through Recite.")
app.add_typer(_eval, name="eval")

Row = dict[str, Any]

_VERDICTS = ("correct", "partial", "incorrect", "not_in_notes", "unsure")


@_eval.command()
def ask(
    file: Annotated[Path, typer.Argument(help="JSON Lines of {id, question}.")],
    as_json: AsJson = False,
) -> None:
    """Put each question in a file to `ask`."""
    cases = read_cases(file, "question")
    fields = "covered", "answer", "citations"
    results = _run("ask", cases, lambda case: {"text": case["question"]}, fields)
    report({"results": results}, as_json, _show_answers)


@_eval.command()
def grading(
    file: Annotated[
        Path,
        typer.Argument(help="JSON Lines of {id, question, reference, source?, answer, label?}."),
    ],
    as_json: AsJson = False,
) -> None:
    """Grade each answer in a file, recording nothing, and compare with any labels."""
    cases = read_cases(file, "question", "reference", "answer")
    names = "question", "reference", "source", "answer"
    results = _run("grade", cases, lambda c: {n: c.get(n) for n in names}, ("verdict", "p_correct"))
    labelled = [(str(c["label"]), r) for c, r in zip(cases, results, strict=True) if c.get("label")]
    measured = {"metrics": metrics(labelled)} if labelled else {}
    report({"results": results, **measured}, as_json, _show_grades)


def metrics(labelled: Sequence[tuple[str, Row]]) -> Row:
    """The label `correct` means right, and any other wrong."""
    right = [result for label, result in labelled if label == "correct"]
    wrong = [result for label, result in labelled if label != "correct"]
    found, false_alarms = (sum(r["p_correct"] >= 0.5 for r in each) for each in (right, wrong))
    errors = len(right) - found + false_alarms
    f1 = [2 * n / (2 * n + errors) for n in (found, len(wrong) - false_alarms) if n or errors]
    confusion: dict[str, Counter[str]] = {}
    for label, result in labelled:
        confusion.setdefault(label, Counter())[result["verdict"]] += 1
    return {
        "count": len(labelled),
        "macro_f1": statistics.mean(f1),
        "wrong_accepted": _share(wrong, "correct"),
        "right_accepted": _share(right, "correct"),
        "right_rejected": _share(right, "partial", "incorrect", "not_in_notes"),
        "unsure": _share(right + wrong, "unsure"),
        "confusion": confusion,
    }


def _share(results: Sequence[Row], *verdicts: str) -> float | None:
    return sum(each["verdict"] in verdicts for each in results) / len(results) if results else None


def _run(
    route: str, cases: Sequence[Row], request: Callable[[Row], Row], fields: Sequence[str]
) -> list[Row]:
    client = launch.connect(Home.locate())
    for problem in (m["problem"] for m in with_progress(client, "sync")["models"] if m["problem"]):
        warn(problem)
    results: list[Row] = []
    with progress_bars() as show:
        for case in cases:
            show([{"label": "Evaluating", "done": len(results), "total": len(cases)}])
            started = time.perf_counter()
            try:
                reply = client.post(route, request(case), timeout=None)
            except RequestError as error:
                raise RequestError(f"Case {case['id']}: {error.cause}", error.remedy) from None
            ms = round((time.perf_counter() - started) * 1000, 1)
            results.append({"id": case["id"], **{name: reply[name] for name in fields}, "ms": ms})
    return results


def _show_answers(evaluation: Row) -> None:
    results = evaluation["results"]
    for result in results:
        say(f"{result['id']}: {result['answer']}", "" if result["covered"] else "dim")
    say(f"Answered {sum(each['covered'] for each in results)} of {len(results)}.", "bold")
    _show_times(results)


def _show_grades(evaluation: Row) -> None:
    if measured := evaluation.get("metrics"):
        table = Table("label", *_VERDICTS, box=None)
        for label, tally in sorted(measured["confusion"].items()):
            table.add_row(text(label), *(str(tally[verdict]) for verdict in _VERDICTS))
        out.print(table)
        for name in ("wrong_accepted", "right_rejected", "unsure"):
            if measured[name] is not None:
                say(f"{name.replace('_', ' ')}: {measured[name]:.1%}")
        say(f"macro-F1 at p_correct of 0.5: {measured['macro_f1']:.3f}")
    else:
        for result in evaluation["results"]:
            say(f"{result['id']}: {result['verdict']} ({result['p_correct']:.2f})")
    _show_times(evaluation["results"])


def _show_times(results: Sequence[Row]) -> None:
    if times := [each["ms"] for each in results]:
        say(f"time: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")
