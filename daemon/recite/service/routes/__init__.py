"""The API's routes. They only translate between HTTP and the parts."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from recite.service.access import Access, NeedsTokenError
from recite.service.parts import Parts
from recite.service.pulling import Puller


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


async def _parts(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


async def _access(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


async def _puller(request: Request) -> Puller:
    puller: Puller = request.app.state.puller
    return puller


async def _needs_token(request: Request) -> None:
    if not request.app.state.access.has_token(request):
        raise NeedsTokenError("The window may not do this.", "Use the `recite` command.")


TheParts = Annotated[Parts, Depends(_parts)]
TheAccess = Annotated[Access, Depends(_access)]
ThePuller = Annotated[Puller, Depends(_puller)]

TOKEN_ONLY = Depends(_needs_token)
"""For a route that reads or writes a file of the caller's choosing, or commands the daemon.

A window shares its browser with extensions and other sites, so it is trusted less.
"""
