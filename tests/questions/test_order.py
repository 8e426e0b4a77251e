"""Finding the next thing to ask about, without going through every note."""

import pytest

from recite.core.question import State
from recite.questions.batches.write_request import WriteRequest
from recite.questions.writers.builtin import BuiltinWriter
from recite.storage.worklist import Worklist
from tests.support import edit, write

SONNET = "The poem with fourteen rhyming lines is called a sonnet."


@pytest.fixture
def worklist(parts):
    return Worklist(parts.store.storage.bank)


def left(worklist, job="job"):
    return sum(each.size for each in worklist.backlogs(job, [job]))


def test_a_spent_note_has_work_again_when_it_grows_and_for_another_job(parts, worklist, notes):
    worklist.mark_done(parts.store.catalogue.keys(), "job")
    assert (left(worklist), left(worklist, "another")) == (0, 3)
    edit(notes / "biology/cells.md", "## Parts", f"{SONNET}\n\n## Parts")
    parts.work.indexer.sweep()
    assert left(worklist) == 1


def test_a_spent_note_has_work_again_when_the_question_that_it_repeats_is_lost(
    parts, bank, worklist
):
    keys = list(parts.store.catalogue.keys())
    worklist.mark_done(keys, "job")
    worklist.mark_done_until_lost(keys[:1], bank["ATP"].id)
    assert left(worklist) == 0
    parts.store.bank.mark_lost(bank["ATP"], State.ORPHANED)
    assert left(worklist) == 1


def test_a_subject_with_nothing_to_ask_does_not_hold_up_the_next(parts, worklist, notes):
    for day in range(20):
        write(notes / f"Art/{day}.md", f"We chatted for a while{', and then some more' * day}.")
    parts.work.indexer.sweep()
    pipeline = parts.work.batch_writer.runner.pipeline
    first = next(pipeline.run(BuiltinWriter(parts.store.bank), None, lambda: False, WriteRequest()))
    assert first.citation.path == "biology/cells.md"
    assert left(worklist, "builtin") > 10
