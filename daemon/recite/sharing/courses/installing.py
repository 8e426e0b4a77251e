"""Putting a course in its place, or taking it away, in steps that can all be taken back.

A folder is a course only once it has its card. What a failure leaves is therefore never seen, and
`clear_up` removes it: at once or, after a kill, when Recite next starts. No single step can both
write the card and commit the questions, so `recover` asks the bank whether the commit happened.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from recite.core.question import IMPORT
from recite.notes.courses import CARD
from recite.notes.note import Folder
from recite.questions.gate import Checked, Gate
from recite.questions.refusals import Reason
from recite.sharing.courses.trial import Trial
from recite.storage.ledger import Ledger, LedgerEntry
from recite.system.paths import Home

_WORKSHOP = ".importing"
_REPLACED = "replaced"
_UNFINISHED = ".unfinished"
"""The card's name until the questions are banked."""
_RECEIPT = ".receipt"
"""In a course for as long as the commit of its questions is in doubt."""


class Card(BaseModel):
    imported_at: datetime | None = None
    profile: str = ""
    """As it came, by which it is told from one that the student has written since."""


def card_of(root: Path) -> Card:
    try:
        return Card.model_validate_json((root / CARD).read_bytes())
    except (OSError, ValueError):
        return Card()


@contextmanager
def workshop(courses: Path) -> Iterator[Home]:
    """A scratch home beside the courses, so that a move from it is a single step."""
    clear_up(courses)
    try:
        (courses / _WORKSHOP / _REPLACED).mkdir(parents=True, exist_ok=True)
        yield Home.at(courses / _WORKSHOP)
    finally:
        clear_up(courses)


def install(
    unpacked: Path, folder: Folder, card: Card, trial: Trial, gate: Gate
) -> list[LedgerEntry]:
    """Move the notes into place, and bank the questions that passed: all of it, or none."""
    root, receipt = folder.root, secrets.token_hex(16)
    if root.exists():
        root.rename(root.parent / _WORKSHOP / _REPLACED / root.name)
    try:
        (unpacked / _UNFINISHED).write_text(card.model_dump_json(), encoding="utf-8")
        (unpacked / _RECEIPT).write_text(receipt, encoding="utf-8")
        unpacked.rename(root)
        with gate.bank.transaction():
            gate.ledger.record_import(receipt)
            entries = [gate.enter(_moved(each, folder)) for each in trial.checked]
            entries += [
                gate.turn_away(IMPORT, each.question, each.answer, Reason.QUOTE_NOT_FOUND)
                for each in trial.unplaced
            ]
            (root / _UNFINISHED).rename(root / CARD)
    except BaseException:
        with suppress(FileNotFoundError):  # it is there only if the commit itself failed
            (root / CARD).rename(root / _UNFINISHED)
        _take_back(root.parent)
        raise
    with suppress(OSError):  # the next start would remove it
        (root / _RECEIPT).unlink()
    return entries


def recover(courses: Path, ledger: Ledger) -> None:
    """After a kill, keep a course only if its questions were banked."""
    for receipt in list(courses.glob(f"*/{_RECEIPT}")):
        if ledger.has_import(receipt.read_text(encoding="utf-8", errors="replace")):
            receipt.unlink()
        elif (card := receipt.with_name(CARD)).exists():
            card.rename(receipt.with_name(_UNFINISHED))
    clear_up(courses)


def uninstall(root: Path) -> None:
    (root / CARD).rename(root / _UNFINISHED)
    clear_up(root.parent)


def clear_up(courses: Path) -> None:
    _take_back(courses)
    shutil.rmtree(courses / _WORKSHOP, ignore_errors=True)
    with suppress(OSError):
        courses.rmdir()  # only if it is empty


def _take_back(courses: Path) -> None:
    """Move out any folder that has yet to become a course, and put back the one it replaced."""
    for mark in list(courses.glob(f"*/{_UNFINISHED}")):
        scrap = courses / _WORKSHOP
        scrap.mkdir(exist_ok=True)
        mark.parent.rename(scrap / secrets.token_hex(4))  # in one step, which deleting is not
    for former in courses.glob(f"{_WORKSHOP}/{_REPLACED}/*"):
        if not (courses / former.name).exists():
            former.rename(courses / former.name)


def _moved(checked: Checked, folder: Folder) -> Checked:
    fact = checked.draft.fact
    fact = replace(fact, note=replace(fact.note, folder=folder))
    return replace(checked, draft=replace(checked.draft, fact=fact))
