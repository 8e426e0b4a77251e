"""Exams, the calendar and the forecast."""

from fastapi import APIRouter

router = APIRouter()
