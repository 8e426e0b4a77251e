"""Mastery and overviews."""

import typer

from recite.cli import digest

app = typer.Typer()
app.add_typer(digest.app)
