"""The API's routes. They only translate between HTTP and the parts."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from recite.server.access import Access, NeedsTokenError
from recite.server.model_setup import ModelSetup
from recite.server.parts import Parts
from recite.study.coverage.builtin import CoverageCounter


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


async def _parts(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


async def _access(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


async def _setup(request: Request) -> ModelSetup:
    setup: ModelSetup = request.app.state.setup
    return setup


async def _counter(request: Request) -> CoverageCounter:
    counter: CoverageCounter = request.app.state.counter
    return counter


async def _needs_token(request: Request) -> None:
    if not request.app.state.access.has_token(request):
        raise NeedsTokenError("The window may not do this.", "Use the `recite` command.")


TheParts = Annotated[Parts, Depends(_parts)]
TheAccess = Annotated[Access, Depends(_access)]
TheSetup = Annotated[ModelSetup, Depends(_setup)]
TheCounter = Annotated[CoverageCounter, Depends(_counter)]

TOKEN_ONLY = Depends(_needs_token)
"""For a route that reads or writes a file of the caller's choosing, or commands the daemon.

A window shares its browser with extensions and other sites, so it is trusted less.
"""
