"""Putting a course in its place, or taking it away, in steps that can all be taken back.

A folder is a course only once it has its card. What a failure leaves is therefore never seen, and
`clear_up` removes it: at once or, after a kill, when Recite next starts. No single step can both
write the card and commit the questions, so `recover` asks the bank whether the commit happened.
"""

import secrets
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from recite.core.config import LONGEST_PROFILE, Config, save
from recite.core.errors import ReciteError
from recite.core.note import Folder
from recite.core.question import IMPORT
from recite.core.schemas.bank import LedgerEntry
from recite.core.schemas.sharing import ImportedCourse, InstalledCourse
from recite.notes.courses import CARD, courses_in
from recite.questions.checks.checker import CheckedDraft, Checker
from recite.questions.checks.judge import Judge
from recite.questions.gate import Gate
from recite.questions.refusals import Reason
from recite.search.table import PassageTable
from recite.search.vectors import adopt
from recite.sharing.courses import Progress
from recite.sharing.courses.trial import CheckedCourse, try_out
from recite.sharing.courses.unpacking import Bundle
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.ledger import Ledger
from recite.system.paths import Home

_SCRATCH = ".importing"
_REPLACED = "replaced"
_UNFINISHED = ".unfinished"
"""The card's name until the questions are banked."""
_RECEIPT = ".receipt"
"""In a course for as long as the commit of its questions is in doubt."""


class CourseCard(BaseModel):
    """The file that marks a folder as an imported course."""

    imported_at: datetime | None = None
    profile: str = ""
    """As it came, by which it is told from one that the student has written since."""


@dataclass(frozen=True)
class CourseInstaller:
    """Checks a bundle's questions, and puts its notes, vectors and questions in place."""

    home: Home
    config: Callable[[], Config]
    checker: Checker
    gate: Gate
    bank: Bank
    ledger: Ledger
    catalogue: Catalogue
    table: PassageTable
    hold_indexer: Callable[[], AbstractContextManager[object]]
    """Keeps the notes folders from being read while a course is half in place."""
    clock: Callable[[], datetime]

    def add(
        self, bundle: Bundle, place: Folder, judge: Judge | None, report: Progress
    ) -> ImportedCourse:
        """Try a bundle out in a scratch home, and then install it in this place."""
        folder = Folder(place.root, place.name, self.bank.subject_resolver)
        self.checker.models.prepare(retry_now=True)
        with _scratch_home(self._root) as scratch:
            return self._add(bundle, folder, scratch, judge, report)

    def uninstall(self, root: Path) -> None:
        profile = _card_of(root).profile
        with self.hold_indexer():
            (root / CARD).rename(root / _UNFINISHED)
            clear_up(root.parent)
        _change_profile(self.home.config_file, self.config(), root.name, profile, "")

    def recover(self) -> None:
        """After a kill, keep a course only if its questions were banked."""
        for receipt in list(self._root.glob(f"*/{_RECEIPT}")):
            if self.ledger.has_import(receipt.read_text(encoding="utf-8", errors="replace")):
                receipt.unlink()
            elif (card := receipt.with_name(CARD)).exists():
                card.rename(receipt.with_name(_UNFINISHED))
        clear_up(self._root)

    def installed(self) -> list[InstalledCourse]:
        notes = Counter(r.folder.root for r in self.catalogue.records() if r.digest)
        return [
            InstalledCourse(
                each.name,
                each.root,
                _card_of(each.root).imported_at,
                notes[each.root],
                sum(map(len, self.bank.active_by_note(each).values())),
            )
            for each in courses_in(self._root)
        ]

    @property
    def _root(self) -> Path:
        return self.home.courses.resolve()

    def _add(
        self, bundle: Bundle, folder: Folder, scratch: Home, judge: Judge | None, report: Progress
    ) -> ImportedCourse:
        unpacked = Folder(scratch.data / "notes", folder.name)
        bundle.unpack(unpacked.root, report)
        worker, now = self.table.worker, self.clock()
        trial = try_out(bundle, unpacked, scratch, self.checker, worker, now, judge, report)
        former = _card_of(folder.root)
        card = CourseCard(imported_at=self.clock(), profile=_capped(bundle.manifest.profile))
        report("Adding the course", 0, 0)
        with self.hold_indexer():
            entries = self._install(unpacked.root, folder, card, trial)
            # The course is in. These only spare the sweep from doing the same work again.
            with suppress(OSError):
                shutil.copytree(scratch.extracted, self.home.extracted, dirs_exist_ok=True)
            adopt(self.table, trial.embedder, trial.texts, trial.vectors)
        warning = _change_profile(
            self.home.config_file, self.config(), folder.name, former.profile, card.profile
        )
        rejected = Counter(each.reason for each in entries if each.reason)
        accepted = len(entries) - rejected.total()
        waiting = rejected.pop(Reason.NEEDS_CONFIRMATION, 0)
        return ImportedCourse(
            subject=folder.name,
            path=folder.root,
            notes=trial.note_count,
            passages=len(trial.texts),
            reused=len(trial.vectors) - trial.embedded,
            embedded=trial.embedded,
            accepted=accepted,
            waiting=waiting,
            rejected=dict(rejected),
            profile=None if warning else card.profile or None,
            warnings=[each for each in (warning, _unverified(rejected)) if each],
        )

    def _install(
        self, unpacked: Path, folder: Folder, card: CourseCard, trial: CheckedCourse
    ) -> list[LedgerEntry]:
        """Move the notes into place, and bank the questions that passed: all of it, or none."""
        root, receipt = folder.root, secrets.token_hex(16)
        if root.exists():
            root.rename(root.parent / _SCRATCH / _REPLACED / root.name)
        try:
            (unpacked / _UNFINISHED).write_text(card.model_dump_json(), encoding="utf-8")
            (unpacked / _RECEIPT).write_text(receipt, encoding="utf-8")
            unpacked.rename(root)
            with self.bank.transaction():
                self.ledger.record_import(receipt)
                entries = [self.gate.enter(_moved(each, folder)) for each in trial.checked]
                entries += [
                    self.gate.turn_away(IMPORT, each.question, each.answer, Reason.QUOTE_NOT_FOUND)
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


def _card_of(root: Path) -> CourseCard:
    try:
        return CourseCard.model_validate_json((root / CARD).read_bytes())
    except (OSError, ValueError):
        return CourseCard()


@contextmanager
def _scratch_home(courses: Path) -> Iterator[Home]:
    """A scratch home beside the courses, so that a move from it is a single step."""
    clear_up(courses)
    try:
        (courses / _SCRATCH / _REPLACED).mkdir(parents=True, exist_ok=True)
        yield Home.at(courses / _SCRATCH)
    finally:
        clear_up(courses)


def clear_up(courses: Path) -> None:
    _take_back(courses)
    shutil.rmtree(courses / _SCRATCH, ignore_errors=True)
    with suppress(OSError):
        courses.rmdir()  # only if it is empty


def _take_back(courses: Path) -> None:
    """Move out any folder that has yet to become a course, and put back the one it replaced."""
    for mark in list(courses.glob(f"*/{_UNFINISHED}")):
        scrap = courses / _SCRATCH
        scrap.mkdir(exist_ok=True)
        mark.parent.rename(scrap / secrets.token_hex(4))  # in one step, which deleting is not
    for former in courses.glob(f"{_SCRATCH}/{_REPLACED}/*"):
        if not (courses / former.name).exists():
            former.rename(courses / former.name)


def _moved(checked: CheckedDraft, folder: Folder) -> CheckedDraft:
    fact = checked.draft.fact
    fact = replace(fact, note=replace(fact.note, folder=folder))
    return replace(checked, draft=replace(checked.draft, fact=fact))


def _unverified(rejected: Counter[str]) -> str | None:
    if rejected[Reason.CANNOT_VERIFY]:
        return (
            "Some questions need a model that is not at hand; `recite doctor` says which. Import "
            "the course again with `--replace` once it is."
        )
    return None


def _capped(profile: str) -> str:
    shown = "".join(each if each.isprintable() or each == "\n" else " " for each in profile)
    return shown.strip()[:LONGEST_PROFILE].strip()


def _change_profile(file: Path, config: Config, subject: str, old: str, new: str) -> str | None:
    """Set a subject's profile, if it is still the course's. Returns why a new one was not taken."""
    if (current := config.subject(subject).profile) == new:
        return None
    if current not in {"", old}:
        return "Your own profile for this subject was kept." if new else None
    try:
        save(file, {("subjects", config.table_name(subject), "profile"): new or None})
    except ReciteError as error:
        return f"The course's profile was not saved. {error}"
    return None
