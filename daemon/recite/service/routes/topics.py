"""Mastery and overviews."""

from fastapi import APIRouter

router = APIRouter()
