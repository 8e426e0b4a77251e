"""`search`, `ask` and `gaps`: looking things up in the notes."""

from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import TAKES_TEXT, AsJson, report, say, show_citation, warn
from recite.clients.cli.progress import with_progress
from recite.core.schemas.search import (
    ASK,
    ASK_IN_WORDS,
    GAPS,
    SEARCH,
    AskReply,
    AskRequest,
    Gap,
    Inquiry,
    SearchHit,
    SearchRequest,
)

app = typer.Typer()


def _not_blank(text: str) -> str:
    if not text.strip():
        raise typer.BadParameter("there is nothing to search for.")
    return text


Words = Annotated[str, typer.Argument(callback=_not_blank)]
Subject = Annotated[str | None, typer.Option(help="Look in this subject alone.")]


@app.command(context_settings=TAKES_TEXT)
def search(
    text: Words,
    subject: Subject = None,
    limit: Annotated[int, typer.Option(min=1, max=100, help="How many results.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Find the lines of your notes that best match some words."""
    query = SearchRequest(text, subject, limit)
    report(launch.connect().call(SEARCH, query), as_json, _show_hits)


@app.command(context_settings=TAKES_TEXT)
def ask(text: Words, subject: Subject = None, as_json: AsJson = False) -> None:
    """Answer a question from your notes alone."""
    client = launch.connect()
    reply = with_progress(client, ASK, AskRequest(text, subject, lines_only=not as_json))
    if reply.caveat:
        warn(reply.caveat)
    report(reply, as_json, _show_answer)
    if (
        not as_json
        and reply.covered
        and (short := client.call(ASK_IN_WORDS, Inquiry(text, subject), timeout=None))
    ):
        say()
        say(short.text, "bold")
        say(f"Put into words by {short.composed_by}, and checked against these lines.", "dim")


@app.command()
def gaps(as_json: AsJson = False) -> None:
    """List the questions that your notes did not answer."""
    report(launch.connect().call(GAPS), as_json, _show_gaps)


def _show_hits(hits: list[SearchHit]) -> None:
    for hit in hits:
        show_citation(hit.citation)
        say()
    if not hits:
        say("Nothing in your notes matches.")


def _show_answer(reply: AskReply) -> None:
    if reply.read_as:
        say(f"Read as “{reply.read_as}”.", "dim")
    say(reply.answer, "bold")
    if reply.nearest:
        say()
        say("The nearest lines, which are not an answer:")
    for citation in reply.citations or reply.nearest:
        say()
        show_citation(citation)


def _show_gaps(found: list[Gap]) -> None:
    for gap in found:
        say(f"{gap.at.date()}  {gap.question}")
    if not found:
        say("No gaps: no question that you asked is still unanswered.")
