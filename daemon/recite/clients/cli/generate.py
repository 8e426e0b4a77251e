"""`generate`: writing questions now."""

import time
from dataclasses import replace
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.output import err, progress_bars, report, say, warn
from recite.clients.cli.plain_output import agrees, is_attended
from recite.clients.cli.progress import cancelled_by
from recite.core.errors import ReciteError
from recite.core.question import Difficulty, QuestionType
from recite.core.schemas.jobs import CANCEL_JOB, ESTIMATE, JOB, START_JOB, JobRequest, WritingJob
from recite.core.schemas.status import Activity

_POLL_SECONDS = 0.1
_SECONDS_BETWEEN_LINES = 30


def generate(
    count: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many at most.")] = 20,
    subject: Annotated[str | None, typer.Option(help="Only from this subject.")] = None,
    topic: Annotated[str | None, typer.Option(help="Only this topic, heading or note.")] = None,
    of_type: Annotated[
        QuestionType | None, typer.Option("--type", case_sensitive=False, help="Only of this type.")
    ] = None,
    difficulty: Annotated[
        Difficulty | None,
        typer.Option(
            case_sensitive=False,
            help="easy: recognise; medium: recall a term or number; hard: explain, list or define.",
        ),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before a large batch on a paid server.")
    ] = False,
) -> None:
    """Write more questions now."""
    client, order = launch.connect(), JobRequest(count, subject, topic, of_type, difficulty)
    job = _run(client, replace(order, confirmed=_confirm(client, order, yes=yes)))
    if job.failure:
        kept = f" The {job.accepted} already written are kept." if job.accepted else ""
        raise ReciteError(job.failure.cause + kept, job.failure.remedy)
    if job.warning:
        warn(f"The built-in writer was used. {job.warning}")
    report({"accepted": job.accepted, "rejected": job.rejected})
    say(f"Questions added: {job.accepted}")
    for reason, count in job.rejected.items():
        say(f"  rejected, {reason.replace('_', ' ')}: {count}", "dim")
    if job.accepted < count:
        say(_why_fewer(job.gave_up, is_filtered=any((subject, topic, of_type, difficulty))))


def _confirm(client: Client, order: JobRequest, *, yes: bool) -> bool:
    """Whether the student has agreed to an estimate. If they must and do not, it ends here."""
    estimate = client.call(ESTIMATE, order)
    if not (estimate and estimate.must_confirm):
        return yes
    warn(estimate.summary)
    if yes:
        return True
    if not is_attended():
        raise ReciteError(
            "Nothing was written: there is no terminal in which to ask whether to go ahead.",
            "Run it again with --yes to accept the estimate.",
        )
    if not agrees("Go ahead?"):
        raise ReciteError("Nothing was written, and nothing spent.", "A lower --count costs less.")
    return True


def _run(client: Client, order: JobRequest) -> WritingJob:
    job, said_at = client.call(START_JOB, order, timeout=None), time.monotonic()
    with cancelled_by(client, CANCEL_JOB.at(job.id)), progress_bars() as show:
        while not job.done:
            show(Activity("Writing questions", job.accepted, job.wanted), remark=how_far(job))
            if not err.is_terminal and time.monotonic() - said_at > _SECONDS_BETWEEN_LINES:
                warn(f"Writing questions: {how_far(job)}", "dim")  # a log cannot show a bar
                said_at = time.monotonic()
            time.sleep(_POLL_SECONDS)
            job = client.call(JOB.at(job.id))
    return job


def how_far(job: WritingJob) -> str:
    done, seconds = f"{job.accepted} of {job.wanted}", job.seconds_left
    if seconds is None:
        return done
    if seconds < 60:
        return f"{done}, about {max(5, 5 * round(seconds / 5))} s left"
    if seconds < 2 * 3600:
        return f"{done}, about {seconds / 60:.0f} min left"
    return f"{done}, about {seconds / 3600:.0f} h left"


def _why_fewer(gave_up: bool, *, is_filtered: bool) -> str:
    if gave_up:
        return "Too few of the model's questions passed. Run it again, or try a larger model."
    if is_filtered:
        return "No more facts fit those options. Each fact gets one question, of one type."
    return "The writer has been through every passage. New notes will bring new questions."
