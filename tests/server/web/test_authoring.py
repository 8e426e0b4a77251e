from playwright.sync_api import expect

from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.questions.rubrics import rubric_of
from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import edit

FOUGHT = "The Battle of Actium was fought in 31 BC."
SELECT = """(sentence, words) => {
    const at = sentence.textContent.lastIndexOf(words);
    const text = sentence.firstChild;
    getSelection().setBaseAndExtent(text, at, text, at + words.length);
}"""
GAP_FOR = """async ([quote, words]) => {
    const { gapFor } = await import("/static/gaps.js");
    return gapFor(quote, words, quote.slice(0, quote.lastIndexOf(words)));
}"""
# The sentence with the wanted gap in brackets, and the last place in it that was selected.
GAPS = [
    ("The capital of Peru is [Lima].", "im"),
    ("The capital of Peru is [Lima].", "Lima."),
    ("Cells were first seen by [Robert Hooke] in cork.", "bert Ho"),
    ("A cation is an [ion] with a positive charge.", "ion"),
    ("The kidney makes [anti-diuretic] urine at night.", "diur"),
    ("The kidney makes [anti-diuretic] urine at night.", "nti"),
    ("Mercury freezes at about [-38.8 °C] in the open.", "38"),
    ("Air is about [21%] oxygen by volume.", "21"),
    ("The pump drives [Na+] out of the cell.", "Na"),
    ("A hectare is ten thousand [m²] of land.", "m"),
    ("Die Hauptstadt von [Österreich] ist Wien.", "sterr"),
    ("Столица Перу называется [Лима].", "им"),
    ("भारत की राजधानी [दिल्ली] है।", "ल्ल"),
    ("عاصمة مصر هي [القاهرة] منذ قرون.", "قاه"),
    ("中国的[首都]是北京。", "首"),
]


def test_a_suggested_gap_blanks_whole_words_in_any_script(visit):
    page = visit("/bank")
    for marked, words in GAPS:
        before, answer, after = marked.replace("]", "[").split("[")
        gap = page.evaluate(GAP_FOR, [before + answer + after, words])
        assert gap == {"question": f"{before}_____{after}", "answer": answer}
    assert page.evaluate(GAP_FOR, [FOUGHT, "."]) == page.evaluate(GAP_FOR, [FOUGHT, FOUGHT]) == {}
    twice = "Cell walls surround each plant cell."
    assert page.evaluate(GAP_FOR, [twice, "cel"]) == {"answer": "cell"}


def test_a_refused_question_is_added_anyway_and_shown_as_the_students_own(site, visit):
    site.put({"rome.md": FOUGHT}, questions=False)
    page = visit("/note?folder=Notes&path=rome.md")
    page.get_by_text("The Battle").evaluate(SELECT, "t")
    page.get_by_role("button", name="Add a question").click()
    question, answer = page.get_by_role("dialog").get_by_role("textbox").all()
    expect(question).to_have_value(FOUGHT.replace("fought", "_____"))
    anyway = page.get_by_role("button", name="Add anyway")
    expect(anyway).to_be_hidden()

    question.fill("Who won the Battle of Actium?")
    answer.fill("Octavian")
    answer.press("Enter")
    expect(anyway).to_be_visible()
    assert_accessible(page)
    answer.fill(HOSTILE)
    expect(anyway).to_be_hidden()
    answer.press("Enter")
    anyway.click()
    expect(page.locator("#toast")).to_contain_text("Question added")

    page = visit("/bank")
    expect(page.locator(".entry .badge")).to_have_text("Your own")
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_role("textbox").last.fill("Octavian")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Save anyway").click()
    expect(page.locator(".entry .key")).to_have_text("Octavian")
    page.get_by_role("button", name="How they were checked").click()
    expect(page.get_by_role("dialog")).to_contain_text("You overruled the checks 2 times")


def test_an_agent_cannot_overrule_the_gate(site):
    body = {"question": "Who made it?", "answer": "Nobody", "quote": "The sodium pump gets"}
    assert "Only the student" in site.request("questions", body, source="agent", anyway=True).text
    assert site.api("questions") == []


def test_a_stale_question_is_brought_up_to_date_beside_its_old_text(site, visit):
    site.put({"rome.md": FOUGHT}, questions=False)
    number = site.add("When was the Battle of Actium fought?", "31 BC", FOUGHT)
    edit(site.notes / "rome.md", "31", "32")
    site.put({})
    page = visit("/bank?state=stale")
    both = [FOUGHT, FOUGHT.replace("31", "32")]
    expect(page.locator(".entry .change blockquote")).to_have_text(both)
    assert_accessible(page)
    page.get_by_role("button", name="Edit").click()
    expect(page.get_by_role("dialog").locator("blockquote")).to_have_text(both)
    expect(page.get_by_role("dialog").get_by_role("textbox").last).to_have_value("32 BC")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert [q.id for q in site.parts.store.bank.active() if q.answer == "32 BC"] == [number]


def test_a_questions_points_are_listed_with_their_lines(site, visit):
    site.put(
        {"ice.md": "Ice floats:\n\n- it is less dense\n- bonds hold it open\n"}, questions=False
    )
    note = site.parts.store.loader.read(site.parts.store.folders()[0], "ice.md")
    fact, points = note.extended(next(note.facts()), 2), ["it is less dense", "bonds hold it open"]
    asked = QuestionType.EXPLAIN, "Why does ice float?", "; ".join(points)
    draft = Draft(SUBMITTED, *asked, fact, rubric=rubric_of(points, fact))
    site.parts.store.bank.add(draft, site.clock())
    (listed,) = site.api("questions")
    assert [each["citation"]["line_start"] for each in listed["points"]] == [3, 4]
    site.api(
        "questions",
        {"question": "What is this?", "answer": "Frozen water", "quote": "Ice floats"},
        anyway=True,
    )  # SHOT
    page = visit("/bank")
    page.get_by_text("Marked on 2 points").click()
    expect(page.locator(".points li")).to_contain_text(points)
    assert_accessible(page)
    page.get_by_label("Show answers").uncheck()
    expect(page.locator(".points")).to_be_hidden()
