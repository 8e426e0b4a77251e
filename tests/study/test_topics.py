import threading

import pytest

from recite.core.document import fingerprint
from recite.core.errors import RequestError
from recite.questions.batches.write_request import WriteRequest
from recite.study.mastery import mastery_in_scope
from recite.study.topics import Topic, Topics, regrouping
from recite.study.topics.grouping import group
from recite.study.topics.links import LinkResolver, links_in
from recite.study.topics.outline import HeadingOutline, NoteOutline
from recite.study.topics.parts import MOST_TOPICS, NotePath
from recite.study.topics.titles import title_from, title_from_name
from tests.study.geology import CHAPTERS, as_one_note, as_separate_notes
from tests.support import edit, write

NAMES = sorted(CHAPTERS)


def names(parts, subject="geology"):
    parts.work.indexer.sweep()
    parts.planning.topics.wait_for_latest(60)
    return [each.name for each in parts.planning.topics.all() if each.subject == subject]


def topic_of_note(parts, path, heading=""):
    return parts.planning.topics.grouping("geology").topic_at(
        NotePath("Notes", f"geology/{path}"), heading
    )


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Chapter 7: Tides", "Tides"),
        ("(b) waves and swell 🌊", "Waves and swell"),
        ("GEO 204 lec 3-4: plate tectonics", "Plate tectonics"),
        ("Introduction to soils (ran out of time)", "Soils"),
        ("1848 revolutions", "1848 revolutions"),
        ("US foreign policy", "US foreign policy"),
        ("板块构造", "板块构造"),
        ("4 March - Tides", "Tides"),
        ("Tides 2030-03-04 #geo", "Tides"),
        ("{{date}} Tides ![[chart.png]]", "Tides"),
        ("2a. Tides", "Tides"),
        ("September 11 attacks", "September 11 attacks"),
        ("Mars", "Mars"),
        ("CO2", "CO2"),
        ("Why $E = mc^2$", "Why E = mc²"),
        ("Monday 4th March 2030", ""),
        ("![[Pasted image 20300304.png]]", ""),
        ("TD1", ""),
        ("20,000 Hz", ""),
        ("Introduction", ""),
        ("Lecture 4", ""),
        ("12/3 Notes", ""),
        ("Welcome to my guide", ""),
        ("5.1 know and use the relationship", ""),
        ("5.2 explain why a river deposits more of its load on the inside of a bend", ""),
    ],
)
def test_a_heading_gives_a_short_title_or_none(heading, title):
    assert title_from(heading) == title


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("c-river-deltas", "River deltas"),
        ("wk3_soils", "Soils"),
        ("tides_2030_03_04", "Tides"),
        ("4-march-tides", "Tides"),
        ("tides_v2_FINAL", "Tides"),
        ("Copy of Tides (1)", "Tides"),
        ("Tides 1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c6", "Tides"),
        ("tides.docx", "Tides"),
        ("Scan 2030-03-04 14.22.10", ""),
        ("_index", ""),
        ("2030-03-04", ""),
    ],
)
def test_a_file_name_gives_a_title_or_none(name, title):
    assert title_from_name(name) == title


@pytest.mark.parametrize(
    ("markup", "target"),
    [
        ("[[River Deltas|here]]", "a/river-deltas.md"),
        ("[x](../a/river%20deltas.md#mouth)", "a/river-deltas.md"),
        ("[x](units.md)", "b/units.md"),
        ("[x](<../a/units>)", "a/units.md"),
        ("[x](/a/)", "a/_index.md"),
        ("[[nowhere]]", None),
        ("![[units]] [x](https://example.org/units)", None),
    ],
)
def test_a_link_leads_to_its_note(markup, target):
    directory = LinkResolver(["a/river-deltas.md", "a/units.md", "a/_index.md", "b/units.md"])
    found = [directory.follow(link, "b/source.md") for link in links_in(markup)]
    assert next(iter(found), None) == target


def test_notes_are_topics_before_there_are_any_vectors(parts, notes):
    as_separate_notes(notes)
    assert names(parts) == NAMES
    assert not parts.planning.topics.grouping("geology").used_vectors


def test_one_long_note_splits_by_its_headings(parts, notes):
    as_one_note(notes)
    assert names(parts) == NAMES
    parts.work.batch_writer.top_up()
    asked = [each for each in parts.store.bank.all() if each.citation.path == "geology/all.md"]
    assert len({parts.planning.topics.of(each) for each in asked}) > 1
    for question in asked:
        assert question.citation.heading.endswith(parts.planning.topics.of(question).name)
    keys = [parts.planning.topics.passages(Topic("geology", name)) for name in NAMES]
    records = parts.store.catalogue.below(asked[0].folder, "geology")
    assert sorted(key for each in keys for key in each) == sorted(
        parts.store.catalogue.keys_of(records)
    )


def test_notes_that_only_dates_name_are_called_by_what_they_keep_mentioning(parts, notes):
    days = {"Tuesday": "Chalk cliffs retreat. ", "Thursday": "Sand dunes wander. "}
    text = "".join(f"# {day}\n\n{line * 30}\n\n" for day, line in days.items())
    write(notes / "Week 9/2030-03-05.md", text)
    assert names(parts, "Week 9") == ["Chalk cliffs", "Sand dunes"]


def test_a_scrap_joins_the_note_that_it_links_to(parts, notes):
    as_separate_notes(notes)
    write(notes / "geology/00.md", "Ask about [[Rivers]].")
    assert names(parts) == NAMES
    assert topic_of_note(parts, "00.md") == "Rivers"


def test_a_scrap_joins_the_note_that_it_resembles_once_there_are_vectors(parts, notes):
    as_separate_notes(notes)
    write(notes / "geology/00.md", "Lava and ash erupt from the crater.")
    names(parts)
    assert topic_of_note(parts, "00.md") != "Volcanoes"
    parts.work.indexer.sync()
    assert names(parts) == NAMES
    assert topic_of_note(parts, "00.md") == "Volcanoes"


def test_an_edit_reads_one_note_and_moves_no_topic(parts, notes, monkeypatch):
    as_separate_notes(notes)
    names(parts)
    biology, read, outline_of = parts.planning.topics.grouping("biology"), [], regrouping.outline_of
    monkeypatch.setattr(regrouping, "outline_of", lambda n: read.append(n.path) or outline_of(n))
    edit(notes / "geology/Rivers.md", "# Rivers\n", "# Rivers\n\n" + "See [[Fossils]]. " * 9 + "\n")
    assert names(parts) == NAMES
    assert read == ["geology/Rivers.md"]
    assert parts.planning.topics.grouping("biology") is biology


def test_a_stub_becomes_a_topic_as_it_grows_and_a_new_title_renames_it(parts, notes):
    as_separate_notes(notes)
    file = write(notes / "geology/new.md", "# Deserts\n\nDry.")
    assert names(parts) == NAMES
    write(file, "# Deserts\n\n" + "Wind heaps the sand into dunes. " * 25)
    assert names(parts) == sorted([*NAMES, "Deserts"])
    edit(file, "# Deserts", "# Dunes")
    assert names(parts) == sorted([*NAMES, "Dunes"])


def test_topics_outlast_a_restart_and_damage_to_their_files(parts, notes, home, monkeypatch):
    as_separate_notes(notes)
    names(parts)
    with monkeypatch.context() as patch:
        patch.delattr(regrouping, "group")
        assert Topics(parts.searching.search).all() == parts.planning.topics.all()
    for file in (home.index / "topics").iterdir():
        file.write_text("{")
    again = Topics(parts.searching.search)
    again.wait_for_latest(60)
    assert again.all() == parts.planning.topics.all()


def test_topics_that_an_idle_daemon_forgot_come_back_without_being_worked_out(
    parts, bank, notes, monkeypatch
):
    as_separate_notes(notes)
    names(parts)
    planner = parts.planning.planner
    mastery, due = mastery_in_scope(planner), set(planner.agenda().due)
    monkeypatch.delattr(regrouping, "group")
    planner.forget_topics()
    assert set(planner.agenda().due) == due
    assert not parts.planning.topics.groupings()
    assert mastery_in_scope(planner) == mastery


def test_slow_grouping_holds_nobody_up(parts, bank, notes, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(regrouping, "group", lambda *given: may_finish.wait(60) and group(*given))
    (notes / "biology").rename(notes / "life")
    parts.work.indexer.sweep()
    question = parts.store.bank.get(bank["ATP"].id)
    assert parts.planning.topics.of(question) == Topic("life", "life")
    may_finish.set()
    parts.planning.topics.wait_for_latest(60)
    assert parts.planning.topics.of(question) == Topic("life", "Cells")


@pytest.mark.parametrize("size", [0, 40, 4000])
def test_hundreds_of_notes_with_one_title_get_a_few_names_that_differ(size):
    outlines = {
        NotePath("Notes", f"art/{number // 10}/{number}.md"): NoteOutline(
            (HeadingOutline(("Fresco",), size, 1, (fingerprint(str(number)),), ()),)
        )
        for number in range(400)
    }
    grouping = group("art", outlines, lambda _: {}, None)
    assert 5 <= len(grouping.topics) <= MOST_TOPICS
    assert sorted(s.note for each in grouping.topics.values() for s in each) == sorted(outlines)
    assert grouping == group("art", outlines, lambda _: {}, None)


def test_a_wish_for_one_topic_covers_all_of_its_notes(parts, notes):
    as_separate_notes(notes)
    write(notes / "geology/00.md", "An **oxbow** is a lake that is cut off from [[Rivers]].")
    names(parts)
    wish = WriteRequest(
        topic="rivers", topic_passages=parts.planning.topics.passages_called("rivers", None)
    )
    holders = map(parts.store.catalogue.holding_passage, wish.passages(parts.searching.search))
    assert {record.path for (record,) in holders} == {"geology/Rivers.md", "geology/00.md"}


def test_an_unknown_name_is_answered_with_the_known_ones(parts):
    with pytest.raises(RequestError, match="Choose from: biology"):
        parts.planning.topics.one_called("Cells", "chemistry")
    with pytest.raises(RequestError, match="Choose from: Cells"):
        parts.planning.topics.one_called("Stars", "Biology")
