"""Every deck here is imported, and every card rendered, by Anki's own package."""

import html
import re
import shutil
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from recite.core.errors import RequestError
from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.core.schemas.bank import LedgerEntry
from recite.core.schemas.sharing import AnkiRequest
from recite.questions import suspending
from recite.server.routes.anki import export_to_anki
from recite.sharing.anki import package
from recite.sharing.anki.origins import origins
from tests.questions.banking import put
from tests.server.routing import called
from tests.support import configure, edit, write

GAP = QuestionType.GAP


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """An export waits for the next second. Here one has passed whenever it looks."""
    hurried = SimpleNamespace(time=count(time.time()).__next__, sleep=time.sleep)
    monkeypatch.setattr(package, "time", hurried)


@pytest.fixture
def anki(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as collection:
        yield collection


@pytest.fixture
def export(parts, tmp_path):
    def to(path=tmp_path / "deck.apkg", subject=None):
        return called(export_to_anki, parts, AnkiRequest(path=path, subject=subject))

    return to


@pytest.fixture
def send(export, anki):
    """Exports, imports, and gives Anki's cards in the order in which they are first shown."""

    def cards(subject=None):
        request = ImportAnkiPackageRequest(package_path=export(subject=subject).path)
        assert not anki.import_anki_package(request).log.conflicting
        return [anki.get_card(each) for each in anki.find_cards("", order="c.due")]

    return cards


def seen(side):
    """The text that a browser would show."""
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", side, flags=re.DOTALL))


def note_with(parts, notes, text, path="misc/note.md"):
    write(notes / path, text)
    parts.work.indexer.sweep()
    return path


def test_each_subject_is_a_deck_and_each_back_cites_the_note(parts, notes, anki, send, home):
    put(parts, "biology/cells.md", "Osmosis", "What is osmosis?", "water crossing a membrane")
    path = note_with(parts, notes, "Rome had two **consuls**.", "history/rome.md")
    put(parts, path, "Rome", "Rome had two _____.", "consuls", GAP)
    configure(home, subjects={"C++::Rome": {"folders": ["history"]}})

    osmosis, gap = send()

    assert [anki.decks.name(each.did) for each in (osmosis, gap)] == [
        "Recite::biology",
        "Recite::C++∷Rome",
    ]
    assert "membrane" not in seen(osmosis.question())
    assert "<b>Osmosis</b> is the movement of water across a membrane." in osmosis.answer()
    assert "Notes/biology/cells.md:5 · Cells › Transport" in seen(osmosis.answer())
    assert gap.note()["Text"] == "Rome had two {{c1::consuls}}."
    assert "Rome had two [...]." in seen(gap.question())


def test_a_second_import_updates_cards_and_keeps_their_reviews(
    parts, notes, anki, send, monkeypatch
):
    monkeypatch.setattr(package, "time", time)
    path = note_with(parts, notes, "Rome had two consuls.\n\nA legion had ten cohorts.\n")
    plain = parts.store.bank.get(put(parts, path, "Rome", "How many consuls had Rome?", "two"))
    gap = parts.store.bank.get(
        put(parts, path, "A legion", "A legion had _____ cohorts.", "ten", GAP)
    )
    for question in (plain, gap):
        parts.store.ledger.record(accepted(question))
    before = send()
    before[0].start_timer()
    anki.sched.answerCard(before[0], 3)

    for question, kind, text in [
        (plain, GAP, "Rome had _____ consuls."),
        (gap, QuestionType.SHORT_ANSWER, "How many cohorts had a legion?"),
    ]:
        _, fact = parts.study.quiz.question_and_fact(question.id)
        parts.store.bank.rewrite(question, Draft(SUBMITTED, kind, text, question.answer, fact))
    (notes / path).rename(notes / "misc" / "rome.md")

    assert {each.id for each in send()} == {each.id for each in before}
    consuls, cohorts = (anki.get_card(each.id) for each in before)
    assert consuls.reps == 1
    assert "Rome had _____ consuls." in seen(consuls.question())
    assert "How many cohorts had a legion?[...]" in seen(cohorts.question())
    assert "legion?ten" in seen(cohorts.answer())
    assert "misc/rome.md:3" in seen(cohorts.answer())


def accepted(question):
    wording = question.source, question.text, question.answer, question.citation
    return LedgerEntry(question.created_at, *wording, (), None, question.id, question.type)


def test_a_corrected_fact_and_a_better_wording_take_over_the_old_card(parts, notes, send):
    path = note_with(parts, notes, "A legion had nine cohorts.\n")
    put(parts, path, "A legion", "A legion had _____ cohorts.", "nine", GAP)
    (before,) = send()

    edit(notes / path, "nine", "ten")
    parts.work.indexer.sweep()
    successor = put(parts, path, "A legion", "A legion had _____ cohorts.", "ten", GAP)
    reworded = put(parts, path, "A legion", "How many cohorts had a legion?", "ten")
    parts.store.bank.replace(parts.store.bank.get(successor), reworded)

    (after,) = send()
    assert after.id == before.id
    assert "How many cohorts had a legion?ten" in seen(after.answer())
    assert "nine" not in after.answer()


def test_two_students_first_questions_are_two_cards(parts, clock):
    mine = parts.store.bank.get(
        put(parts, "biology/cells.md", "Osmosis", "What is osmosis?", "water")
    )
    clock.advance(microseconds=1)
    theirs = replace(mine, created_at=clock())

    assert origins([mine], [], []) != origins([theirs], [], [])


def test_text_that_looks_like_markup_stays_text(parts, notes, anki, send):
    odd = (
        "<img src=x onerror=go()> &amp; {{c2::x}} {{Quote}} }} a::b [sound:a.mp3] [[type:Quote]]"
        " [latex]x[/latex] [anki:tts lang=en_US]hi[/anki:tts] costs $5 or $10 \\( שלום"
    )
    path = note_with(parts, notes, f"Beware {odd}", "misc/a&b.txt")
    put(parts, path, "Beware", f"Why {odd}", f"Because\x1f {odd}")
    put(parts, path, "Beware", f"Mind _____ and {odd}", odd, GAP)

    plain, gap = send()

    assert f"Why {odd}" in seen(plain.question())
    assert f"Because {odd}" in seen(plain.answer())
    assert f"Mind [...] and {odd}" in seen(gap.question())
    assert f"Mind {odd} and {odd}" in seen(gap.answer())
    for card in (plain, gap):
        assert "misc/a&b.txt:1" in seen(card.answer())
        assert not re.search(r"<img|\\\(|\[\[type:", card.answer())
        assert not card.answer_av_tags()


def test_maths_is_set_for_mathjax_even_round_a_gap(parts, notes, send):
    path = note_with(parts, notes, r"The energy is $E = \frac{mv^{2}}{2}$ if $v<c$.")
    put(parts, path, "The", "The energy is _____.", r"$\frac{mv^{2}}{2}$", GAP)
    put(parts, path, "The", r"The energy is $E = \frac{mv^_____}{2}$.", "2", GAP)
    put(parts, path, "The", r"What is $\href{https://example.com}{E}$?", "$$x^{2}$$")

    whole, within, link = send()

    assert "The energy is [...]." in seen(whole.question())
    assert r"The energy is \(\frac{mv^{2}}{2}\)." in seen(whole.answer())
    assert r"\(E = \frac{mv^{[...]}}{2}\)" in seen(within.question())
    assert r"\(E = \frac{mv^{2}}{2}\) if \(v<c\)." in seen(within.answer())
    assert r"\(" not in link.question()
    assert r"\[x^{2}\]" in seen(link.answer())


def test_choices_are_on_the_front_and_code_is_set_as_code(parts, notes, send):
    code = "for n in [1, 2]:\n    print('$a$', n < 2)  # ```"
    path = note_with(parts, notes, f"Loops repeat.\n\n```python\n{code}\n```\n")
    prose, first, *rest = parts.store.loader.read(parts.store.folders()[0], path).facts()
    block = replace(first, rest=tuple(each.sentence for each in rest))
    asked, printed = f"What does this print?\n````python\n{code}\n````", "$a$ True\n$a$ False"
    for draft in [
        Draft(SUBMITTED, "multiple_choice", "Which repeat?", "Loops", prose, ("Ifs", "Loops")),
        Draft(SUBMITTED, "code_output", asked, printed, block, solution=code),
    ]:
        parts.store.bank.add(draft, parts.store.clock())

    choice, output = send()

    assert "Which repeat?a) Ifsb) Loops" in seen(choice.question())
    assert seen(choice.note()["Answer"]) == "b) Loops"
    blocks = re.findall("<pre.*?</pre>", output.answer(), re.DOTALL)
    assert [seen(each) for each in blocks] == [code, printed, code]


def test_only_questions_that_would_be_asked_are_exported(parts, notes, bank, home, export):
    suspending.suspend(parts.store.bank, bank["ATP"])
    edit(notes / "biology" / "cells.md", "- **Lysosome**: a sac of digestive", "Gone are")
    put(parts, note_with(parts, notes, "Rome had two consuls."), "Rome", "How many consuls?", "two")
    configure(home, subjects={"misc": {"archived": True}})

    assert export().decks == {"Recite::biology": 2}
    assert export(subject="MISC").decks == {"Recite::misc": 1}
    with pytest.raises(RequestError, match="biology"):
        export(subject="Law")


def test_a_failed_export_leaves_the_earlier_file(parts, notes, export, tmp_path):
    earlier = write(tmp_path / "deck.apkg", "earlier")
    with pytest.raises(RequestError, match="no active questions"):
        export()

    parts.work.batch_writer.top_up()
    shutil.move(notes, tmp_path / "unplugged")
    with pytest.raises(RequestError, match="cannot be read right now"):
        export()
    assert earlier.read_text(encoding="utf-8") == "earlier"


def test_nothing_but_the_deck_is_written(notes, bank, export, tmp_path, monkeypatch):
    folder = tmp_path / "out"
    (folder / "taken.apkg").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    for path, cause in [
        (notes / "biology" / "cells.md", "ends in .apkg"),
        (Path("deck.apkg"), "not a full path"),
        (folder / "missing" / "deck.apkg", "cannot be written"),
        (folder / "taken.apkg", "cannot be written"),
    ]:
        with pytest.raises(RequestError, match=cause):
            export(path)

    assert [each.name for each in folder.iterdir()] == ["taken.apkg"]
