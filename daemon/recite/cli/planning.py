"""Exams and the scope of study."""

import typer

app = typer.Typer()
