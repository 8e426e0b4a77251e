"""Recalling from memory: the points, their marks, and what follows from a miss."""

import pytest

from recite.core.errors import ModelError, RequestError
from recite.core.schemas.quiz import Session
from recite.core.schemas.recall import Choice
from recite.questions.on_lines import LineQuestions
from recite.server.wiring.jobs import job_table
from recite.study.digest.markdown import as_markdown
from recite.study.recall.exercise import LONGEST_TEXT, MOST_POINTS, check_recollection
from recite.study.recall.marking import mark
from recite.study.recall.points import points_of
from recite.study.topics.outline import section_outlines
from tests.hosting import hosted
from tests.support import Recite, assert_cites_the_file, configure, write

HEART = """\
# The heart

## Contents

- [Vessels](#vessels)

## Admin

The lab report is due on Friday.

## 2. Vessels

There are three kinds:

- Arteries: carry blood away from the heart at high pressure, and so have thick elastic walls.
- Veins: have valves that stop blood from flowing backwards.
- Capillaries: have walls that are only one cell thick.

```python
print("pulse")
```

## Beat

A resting heart beats about 70 times a minute.

### Example

Ann's heart beats 140 times in two minutes.
"""
PARTS = Choice("cells", "Parts")
RIBOSOMES = "ribosomes link up amino acids to make proteins"


@pytest.fixture
def notes(notes):
    write(notes / "biology" / "heart.md", HEART)
    return notes


def points_in(parts, path):
    note = parts.store.loader.read(parts.store.folders()[0], path)
    return points_of(note, {each.heading_path for each in note.passages})


def marks(parts, path, text, infer=None):
    models = parts.searching.models
    marked = mark(points_in(parts, path), text, models.english.embed, infer or models.infer)
    return [each.verdict for each in marked]


def test_terse_misspelt_and_wrong_points_are_told_apart_and_cited(parts, notes):
    wrong = "resting rate is about 120 beats a min"
    text = "arteries take blood away from teh heart, thick walls\nveins - valves so no backflow"
    marking = parts.study.recall.mark(Choice("heart"), f"{text}\n{wrong}")
    assert [(each.text.split()[0], each.verdict) for each in marking.points] == [
        ("Arteries:", "recalled"),
        ("Veins:", "recalled"),
        ("Capillaries:", "missed"),
        ("A", "missed"),
    ]
    (contradicted,) = marking.contradicted
    assert (contradicted.text, contradicted.citation) == (wrong, marking.points[-1].citation)
    for point in marking.points:
        assert_cites_the_file(vars(point.citation), notes)
    assert "recalled" not in marks(parts, "biology/heart.md", "Arteries. Veins. Capillaries.")


def test_a_point_said_of_the_wrong_thing_is_not_recalled_and_german_is_read(parts, notes):
    ions = "Metals:\n\n- form positive ions\n\nNon-metals:\n\n- form negative ions\n"
    write(notes / "ions.md", ions)
    assert "recalled" not in marks(parts, "ions.md", "Metals\n- make negative ions")
    write(notes / "rom.md", "Rom wurde am Tiber gegründet. Der Senat beriet die Konsuln.")
    assert marks(parts, "rom.md", "man hat Rom am Tiber gegründet") == ["recalled", "missed"]


def test_a_row_is_not_contradicted_by_what_is_said_of_other_rows(parts, notes):
    flames = {"Lithium": "red", "Potassium": "lilac", "Calcium": "brick red", "Copper": "blue"}
    rows = "".join(f"| {metal} ions | {colour} |\n" for metal, colour in flames.items())
    write(notes / "flames.md", f"| Ions | Colour |\n|-|-|\n{rows}")
    verdicts = marks(parts, "flames.md", "lithium green, sodium blue, potassium red")
    assert verdicts == ["contradicted", "contradicted", "missed", "missed"]


def test_a_fact_that_is_unclear_when_quoted_alone_is_still_a_point_and_to_be_covered(parts, notes):
    facts = ["Think of pH as a count of hydrogen ions.", "Acidity is shown by litmus."]
    write(notes / "acids.md", " ".join([*facts, "See the textbook."]))
    points = points_in(parts, "acids.md")
    assert [each.text for each in points] == facts
    assert [each.teaches for each in section_outlines(points[0].note)] == [True]


def test_the_work_on_a_point_does_not_grow_with_the_recollection(parts):
    asked = []

    def infer(pairs):
        asked.extend(pairs)
        return parts.searching.models.infer(pairs)

    marks(parts, "biology/heart.md", "Veins have valves that stop backflow.\n" * 300, infer)
    assert 0 < len(asked) <= 7 * len(points_in(parts, "biology/heart.md"))
    with pytest.raises(ModelError, match="nothing was marked"):
        marks(parts, "biology/heart.md", "Veins have valves.", lambda _: None)


def test_a_choice_is_found_by_any_fair_name_or_refused_with_a_remedy(parts, notes):
    write(notes / "physics" / "cells.md", "\n".join(f"- Fact {n}" for n in range(MOST_POINTS + 1)))
    parts.work.indexer.sweep()
    task = parts.study.recall.task
    assert task(Choice(str(notes / "biology" / "heart.md"), "VESSELS")).points == 3
    assert task(Choice("Notes/biology/heart.md", "The heart › Beat")).points == 1
    assert task(Choice("heart.md", "Example")).points == 1
    topic = parts.planning.topics.all()[0]
    assert task(Choice(subject=topic.subject, topic=topic.name)).points > 0
    for choice, said in [
        (Choice("cells"), "Several notes.*biology/cells.md; Notes/physics/cells.md"),
        (Choice("heart", "Vesels"), "Did you mean “2. Vessels”"),
        (Choice("physics/cells.md", "Beat"), "has no headings"),
        (Choice("physics/cells.md"), "1,001 points.*Choose one section"),
        (Choice(), "Name a note or a topic"),
    ]:
        with pytest.raises(RequestError, match=said):
            parts.study.recall.mark(choice, "anything")
    for text, said in [(" \n", "nothing to mark"), ("a" * (LONGEST_TEXT + 1), "one section")]:
        with pytest.raises(RequestError, match=said):
            check_recollection(text)


def test_a_missed_point_gets_a_question_that_leads_until_it_is_answered(parts, home, clock):
    configure(home, study={"new_per_day": 0})
    assert parts.study.recall.mark(PARTS, RIBOSOMES).questions == 1
    (question,) = parts.store.bank.all()
    assert "Lysosome" in question.citation.quote
    assert parts.planning.planner.agenda().due == [question.id]
    assert parts.study.quiz.next(session=Session(kind="weak")).id == question.id

    clock.advance(minutes=1)
    parts.study.quiz.answer(question.id, question.answer)
    assert parts.planning.planner.agenda().due == []
    clock.advance(minutes=1)
    parts.study.recall.mark(PARTS, RIBOSOMES)
    assert parts.planning.planner.agenda().due == [question.id]
    parts.study.recall.mark(PARTS, f"{RIBOSOMES}. lysosomes digest old organelles using enzymes")
    assert parts.planning.planner.agenda().due == []


def test_the_other_missed_points_are_each_tried_once_in_the_background(parts, notes, monkeypatch):
    places = ["Norway", "Chile", "Kenya", "Nepal", "Peru", "Ghana", "Japan"]
    goods = ["salmon", "copper", "tulips", "carpets", "quinoa", "cocoa", "robots"]
    lines = [f"- Ships from {a} mostly carried {b}." for a, b in zip(places, goods, strict=True)]
    write(
        notes / "trade.md", "\n".join([*lines, "- Barges towed barges, and barges towed barges."])
    )
    parts.work.indexer.sweep()
    tried, write_on = [], LineQuestions.on
    monkeypatch.setattr(LineQuestions, "on", lambda *a: tried.append(a[1][0].text) or write_on(*a))
    marking = parts.study.recall.mark(Choice("trade"), "I have forgotten")
    assert (marking.questions, parts.work.missed_writer.to_write.is_set()) == (5, True)

    jobs = job_table(parts.store, parts.searching, parts.work, parts.study)
    (job,) = (each for each in jobs if each.name == "Writing on missed points")
    parts.searching.attention.saw_quiz()
    job.action()
    assert len(tried) == 5
    parts.searching.attention.quiz_ended()
    job.action()
    job.action()
    assert sorted(tried) == sorted(each.text for each in marking.points)
    assert (parts.store.bank.active_count(), len(parts.planning.missed.without_questions())) == (
        len(lines),
        1,
    )


def test_the_digest_suggests_one_section_a_day(parts, clock):
    assert "## Recall from memory" in as_markdown(parts.study.digest())
    suggested = set()
    while section := parts.study.digest().recall:
        assert parts.study.digest().recall == section
        assert section.section not in suggested
        suggested.add(section.section)
        parts.study.recall.mark(Choice(section.note, section.section), "no idea")
        assert parts.study.digest().recall is None
        clock.advance(days=1)
    assert suggested == {"Cells › Transport", "The heart › 2. Vessels"}


def test_the_command_reads_standard_input(parts, home):
    recite = Recite(home.data)
    with hosted(parts):
        shown = recite.run("recall", "cells", "--section", "parts", typed=RIBOSOMES).stdout
        reply = recite.json("recall", "cells", "--section", "parts", RIBOSOMES)
    assert "You recalled 1 of 2." in shown
    assert reply.keys() == {"points", "contradicted"}
    assert reply["points"][0].keys() == {"text", "verdict", "citation"}
    assert [each["verdict"] for each in reply["points"]] == ["recalled", "missed"]
