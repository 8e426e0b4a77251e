"""The notes, with how well questions cover them."""

from fastapi import APIRouter

router = APIRouter()
