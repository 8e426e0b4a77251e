"""What `recite doctor` finds."""

from dataclasses import dataclass
from typing import Literal, Self

from recite.core.errors import ReciteError


@dataclass(frozen=True)
class Check:
    """The result of one check, with the remedy if something is wrong."""

    name: str
    state: Literal["ok", "warning", "failed"]
    """A warning is something that Recite works without."""
    detail: str
    remedy: str | None = None

    @classmethod
    def ok(cls, name: str, detail: str) -> Self:
        return cls(name, "ok", detail)

    @classmethod
    def warning(cls, name: str, cause: str, remedy: str) -> Self:
        return cls(name, "warning", cause, remedy)

    @classmethod
    def failed(cls, name: str, cause: str, remedy: str) -> Self:
        return cls(name, "failed", cause, remedy)

    @classmethod
    def of(cls, name: str, error: ReciteError) -> Self:
        return cls.failed(name, error.cause, error.remedy)
