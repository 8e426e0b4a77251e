"""A note as the window shows it: its text, figures and pages."""

from fastapi import APIRouter

router = APIRouter()
