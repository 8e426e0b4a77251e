"""Trying a course out with a loader and an index of its own, where a failure touches nothing."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from recite.core.errors import RequestError
from recite.core.note import Fact, Folder, Note
from recite.core.question import IMPORT, Draft
from recite.core.vector import Vector
from recite.models.embedders import Embedder
from recite.notes.loader import NoteLoader
from recite.notes.text.terms import words
from recite.questions.checks.checker import CheckedDraft, Checker
from recite.questions.checks.judge import Judge
from recite.questions.locating import LONGEST_QUOTE, locate
from recite.questions.rubrics import rubric_of
from recite.search.reconcile import Reconciler
from recite.search.search import Search
from recite.search.table import PassageTable
from recite.search.vectors import adopt, are_made_by, embed_some
from recite.sharing.courses import Progress
from recite.sharing.courses.manifest import BundledQuestion
from recite.sharing.courses.unpacking import Bundle
from recite.storage.catalogue import Catalogue
from recite.storage.database import Database
from recite.storage.migrations.bank import BANK
from recite.system.paths import Home
from recite.system.worker import Worker


@dataclass(frozen=True)
class CheckedCourse:
    """A course that has been read, embedded and checked, and is ready to install."""

    note_count: int
    texts: Mapping[str, str]
    """Of the passages, by key."""
    embedder: str
    vectors: Mapping[str, Vector]
    embedded: int
    """How many of the vectors had to be made here."""
    checked: Sequence[CheckedDraft]
    unplaced: Sequence[BundledQuestion]
    """The questions whose quotes are not in the notes."""


def try_out(
    bundle: Bundle,
    folder: Folder,
    scratch: Home,
    checker: Checker,
    table_worker: Worker,
    now: datetime,
    judge: Judge | None,
    report: Progress,
) -> CheckedCourse:
    """Read the notes that have been unpacked in `folder`, embed them and check every question."""
    with (
        closing(Database(scratch.bank, BANK)) as database,
        closing(NoteLoader(scratch.extracted)) as loader,
    ):
        catalogue, table = Catalogue(database), PassageTable(scratch.index, table_worker)
        Reconciler(loader, catalogue, table).reconcile(
            [folder], None, now, partial(report, "Reading the course")
        )
        if not catalogue.note_count():
            why = "".join(f" {each.path}: {each.problem}" for each in catalogue.skipped()[:1])
            raise RequestError(
                f"The course has no note that Recite can read.{why}", "Nothing was imported."
            )
        texts, embedder = table.texts(), checker.models.embedder()
        embedded = _embed(bundle, table, texts, embedder, report)
        search = Search(loader, catalogue, table, checker.models)
        checker = replace(checker, loader=loader, search=search)
        paths = {each.path for each in catalogue.records() if each.digest}
        checked, unplaced = [], []
        # A note at a time, since only so many are kept parsed.
        for done, shared in enumerate(sorted(bundle.questions, key=lambda each: each.path)):
            report("Checking questions", done, len(bundle.questions))
            note = loader.try_read(folder, shared.path) if shared.path in paths else None
            if fact := note and _quoted(shared, note, search):
                checked.append(checker.check(_draft(shared, fact), judge))
            else:
                unplaced.append(shared)
        vectors, count = table.vectors(texts), catalogue.note_count()
    return CheckedCourse(count, texts, embedder.identity, vectors, embedded, checked, unplaced)


def _embed(
    bundle: Bundle,
    table: PassageTable,
    texts: Mapping[str, str],
    embedder: Embedder,
    report: Progress,
) -> int:
    theirs = bundle.manifest.embedder
    is_ours = theirs is not None and theirs.identity == embedder.identity
    if is_ours and are_made_by(embedder, texts, bundle.vectors):
        adopt(table, embedder.identity, texts, bundle.vectors)
    done, wanted = 0, table.unembedded_count
    while count := embed_some(table, embedder):
        report("Indexing the course", done := done + count, wanted)
    table.tidy()
    return done


def _quoted(shared: BundledQuestion, note: Note, search: Search) -> Fact | None:
    """Word for word or, since another Recite may extract a PDF differently, very nearly."""
    quote, text = shared.quote, note.text
    firsts = (each for each in note.facts() if text.startswith(quote, each.span.start))
    runs = (note.extended(each, shared.sentences - 1) for each in firsts)
    facts = [each for each in runs if each.span.of(text) == quote]
    if not facts and words(quote) and len(quote) <= LONGEST_QUOTE:
        places = search.with_words(quote, shared.path)
        facts = [fact for place in places for fact in locate(quote, *place)]
    return min(facts, key=lambda each: abs(each.span.start - shared.offset), default=None)


def _draft(shared: BundledQuestion, fact: Fact) -> Draft:
    plain = Draft(
        IMPORT,
        shared.type,
        shared.question,
        shared.answer,
        fact,
        shared.choices,
        rubric_of(shared.points, fact),
        shared.wordings,
    )
    # Only a code question waits for the student to read its code, so no other may bring any.
    if shared.type.is_code:
        return replace(plain, solution=shared.solution, tests=shared.tests)
    return plain
