"""Mock tests."""

from fastapi import APIRouter

router = APIRouter()
