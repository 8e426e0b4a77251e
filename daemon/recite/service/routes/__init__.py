"""The API's routes. They only translate between HTTP and the parts."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from recite.service.access import Access
from recite.service.parts import Parts


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


async def _parts(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


async def _access(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


TheParts = Annotated[Parts, Depends(_parts)]
TheAccess = Annotated[Access, Depends(_access)]
