import pytest

from recite.study.coverage import builtin
from tests.support import assert_cites_the_file, configure, write

CARD = "Q: What is the capital of Peru?\nA: Lima\n"
MUSING = (
    "After a while they drifted apart again, and nobody could quite agree on where it had all "
    "gone wrong or whether it even mattered any more.\n"
)


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path.resolve() / "Notes"
    write(folder / "cards.md", CARD)
    write(folder / "essay.md", MUSING)
    write(folder / "admin.md", "# Office hours\n\nCome to room 12 on any Monday after lunch.\n")
    return folder


@pytest.fixture
def counter(parts):
    return parts.planning.coverage_counter


def counts(counter):
    coverage = counter.coverage()
    return coverage.askable, coverage.sections


def test_it_counts_what_could_be_asked_and_quotes_what_could_not(parts, counter, notes):
    coverage = counter.coverage()
    assert parts.store.bank.active_count() == 0
    assert "1 of 2 sections in your notes (50%)" in coverage.summary
    (example,) = coverage.examples
    assert example.quote == MUSING.strip()
    assert_cites_the_file(vars(example), notes)


def test_it_follows_the_notes_and_what_is_studied(parts, counter, notes, home):
    assert counts(counter) == (1, 2)
    write(notes / "more.md", "Q: What is the capital of Kenya?\nA: Nairobi\n")
    parts.work.indexer.sweep()
    assert counts(counter) == (2, 3)
    configure(home, notes={"search_only": ["essay.md"]})
    assert (counts(counter), counter.coverage().examples) == ((2, 2), [])
    configure(home, subjects={"Notes": {"archived": True}})
    assert counter.coverage() is None


def test_many_notes_are_sampled_once_and_never_for_the_status(parts, counter, notes, monkeypatch):
    looked_at, candidates_in = [], builtin.candidates_in
    monkeypatch.setattr(builtin, "_SAMPLE", 40)
    monkeypatch.setattr(
        builtin, "candidates_in", lambda *it: looked_at.append(it) or candidates_in(*it)
    )
    for number in range(120):
        write(notes / f"{number}.md", CARD if number % 4 else MUSING)
    parts.work.indexer.sweep()
    parts.server.status.full("")
    assert looked_at == []

    coverage = counter.coverage()
    assert "drawn at random" in coverage.summary
    assert coverage.askable / coverage.sections == pytest.approx(0.75, abs=0.15)
    assert len({note.path for note, _ in looked_at}) == 40
    looked_at.clear()
    write(notes / "new.md", CARD)
    parts.work.indexer.sweep()
    assert (counter.coverage(), looked_at) == (coverage, [])

    (notes / coverage.examples[0].path).unlink()
    parts.work.indexer.sweep()
    assert coverage.examples[0] not in counter.coverage().examples
