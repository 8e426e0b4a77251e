"""Links that sign a browser in, once."""

from dataclasses import dataclass

from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class LinkRequest(RequestBody):
    """The page that a sign-in link is to lead to."""

    page: str


@dataclass(frozen=True)
class SignInLink:
    """An address that works once."""

    url: str


LINK = Route[LinkRequest, SignInLink]("POST", "/links")
