"""Blocking calls that never hold up the tray's exit."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from recite.core.threads import started

_T = TypeVar("_T")


async def in_thread(call: Callable[..., _T], *arguments: object) -> _T:
    """Like `asyncio.to_thread`, whose threads are waited for at exit, however stuck they are."""
    return await asyncio.wrap_future(started(partial(call, *arguments)))
