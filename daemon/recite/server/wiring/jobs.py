"""The table of everything that the daemon does by itself."""

from datetime import timedelta

from recite.server.jobs.scheduler import Every, Job, Woken
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.server.wiring.study import StudyStage
from recite.server.wiring.work import WorkStage

_SECOND, _MINUTE = timedelta(seconds=1), timedelta(minutes=1)


def job_table(
    store: StorageStage, searching: SearchStage, work: WorkStage, study: StudyStage
) -> list[Job]:
    """A name is what a failure is reported under."""
    indexer, writer, missed = work.indexer, work.batch_writer, work.missed_writer
    scheduler, changes, models = work.scheduler, work.changes, searching.models
    return [
        Job("Downloading models", Woken(waits_on_child=True), models.prepare),
        Job("Embedding passages", Woken(indexer.to_embed, waits_on_child=True), indexer.embed),
        Job("Reading notes", Woken(indexer.to_read, waits_on_child=True), indexer.read_when_quiet),
        Job(
            "Looking for contradictions",
            Woken(indexer.to_compare, waits_on_child=True),
            indexer.compare_slowly,
        ),
        Job("Preparing questions", Woken(writer.to_write, grace=_SECOND), writer.prepare),
        Job("Writing on missed points", Woken(missed.to_write, grace=_SECOND), missed.write_rest),
        Job("Testing the language model as a marker", Woken(), work.judge_check.calibrate),
        Job("Backing up", Woken(grace=3 * _SECOND), store.storage.check_and_back_up),
        Job("Waking the jobs above", Every(_MINUTE), scheduler.wake_all),
        Job("Noticing changes", Every(2 * _SECOND, idle=10 * _SECOND), changes.check),
        Job("Sweeping the notes", Every(_MINUTE), changes.sweep_if_due),
        Job("Writing the digest", Every(10 * _SECOND, idle=_MINUTE), study.daily_digest.write),
        Job("Handing in a mock test", Every(_MINUTE), study.mocks.hand_in_if_over),
        Job("Stopping idle models", Every(_MINUTE), models.rest_if_idle),
        Job("Stopping idle parsers", Every(_MINUTE), store.loader.rest),
        Job("Freeing memory when idle", Every(_MINUTE), scheduler.check_idle),
    ]
