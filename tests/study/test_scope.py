import pytest

from recite.core.errors import RequestError
from recite.core.schemas.quiz import Session
from tests.study.studying import add_notes, learn, stock_up
from tests.support import configure


def asked_about(questions):
    return {each.citation.path for each in questions}


def subjects(parts):
    return [str(each.name) for each in parts.planning.settings.scope().subjects]


def test_an_archived_subject_is_not_asked_and_returns_with_its_history(parts, bank, home, clock):
    learn(parts, bank["ATP"])
    clock.advance(days=5)
    before = parts.planning.planner.agenda()
    parts.planning.settings.archive("BIOLOGY", archived=True)
    assert (parts.study.quiz.next(ahead=True), parts.planning.planner.questions()) == (None, [])
    with pytest.raises(RequestError, match="is archived"):
        parts.study.quiz.next(session=Session(subject="biology"))
    parts.planning.settings.archive("biology", archived=False)
    assert parts.planning.planner.agenda().due == before.due


def test_notes_out_of_scope_are_searched_but_get_no_questions_until_they_return(parts, notes, home):
    configure(home, subjects={"biology": {"archived": True}})
    add_notes(parts, notes)
    parts.planning.settings.set_search_only(str(notes / "Year2/Law"), search_only=True)
    parts.work.batch_writer.top_up()
    assert asked_about(parts.store.bank.all()) == {"Year2/Anatomy/bones.md"}
    assert parts.searching.table.by_keyword("rescission", 1)
    parts.planning.settings.set_search_only("Year2/Law", search_only=False)
    parts.work.batch_writer.top_up()
    assert "Year2/Law/contract.md" in asked_about(parts.planning.planner.questions())


def test_questions_already_written_on_a_search_only_file_are_not_asked(parts, bank, home):
    configure(home, notes={"search_only": ["biology\\Cells.md"]})
    assert parts.planning.planner.agenda().everything == []
    assert len(parts.store.bank.active()) == len(bank)


def test_a_mapping_is_obeyed_everywhere_and_nothing_is_read_again(parts, notes, home):
    patella = stock_up(parts, notes)["Patella"]
    learn(parts, patella)
    before = parts.store.catalogue.records(), parts.store.bank.all(), parts.store.progress.cards()
    parts.planning.settings.map_folder("Year2/Anatomy/", "")
    parts.planning.settings.map_folder("Year2/Law", "Biology")
    parts.work.indexer.sweep()
    assert (
        parts.store.catalogue.records(),
        parts.store.bank.all(),
        parts.store.progress.cards(),
    ) == before
    assert subjects(parts) == parts.searching.search.subjects() == ["Anatomy", "biology"]
    assert parts.planning.topics.of(patella).subject == "Anatomy"
    assert parts.study.quiz.next(session=Session(subject="anatomy")).caption[0] == "Anatomy"
    parts.planning.settings.map_folder("Notes/Year2/Law", None)
    assert subjects(parts) == ["Anatomy", "biology", "Year2"]


def test_the_deepest_mapping_wins_and_a_name_that_only_starts_alike_is_no_match(parts, home):
    mapped = {"All": {"folders": ["Year2"]}, "Law": {"folders": ["Year2/Law"]}}
    configure(home, subjects=mapped)
    (folder,) = parts.store.folders()
    paths = "Year2/Law/a.md", "Year2/Lawns/a.md", "Year22/a.md"
    assert [folder.subject_of(each) for each in paths] == ["Law", "All", "Year22"]


@pytest.mark.parametrize("path", ["biology/cell.md", "../biology", "/elsewhere", ""])
def test_a_path_that_holds_no_notes_is_refused(parts, home, path):
    with pytest.raises(RequestError, match="There is no file or folder"):
        parts.planning.settings.set_search_only(path, search_only=True)
