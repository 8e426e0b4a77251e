"""Settings and the first run."""

from fastapi import APIRouter

router = APIRouter()
