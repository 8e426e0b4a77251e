"""Mastery and overviews."""

import typer

app = typer.Typer()
