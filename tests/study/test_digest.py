import shutil
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recite.core.schemas.quiz import Miss
from recite.server.routes.topics import get_digest
from recite.study.digest import markdown as digest_file
from recite.study.planning.outlook import status_line
from recite.system.paths import Home
from tests.server.routing import called
from tests.study.studying import learn
from tests.support import configure, edit, write

HOSTILE = [
    *("<img src=x>", "<script>", "![a](b.png)", "[a](b)", "[[b]]", "[a]: b", "<https://a.example>"),
    *("https://a.example", "www.a.example", "a@b.example", "`", "```", "\\", "*a*", "# ", "- "),
    *("1. ", "> ", "---", "&lt;", "\n", "\r", "\n\n", "    ", " "),
]


def keys(misses):
    return [each.answer for each in misses]


def test_confident_mistakes_lead_and_stay_until_they_are_put_right(parts, bank, clock):
    parts.study.quiz.answer(bank["Lysosome"].id, "ribosome", confident=False)
    parts.study.quiz.answer(bank["ATP"].id, "water", confident=True)
    parts.study.quiz.answer(bank["Ribosome"].id, "ribosome", confident=True)
    clock.advance(days=1)
    digest = called(get_digest, parts)
    assert (keys(digest.confident_mistakes), keys(digest.missed)) == (["ATP"], ["Lysosome"])
    assert digest.summary.startswith("1 confident mistake, 3 questions due (2 min)")
    assert [(row.topic, row.missed) for row in digest.weakest] == [("Cells", 2)]
    text = digest.file.read_text(encoding="utf-8")
    assert text.index(digest.confident_mistakes[0].citation.quote) < text.index("About 2 minutes")

    parts.study.quiz.answer(bank["Lysosome"].id, "lysosome")
    clock.advance(days=1)
    assert (keys(parts.study.digest().confident_mistakes), parts.study.digest().missed) == (
        ["ATP"],
        [],
    )
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    assert parts.study.digest().confident_mistakes == []


def test_a_miss_after_midnight_belongs_to_the_evening_before(parts, bank, clock):
    clock.go_to("01:00")
    parts.study.quiz.answer(bank["ATP"].id, None)
    clock.go_to("03:59")
    night = parts.study.digest()
    clock.go_to("04:00")
    assert keys(night.missed) == keys(parts.study.digest().missed) == ["ATP"]
    assert (night.missed_when, parts.study.digest().missed_when) == ("today", "yesterday")
    assert parts.study.digest().since == night.date


def test_nothing_due_is_up_to_date_only_when_nothing_is_left_over(parts, bank, notes, home, clock):
    def said():
        digest = parts.study.digest()
        return f"{digest.headline}. {digest.plan}"

    first, *others = bank.values()
    configure(home, study={"new_per_day": 0})
    assert said() == "Nothing is due right now. 4 new questions still to be seen."
    learn(parts, *others)
    parts.study.quiz.answer(first.id, None)
    assert said().endswith("now. 1 missed question will come back within ten minutes.")
    assert status_line(parts.planning.planner) == "1 missed question coming back shortly"
    clock.advance(minutes=10)
    assert said() == "1 question due. About 1 minute: 1 to review."
    learn(parts, first)
    assert said().startswith("You are up to date.")
    shutil.rmtree(notes)
    assert said().startswith("Your notes are out of reach. 1 note cannot be opened")
    assert "1 note out of reach" in parts.study.digest().summary


def test_it_reaches_back_over_days_away(parts, bank, clock):
    parts.study.quiz.answer(bank["ATP"].id, None)
    day = clock.now.date()
    clock.advance(days=9)
    digest = parts.study.digest()
    assert (digest.since, keys(digest.missed)) == (day, ["ATP"])
    assert "yesterday" not in digest.summary + digest_file.as_markdown(digest)


def test_a_changed_note_is_announced_once(parts, bank, notes, clock):
    def save(name, at):
        clock.go_to(at)
        write(notes / name, name)
        parts.work.indexer.sweep()

    clock.advance(days=3)
    save("early.md", "07:00")
    clock.go_to("09:00")
    assert "1 note changed" in parts.study.notices.take().body
    save("late.md", "10:00")
    assert [each.path for each in parts.study.digest().changed] == ["late.md", "early.md"]
    clock.go_to("09:00")
    assert [each.path for each in parts.study.digest().changed] == ["late.md"]


def test_only_a_fact_that_was_asked_is_shown_old_beside_new(parts, bank, notes, clock):
    parts.study.quiz.answer(bank["ATP"].id, "water")
    clock.advance(days=1)
    edit(notes / "biology/cells.md", "ATP", "GTP")
    edit(notes / "biology/cells.md", "movement of water", "movement of salt")
    parts.work.indexer.sweep()
    assert len(parts.questions.changed_facts.since(clock.now)) == 2
    digest = parts.study.digest()
    (fact,) = digest.restated
    assert (fact.old[-4:], fact.new[-4:], fact.citation.line_start) == ("ATP.", "GTP.", 7)
    assert digest.missed == []


def test_it_counts_down_to_an_exam_whose_notes_are_listed_first(parts, bank, notes, home, clock):
    write(notes / "art/fresco.md", "Wet plaster.")
    write(notes / "zoology/bats.md", "They fly.")
    configure(home, subjects={"zoology": {"exam": str(clock.now.date() + timedelta(days=3))}})
    parts.work.indexer.sweep()
    digest = parts.study.digest()
    assert [(each.subject, each.days_left) for each in digest.exams] == [("zoology", 3)]
    assert "zoology exam in 3 days" in digest.summary
    assert [(each.path, each.questions) for each in digest.uncovered] == [
        ("zoology/bats.md", 0),
        ("biology/cells.md", 4),
        ("art/fresco.md", 0),
    ]
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    assert parts.study.digest().uncovered_count == 2


def test_an_archived_subject_leaves_nothing_to_announce(parts, bank, home, clock):
    clock.advance(days=2)
    parts.study.quiz.answer(bank["ATP"].id, "water", confident=True)
    clock.advance(days=1)
    assert not parts.study.digest().is_empty
    configure(home, subjects={"biology": {"archived": True}})
    digest = parts.study.digest()
    assert (digest.is_empty, digest.uncovered, digest.summary) == (True, [], "Nothing due.")


def test_the_file_is_not_read_as_a_note_when_the_home_is_among_the_notes(parts, notes):
    inside = Home.at(notes / "recite")
    inside.create()
    digest_file.save(digest := parts.study.digest(), inside)
    assert inside.digest(digest.date).is_file()
    parts.work.indexer.sweep()
    assert [each.path for each in parts.store.catalogue.records()] == ["biology/cells.md"]


def test_the_digest_is_shown_even_if_its_file_cannot_be_written(parts, home):
    write(home.digests, "in the way")
    assert called(get_digest, parts).file is None


@pytest.fixture
def with_text(parts, bank):
    """The file's tokens, with this text in each place that a student's text can reach."""
    digest = parts.study.digest()

    def tokens(text):
        citation = replace(bank["ATP"].citation, path=text, quote=text)
        missed = [Miss(1, bank["ATP"].type, text, text, text, citation, confident=False)]
        markdown = digest_file.as_markdown(replace(digest, summary=text, plan=text, missed=missed))
        return MarkdownIt().enable("table").parse(markdown)

    return tokens


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=6).map("".join).filter(str.strip))
def test_the_students_text_stays_text_in_the_file(with_text, text):
    tokens = with_text(text)
    assert [each.type for each in tokens] == [each.type for each in with_text("plain")]
    inline = [child for each in tokens for child in each.children or []]
    assert {each.type for each in inline} <= {"text", "code_inline"}
    assert not any(".example" in each.content for each in inline if each.type == "text")


def test_the_commands_show_what_the_daemon_found(recite, notes):
    recite.run("start", notes, "--no-tray")
    recite.run("generate")
    recite.run("answer", recite.json("questions")[0]["id"], "granite")
    (row,) = recite.json("mastery")
    assert (row["subject"], row["topic"], row["questions"], row["reviews"]) == (
        "biology",
        "Cells",
        4,
        1,
    )
    shown = recite.run("mastery").stdout
    assert "1 of 4" in shown
    assert "100% covered, 50% seen, 0% remembered" in shown
    assert "biology: 2 of 2 sections covered, 1 seen" in recite.run("coverage", "Biology").stdout
    assert "Notes/biology/cells.md:5" in recite.run("overview", "biology", "cells").stdout
    assert "“a&b”" in recite.run("overview", "a&b", code=1).stderr
    assert "biology › Cells" in recite.run("digest").stdout
