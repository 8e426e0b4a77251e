"""`search`, `ask` and `gaps`: looking things up in the notes."""

from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say, show_citation, wants_json, warn
from recite.clients.cli.progress import with_progress
from recite.core.schemas.search import (
    ASK,
    ASK_IN_WORDS,
    GAPS,
    SEARCH,
    AskRequest,
    Inquiry,
    SearchRequest,
)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise typer.BadParameter("there is nothing to search for.")
    return text


Words = Annotated[str, typer.Argument(callback=_not_blank)]
Subject = Annotated[str | None, typer.Option(help="Look in this subject alone.")]


def search(
    text: Words,
    subject: Subject = None,
    limit: Annotated[int, typer.Option(min=1, max=100, help="How many results.")] = 10,
) -> None:
    """Find the lines of your notes that best match some words."""
    hits = report(launch.connect().call(SEARCH, SearchRequest(text, subject, limit)))
    for hit in hits:
        show_citation(hit.citation)
        say()
    if not hits:
        say("Nothing in your notes matches.")


def ask(text: Words, subject: Subject = None) -> None:
    """Answer a question from your notes alone."""
    # A reader gets the lines at once, and a language model's words when they come.
    client, lines_first = launch.connect(), not wants_json.get()
    reply = report(with_progress(client, ASK, AskRequest(text, subject, lines_only=lines_first)))
    if reply.caveat:
        warn(reply.caveat)
    if reply.read_as:
        say(f"Read as “{reply.read_as}”.", "dim")
    say(reply.answer, "bold")
    if reply.nearest:
        say()
        say("The nearest lines, which are not an answer:")
    for citation in reply.citations or reply.nearest:
        say()
        show_citation(citation)
    wants_words = lines_first and reply.covered
    if wants_words and (short := client.call(ASK_IN_WORDS, Inquiry(text, subject), timeout=None)):
        say()
        say(short.text, "bold")
        say(f"Put into words by {short.composed_by}, and checked against these lines.", "dim")


def gaps() -> None:
    """List the questions that your notes did not answer."""
    found = report(launch.connect().call(GAPS))
    for gap in found:
        say(f"{gap.at.date()}  {gap.question}")
    if not found:
        say("No gaps: no question that you asked is still unanswered.")
