"""The window: plain pages that call the API. Every asset is in this package."""

from enum import StrEnum
from pathlib import Path
from string import Template

STATIC = Path(__file__).parent / "static"
_PAGES = Path(__file__).parent / "pages"


class Page(StrEnum):
    HOME = "home"
    QUIZ = "quiz"
    ASK = "ask"
    DIGEST = "digest"

    @property
    def path(self) -> str:
        return "/" if self is Page.HOME else f"/{self}"

    def html(self) -> str:
        """No text of the student's is ever put in here: scripts add that, as text nodes."""
        layout, body = ((_PAGES / f"{name}.html").read_text("utf-8") for name in ("layout", self))
        return Template(layout).substitute(page=self, title=self.title(), body=body)
