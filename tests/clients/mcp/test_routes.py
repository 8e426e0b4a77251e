"""Memory, activity and reading, in this process."""

import os

import pytest
from reportlab.pdfgen.canvas import Canvas

from recite.core.errors import RequestError
from recite.core.schemas.agents import Forgetting, NoteRange, Remark
from recite.server.routes import agents
from recite.study import memory
from tests.server.routing import called
from tests.support import edit, write


def remember(parts, text, subject=None):
    return called(agents.remember, parts, Remark(text=text, subject=subject))


def read(parts, path, **where):
    return called(agents.read, parts, NoteRange(folder="Notes", path=path, **where))


def test_memories_are_found_by_their_terms_and_subject(parts, notes):
    write(notes / "law" / "torts.md", "Negligence needs a duty of care.")
    parts.work.indexer.sweep()
    both = remember(parts, "Confuses ribosomes with lysosomes.", "BIOLOGY")
    one = remember(parts, "Likes to draw a lysosome.")
    law = remember(parts, "Has an essay due.", "law")
    assert remember(parts, " likes to draw\na lysosome.") == one
    assert called(agents.recall, parts) == [law, one, both]
    assert called(agents.recall, parts, about="ribosome or lysosome") == [both, one]
    assert called(agents.recall, parts, subject="law") == [law, one]


def test_a_full_memory_refuses_and_loses_nothing(parts):
    with parts.store.memories.transaction():
        first, *_ = [remember(parts, f"Remark {n}") for n in range(memory.MOST)]
    for text, said in [(" ", "nothing"), ("x" * 501, "at most 500"), ("One more", "is full")]:
        with pytest.raises(RequestError, match=said):
            remember(parts, text)
    with pytest.raises(RequestError, match="no memory 999"):
        called(agents.forget, parts, Forgetting(ids={first.id, 999}))
    assert called(agents.forget, parts, Forgetting(ids={first.id})) == [first]
    assert remember(parts, "One more").id > memory.MOST


def test_activity_passes_over_days_off_and_holds_no_key(parts, bank, clock, notes):
    parts.study.quiz.answer(bank["ATP"].id, None, confident=True)
    other = next(each for each in bank.values() if each.answer != "ATP")
    parts.study.quiz.answer(other.id, other.answer)
    studied = clock().date()
    clock.advance(days=6)
    write(notes / "law" / "torts.md", "Negligence needs a duty of care.")
    parts.work.indexer.sweep()

    activity = called(agents.activity, parts, days=1)
    (day,) = activity.days
    assert (day.date, day.reviews, day.recalled) == (studied, 2, 1)
    assert [(each.id, each.was_confident) for each in day.missed] == [(bank["ATP"].id, True)]
    assert activity.due
    assert activity.weak
    assert "ATP" not in repr(activity)

    law = called(agents.activity, parts, subject="Law")
    assert (law.days, law.weak, law.due) == ([], [], 0)
    assert [each.path for each in law.changed] == ["law/torts.md"]


def test_a_note_is_read_as_it_stands_until_it_is_ignored(parts, notes):
    edit(notes / "biology" / "cells.md", "water", "solvent")
    assert "movement of solvent" in read(parts, "biology/cells.md", lines="5").text
    for where in ({"lines": "0"}, {"lines": "5-2"}, {"lines": "99"}, {"page": 1}, {"part": 2}):
        with pytest.raises(RequestError, match=r"has no|no part"):
            read(parts, "biology/cells.md", **where)
    write(notes / ".reciteignore", "cells.md")
    parts.work.indexer.hint(None)  # as the watcher does
    with pytest.raises(RequestError, match="not among"):
        read(parts, "biology/cells.md")


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_is_no_way_to_what_was_not_indexed(parts, notes, tmp_path):
    write(tmp_path / "private" / "keys.pem", "The door code is 4711.")
    write(tmp_path / "diary.md", "The door code is 4711.")
    (notes / "linked").symlink_to(tmp_path / "private", target_is_directory=True)
    (notes / "up").symlink_to(tmp_path, target_is_directory=True)
    for path in ("linked/keys.pem", "linked/../diary.md", "up/diary.md", "up"):
        with pytest.raises(RequestError, match="not among"):
            read(parts, path)


def test_a_pdf_is_read_by_the_page(parts, notes):
    canvas = Canvas(str(notes / "rocks.pdf"))
    for line in ("Basalt forms when lava cools quickly.", "Slate splits into thin sheets."):
        canvas.drawString(72, 500, line)
        canvas.showPage()
    canvas.save()
    found = read(parts, "rocks.pdf", page=2)
    assert (found.text, found.page, found.line_start) == ("Slate splits into thin sheets.", 2, None)
    with pytest.raises(RequestError, match="Choose from 1-2"):
        read(parts, "rocks.pdf", page=3)
