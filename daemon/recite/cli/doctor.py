"""Checking that everything works."""

import typer

app = typer.Typer()
