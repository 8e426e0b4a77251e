"""Tools that add to the bank of questions, and take it elsewhere."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from recite.clients import launch
from recite.clients.mcp import daemon
from recite.clients.mcp.rejections import mend_for
from recite.clients.mcp.shapes import SubjectName, TopicName
from recite.core.errors import RequestError
from recite.core.question import Difficulty, QuestionType
from recite.core.schemas.bank import SUBMIT, Submission
from recite.core.schemas.codec import from_json
from recite.core.schemas.jobs import JOB, START_JOB, JobRequest, WritingJob
from recite.core.schemas.sharing import EXPORT_TO_ANKI, AnkiRequest, ExportedDeck
from recite.system.paths import Home

_LONGEST_FILE_NAME = 50


@dataclass(frozen=True)
class Job(WritingJob):
    """How far the writing of questions has got."""

    job_id: str


class AgentSubmission(BaseModel):
    """A question, with the quote that proves its answer."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    question: str
    """It must stand alone. Write ____ for a gap, or start with "True or false:"."""
    answer: str = ""
    """Short, and in the quote's words. For a false statement, "False: " and the correction.
    Only a code question can do without it."""
    quote: str
    """The sentence, bullet or row that proves the answer, copied from the note."""
    path: str | None = None
    """The note's `path`, as a citation gives it. It narrows the search for the quote."""
    choices: list[str] = Field(default_factory=list)
    """For multiple choice, 3 or 4 with the answer among them."""
    solution: str = ""
    """Python, for a code question. With no `tests`, `answer` is what it prints. It is not run
    until the student has read and confirmed it, which you cannot do for them."""
    tests: list[str] = Field(default_factory=list)
    """`assert` statements that `solution` passes. They make a challenge, which has no `answer`."""


@dataclass(frozen=True)
class AgentFate:
    """Whether a question was accepted, and if not, why."""

    accepted: bool
    id: int | None
    """The question that it became or, for a duplicate, the one that it repeats."""
    reason: str | None
    """A fixed code, such as `quote_not_found` or `wrong_answer_key`."""
    mend: str | None
    """What to change before submitting it again."""
    detail: str | None = None
    """Why it was refused, in plain words."""


@dataclass(frozen=True)
class Fates:
    """What became of each question."""

    results: list[AgentFate]
    """In the order of the questions."""


def generate(
    count: Annotated[int, Field(ge=1, le=200)] = 10,
    subject: SubjectName = None,
    topic: TopicName = None,
    type: QuestionType | None = None,  # noqa: A002 - as the command line calls it
    difficulty: Difficulty | None = None,
) -> Job:
    """Have Recite write up to `count` more questions in the background. It returns a `job_id` for
    `job_status`. With a language model, that can take minutes. A large batch on a paid server is
    refused, since only the student can accept its cost."""
    client = launch.connect()
    job = client.call(START_JOB, JobRequest(count, subject, topic, type, difficulty), timeout=None)
    # Each daemon numbers its jobs from 1, so the port tells this one's from its successor's.
    return Job(**vars(job), job_id=f"{client.port}-{job.id}")


def job_status(job_id: Annotated[str, Field(description="From `generate`.")]) -> Job:
    """How far a job has got. Leave a few seconds between calls until it is `done`."""
    client = launch.connect()
    if not (found := re.fullmatch(rf"{client.port}-([0-9]{{1,9}})", job_id)):
        raise RequestError(
            f"There is no job {job_id}. Jobs end when Recite stops, and their questions are kept.",
            "Call `generate` again if more are wanted.",
        )
    return Job(**vars(client.call(JOB.at(int(found[1])))), job_id=job_id)


def submit_questions(
    questions: Annotated[list[AgentSubmission], Field(min_length=1, max_length=20)],
) -> Fates:
    """Add questions that you wrote. Each is checked against its quote, and enters the bank only
    if the notes prove its answer. A rejection has a `reason`, its `detail` and what to `mend`:
    mend those, and submit only those again. Only the student can overrule a rejection."""
    return Fates(results=[_submit(each) for each in questions])


def export_anki(subject: SubjectName = None) -> ExportedDeck:
    """Write the questions as an Anki deck, in Recite's own `exports` folder. It replaces the last
    export of that subject, and importing it again updates the cards."""
    # An agent never chooses the place, so it can overwrite nothing but an earlier export.
    name = "-".join(["recite", *re.findall(r"\w+", (subject or "").casefold())])
    file = Home.locate().data / "exports" / f"{name[:_LONGEST_FILE_NAME]}.apkg"
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return daemon.call(EXPORT_TO_ANKI, AnkiRequest(file, subject))


def _submit(given: AgentSubmission) -> AgentFate:
    try:
        fate = daemon.call(SUBMIT.at(source="agent"), from_json(Submission, given.model_dump()))
    except RequestError as error:  # which must not hide what became of the others
        return AgentFate(accepted=False, id=None, reason="not_checked", mend=str(error))
    mend = fate.reason and mend_for(fate.reason)
    return AgentFate(fate.accepted, fate.id, fate.reason, mend, fate.why)
