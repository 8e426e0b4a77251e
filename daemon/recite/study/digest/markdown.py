"""The digest as a Markdown file, in which the student's text can be nothing but text."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from recite.core.citation import Citation
from recite.core.errors import StorageError
from recite.core.files import write_private
from recite.core.schemas.digest import Change, Digest, Restated, UnseenNote
from recite.core.schemas.quiz import Miss
from recite.core.schemas.topics import Mastery
from recite.core.wording import counted
from recite.grading.code import fenced
from recite.notes.ignoring import IGNORE_FILE
from recite.system.paths import Home, writing_to

log = logging.getLogger(__name__)

_MOST_CHANGES = 20
# With the marks of the common dialects: maths, highlights, comments, tags and attributes.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$^{}]|=(?==)|%(?=%)")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+.)=])(?=\s|$|[-=])")
# Viewers turn a bare address into a link, escaped or not.
_AN_ADDRESS = re.compile(r"//|@|\w\.[^\W\d]{2}|\w:[^\W\d]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def save(digest: Digest, home: Home) -> None:
    """Write the day's file, in place of any earlier one of that day."""
    with writing_to(file := home.digest(digest.date)):
        home.digests.mkdir(mode=0o700, exist_ok=True)
        # The home may lie inside a notes folder, and a digest must never be read as a note.
        write_private(home.digests / IGNORE_FILE, "*\n")
        write_private(file, as_markdown(digest))


def save_if_possible(digest: Digest, home: Home) -> Digest:
    """A file that cannot be written is no reason to keep the digest itself back."""
    try:
        save(digest, home)
    except StorageError as error:
        log.warning("%s", error)
        return replace(digest, file=None)
    return digest


def as_markdown(digest: Digest) -> str:
    changes = [f"{each.kind}: {_path(each)}" for each in digest.changed]
    sections = {
        "You were sure, and wrong": map(_miss, digest.confident_mistakes),
        "Today's plan": [_plain(digest.plan)],
        "Exams": _list(_plain(each.text) for each in digest.exams),
        f"Missed {digest.missed_when}": map(_miss, digest.missed),
        "Your notes now say otherwise": map(_restated, digest.restated),
        "Recall from memory": [
            f"{_plain(e.title)}, in {_code(e.note)}" for e in [digest.recall] if e
        ],
        "Weakest topics": _list(map(_topic, digest.weakest)),
        "Notes not yet seen": _list(map(_note, digest.uncovered), digest.uncovered_count),
        "Notes that changed": _list(changes[:_MOST_CHANGES], len(changes)),
    }
    blocks = [f"# Recite digest, {digest.date}", _plain(digest.summary)]
    for title, contents in sections.items():
        if body := list(contents):
            blocks += [f"## {title}", *body]
    return "\n\n".join(blocks) + "\n"


def _miss(miss: Miss) -> str:
    said = [f"You said: {_plain(miss.your_answer)}"] if miss.your_answer else []
    return _entry(miss.question, [*said, f"Answer: {_plain(miss.answer)}"], miss.citation)


def _restated(fact: Restated) -> str:
    versions = [f"Was: {_plain(fact.old)}", f"Now: {_plain(fact.new)}"]
    return _entry(fact.question, versions, fact.citation)


def _entry(question: str, points: list[str], citation: Citation) -> str:
    line = f", line {citation.line_start}" if citation.line_start else ""
    page = f", page {citation.page}" if citation.page else ""
    place = _path(citation) + line + page
    quote = fenced(_CONTROL.sub(" ", citation.quote), language="")
    return "\n\n".join([f"### {_plain(question)}", *_list([*points, place]), quote])


def _topic(row: Mastery) -> str:
    return (
        f"{_plain(f'{row.subject} › {row.topic}')}: {row.recall:.0%} remembered, "
        f"{row.tested} of {row.questions} tested, {row.missed} missed"
    )


def _note(note: UnseenNote) -> str:
    waiting = f"{counted(note.questions, 'question')} waiting"
    return f"{_path(note)}: {waiting if note.questions else 'no questions yet'}"


def _path(note: Citation | Change | UnseenNote) -> str:
    return _code(f"{note.folder}/{note.path}")


def _list(items: Iterable[str], total: int = 0) -> Iterator[str]:
    """One block, or none."""
    lines = [f"- {each}" for each in items]
    if total > len(lines):
        lines.append(f"- and {total - len(lines)} more")
    if lines:
        yield "\n".join(lines)


def _plain(text: str) -> str:
    words = _CONTROL.sub(" ", text).split()
    shown = (_code(w) if _AN_ADDRESS.search(w) else _MARKUP.sub(r"\\\g<0>", w) for w in words)
    return _OPENS_A_LIST.sub(r"\1\\\2", " ".join(shown))


def _code(text: str) -> str:
    text = " ".join(_CONTROL.sub(" ", text).split())
    # More backticks in a row than the text has, so that it cannot close them.
    longest = max(map(len, re.findall("`+", text)), default=0)
    ticks, gap = "`" * (longest + 1), " " if longest else ""
    return f"{ticks}{gap}{text}{gap}{ticks}"
