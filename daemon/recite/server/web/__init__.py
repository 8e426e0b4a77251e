"""The window: plain pages that call the API. Every asset is in this package."""

from dataclasses import dataclass
from enum import StrEnum
from html import escape
from pathlib import Path
from string import Template
from typing import Self
from urllib.parse import urlsplit

STATIC = Path(__file__).parent / "static"
_PAGES = Path(__file__).parent / "pages"


@dataclass(frozen=True)
class BrowserCredential:
    """What the page at the end of a link hands to `static/credential.js`."""

    key: str
    path: str

    @property
    def tag(self) -> str:
        key, path = escape(self.key), escape(self.path)
        return f'<meta name="sign-in" data-key="{key}" data-path="{path}">'


class Page(StrEnum):
    """A page is `pages/NAME.html` with `static/NAME.js` and, if there is one, `static/NAME.css`."""

    HOME = "home"
    DIGEST = "digest"
    STUDY = "study"
    QUIZ = "quiz"
    MOCK = "mock"
    RECALL = "recall"
    ASK = "ask"
    PROGRESS = "progress"
    BANK = "bank"
    NOTES = "notes"
    NOTE = "note"
    SETTINGS = "settings"

    @classmethod
    def at(cls, address: str) -> Self:
        return cls(urlsplit(address).path.removeprefix("/") or cls.HOME)

    @property
    def path(self) -> str:
        return "/" if self is Page.HOME else f"/{self}"

    def html(self, theme: str, sign_in: BrowserCredential | None = None) -> str:
        """No text of the student's is ever put in here: scripts add that, as text nodes."""
        page = Page.HOME if self is Page.DIGEST else self
        layout, body = ((_PAGES / f"{name}.html").read_text("utf-8") for name in ("layout", page))
        return Template(layout).substitute(
            page=page,
            theme=theme,
            title=_TITLES[page],
            sign_in=sign_in.tag if sign_in else "",
            assets=_assets(page),
            navigation=_navigation(_SECTIONS.get(page, page)),
            body=body,
        )


_NAVIGATION = {
    Page.HOME: "Today",
    Page.STUDY: "Study",
    Page.RECALL: "Recall",
    Page.ASK: "Ask",
    Page.PROGRESS: "Progress",
    Page.BANK: "Questions",
    Page.NOTES: "Notes",
    Page.SETTINGS: "Settings",
}
_TITLES = _NAVIGATION | {Page.QUIZ: "Quiz", Page.MOCK: "Mock test", Page.NOTE: "Note"}
_SECTIONS = {Page.QUIZ: Page.STUDY, Page.MOCK: Page.STUDY, Page.NOTE: Page.NOTES}
_TAGS = {
    "css": '<link rel="stylesheet" href="/static/{}.css">',
    "js": '<script type="module" src="/static/{}.js"></script>',
}


def _assets(page: Page) -> str:
    return "".join(
        tag.format(page) for kind, tag in _TAGS.items() if (STATIC / f"{page}.{kind}").exists()
    )


def _navigation(current: Page) -> str:
    return "".join(
        f'<a href="{page.path}" aria-current="{"page" if page is current else "false"}">{title}</a>'
        for page, title in _NAVIGATION.items()
    )
