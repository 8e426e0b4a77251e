import pytest

from recite.core.errors import RequestError
from recite.core.schemas.quiz import Session
from tests.study.studying import OSMOSIS, on_one_span
from tests.support import CELLS, assert_cites_the_file, edit, write


def results(mock):
    return {each.result.key: (each.result.verdict, each.result.right) for each in mock.questions}


def test_nothing_is_given_away_or_recorded_until_the_end(parts, bank, notes):
    mock = parts.study.mocks.start(Session(), 20)
    for key, typed in {"ATP": "ATP", "Ribosome": "lysosome", "Lysosome": "lysosomal body"}.items():
        parts.study.mocks.save(mock.id, bank[key].id, typed)
    running = parts.study.mocks.latest()
    assert {(each.result, each.prompt.hint) for each in running.questions} == {(None, None)}
    assert (running.seconds_left, running.score, parts.store.progress.cards()) == (240, None, {})

    marked = parts.study.mocks.finish(mock.id)
    assert results(marked) == {
        "ATP": ("correct", True),
        "Ribosome": ("incorrect", False),
        "Lysosome": ("unsure", None),
        OSMOSIS: ("blank", False),
    }
    for each in marked.questions:
        assert_cites_the_file(vars(each.result.citation), notes)
    assert parts.study.mocks.finish(mock.id) == marked
    assert len(parts.store.progress.all_reviews()) == 2
    settled = parts.study.mocks.mark(mock.id, bank["Lysosome"].id, right=True)
    assert (settled.score, settled.unmarked) == (2, 0)


def test_the_deadline_holds_across_a_restart(open_home, clock):
    with open_home() as parts:
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()
        mock = parts.study.mocks.start(Session(), 2, minutes=5)
        first, second = (parts.store.bank.get(each.prompt.id) for each in mock.questions)
        parts.study.mocks.save(mock.id, first.id, first.answer)
    clock.advance(minutes=4)
    with open_home() as parts:
        assert parts.study.mocks.latest().seconds_left == 60
        with pytest.raises(RequestError, match="still running"):
            parts.study.mocks.start(Session(), 2)
        clock.advance(minutes=1)
        with pytest.raises(RequestError, match="has ended"):
            parts.study.mocks.save(mock.id, second.id, second.answer)
        assert (parts.study.mocks.latest().finished, parts.study.mocks.latest().score) == (True, 1)


def test_a_question_whose_line_changes_during_the_test_does_not_count(parts, bank, notes):
    mock = parts.study.mocks.start(Session(), 20)
    parts.study.mocks.save(mock.id, bank["ATP"].id, "ATP")
    edit(notes / "biology/cells.md", "ATP", "GTP")
    assert sorted(results(parts.study.mocks.finish(mock.id))) == ["Lysosome", "Ribosome", OSMOSIS]
    assert parts.store.progress.all_reviews() == []


def test_a_question_that_did_not_count_stays_out_when_its_line_returns(parts, bank, notes):
    mock = parts.study.mocks.start(Session(), 20)
    parts.study.mocks.save(mock.id, bank["ATP"].id, "ATP")
    write(notes / "biology/cells.md", CELLS.partition("Some words")[0])
    assert list(results(parts.study.mocks.finish(mock.id))) == [OSMOSIS]
    write(notes / "biology/cells.md", CELLS)
    parts.work.indexer.sweep()
    assert list(results(parts.study.mocks.latest())) == [OSMOSIS]


def test_one_question_does_not_give_another_away(parts):
    with pytest.raises(RequestError, match="no questions"):
        parts.study.mocks.start(Session(), 20)
    assert all(on_one_span(parts))
    assert len(parts.study.mocks.start(Session(), 20).questions) == 1


def test_an_abandoned_test_counts_for_the_day_it_was_taken(parts, bank, clock, notes):
    mock = parts.study.mocks.start(Session(), 20)
    parts.study.mocks.save(mock.id, bank["ATP"].id, "ATP")
    clock.advance(days=20)
    unplugged = notes.rename(notes.with_name("Unplugged"))
    parts.study.mocks.hand_in_if_over()
    unplugged.rename(notes)
    parts.study.mocks.hand_in_if_over()
    assert [review.at for review in parts.store.progress.all_reviews()] == [mock.deadline]
