"""The API's routes. They only translate between HTTP and the parts that they ask for."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from recite.core.note import Folder
from recite.server.access import Access, NeedsTokenError
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer

Services = Mapping[object, object]
"""The parts that routes can ask for, by their types."""
Clock = Callable[[], datetime]
Folders = Callable[[], list[Folder]]

if TYPE_CHECKING:
    T = TypeVar("T")
    Given = Annotated[T, ...]
else:

    class Given:
        """Marks a parameter, as in `quiz: Given[Quiz]`, to be the daemon's part of that type."""

        def __class_getitem__(cls, kind):
            async def look_up(request: Request):
                return request.app.state.services[kind]

            return Annotated[kind, Depends(look_up)]


class Body(BaseModel):
    """The body of a request, in which an unknown field is refused."""

    model_config = ConfigDict(extra="forbid")


async def _needs_token(request: Request, access: Given[Access]) -> None:
    if not access.has_token(request):
        raise NeedsTokenError("The window may not do this.", "Use the `recite` command.")


def _read_saves(indexer: Given[Indexer]) -> None:
    indexer.read_changes(PATIENCE_SECONDS)


TOKEN_ONLY = Depends(_needs_token)
"""For a route that reads or writes a file of the caller's choosing, or commands the daemon.

A window shares its browser with extensions and other sites, so it is trusted less.
"""

CURRENT_NOTES = Depends(_read_saves)
"""For a route whose reply should take in a note that has just been saved."""
