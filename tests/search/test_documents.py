"""Files of every kind, from the folder to a citation."""

import os

import docx
import pptx
import pytest

from recite.notes.excerpt import source_of
from tests.support import edit, write

FACT = "The glassy rock left by cooling lava is called obsidian."


def save_slides(file, *bodies):
    deck = pptx.Presentation()
    for body in bodies:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = "Rocks", body
    deck.save(file)


def question_on_the_fact(parts):
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    assert parts.questions.auditor.audit().failed == []
    return next(each for each in parts.store.bank.all() if each.answer == "obsidian")


def test_a_fact_on_a_slide_is_cited_by_slide_and_followed_to_another(parts, notes):
    save_slides(notes / "deck.pptx", "Welcome.", FACT)
    cited = question_on_the_fact(parts).citation
    assert (cited.page, cited.line_start, cited.line_end, cited.quote) == (2, None, None, FACT)

    save_slides(notes / "deck.pptx", "Welcome.", "A new slide.", FACT, "Goodbye.")
    question = question_on_the_fact(parts)
    assert parts.study.quiz.answer(question.id, "obsidian").citation.page == 3
    shown = source_of(parts.study.quiz.question_and_fact(question.id)[1], context=99).lines
    assert [(line.number, line.before + line.cited) for line in shown] == [
        (None, "Rocks"),
        (None, FACT),
    ]


def test_a_word_file_has_neither_lines_nor_pages(parts, notes):
    document = docx.Document()
    document.add_heading("Rocks")
    document.add_paragraph(FACT)
    document.save(notes / "essay.docx")
    cited = question_on_the_fact(parts).citation
    assert (cited.heading, cited.page, cited.line_start) == ("Rocks", None, None)


def test_a_half_written_file_is_listed_while_the_rest_go_on_and_is_read_when_whole(
    parts, notes, home
):
    save_slides(deck := notes / "deck.pptx", FACT)
    whole = deck.read_bytes()
    deck.write_bytes(whole[: len(whole) // 2])
    write(notes / "other.md", "Other.")
    parts.work.indexer.sweep()
    report = parts.server.status.full("")
    assert ([each.path for each in report.skipped], report.notes) == (["deck.pptx"], 2)

    deck.write_bytes(whole)
    assert question_on_the_fact(parts).citation.page == 1
    assert parts.server.status.full("").skipped == []
    deck.unlink()
    parts.work.indexer.sweep()
    assert list(home.extracted.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no quotation marks in a name")
def test_an_awkward_name_is_indexed_edited_and_deleted_like_any_other(parts, notes):
    note = write(notes / 'Newton\'s "laws" 100%_v2.MD', "Force is mass times acceleration.")
    for change, word, found in (
        (lambda: None, "acceleration", [note.name]),
        (lambda: edit(note, "Force", "Thrust"), "thrust", [note.name]),
        (note.unlink, "acceleration", []),
    ):
        change()
        parts.work.indexer.hint(note)
        parts.work.indexer.read_changes()
        assert [hit.note.path for hit in parts.searching.search.find(word, 5)] == found


def test_a_fact_near_the_end_of_one_enormous_line_is_found_and_quoted_alone(parts, notes):
    filler = " ".join(f"Sentence {n} says very little of any use at all." for n in range(500))
    write(notes / "long.md", f"{filler} {FACT} That is all.")
    parts.work.indexer.sweep()
    assert (
        parts.searching.search.best_fact(
            parts.searching.search.find("obsidian", 1)[0], "obsidian"
        ).citation.quote
        == FACT
    )
