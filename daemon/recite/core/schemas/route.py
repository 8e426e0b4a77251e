"""A route of the API as a client sees it, and what every request and failure share."""

from copy import copy
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, Self, TypeVar, get_args
from urllib.parse import urlencode

Sent = TypeVar("Sent")
Received = TypeVar("Received")


class Route(Generic[Sent, Received]):
    """A method and a path, with the types of the body and the reply.

    It is declared as `Route[Body, Reply](...)`, with None for no body, or a reply that is not read.
    """

    __orig_class__: object  # where Python leaves the `Route[Body, Reply]` that made it

    def __init__(self, method: Literal["GET", "POST"], path: str) -> None:
        self.method = method
        self.path = path

    @property
    def reply_type(self) -> type[Received]:
        kind: type[Received] = get_args(self.__orig_class__)[1]
        return kind

    def at(self, *ids: int, **query: str | int | None) -> Self:
        """With an id in each `{}` of its path, and a query of the values that are not None."""
        route = copy(self)
        route.path = self.path.format(*ids)
        if given := {name: value for name, value in query.items() if value is not None}:
            route.path += f"?{urlencode(given, errors='replace')}"
        return route


class RequestBody:
    """A dataclass that the daemon validates, by the limits in its fields' `metadata`."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


@dataclass(frozen=True)
class Failure:
    """What went wrong, and what to do about it."""

    cause: str
    remedy: str
