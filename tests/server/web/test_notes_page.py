import os

import pytest
from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no angle brackets in a name")
def test_coverage_skipped_files_and_search_only(site, visit, bank):
    named = "biology/<img src=x onerror=alert(1)>.md"
    site.put({named: "Nothing much.\n", "biology/old.doc": "x"}, questions=False)
    site.parts.study.quiz.answer(bank["Ribosome"].id, "Ribosome")
    for discarded in bank.keys() - {"Ribosome", "Lysosome"}:
        site.api(f"questions/{bank[discarded].id}/state", {"move": "discard"})

    page = visit("/notes")
    cells = page.locator(".note", has_text="cells.md")
    expect(cells).to_contain_text("1 of 2 sections covered")
    expect(cells).to_contain_text("2 questions, 1 asked")
    page.get_by_text("1 file skipped").click()
    expect(page.locator("#skipped")).to_contain_text("Save or export it as .docx")
    assert_accessible(page)

    cells.get_by_label("Search only").check()
    expect(cells.get_by_role("button", name="Write more")).to_be_disabled()
    assert site.api("status")["due"] == 0
    page.get_by_label("Show", exact=True).select_option("Without questions")
    expect(page.locator(".note a")).to_have_text([named.removeprefix("biology/")])


def test_a_note_is_search_only_by_its_folder(site, home):
    configure(home, notes={"search_only": ["biology"]})
    (note,) = site.api("library", showing="search_only")["notes"]
    assert (note["search_only"], note["by_its_folder"]) == (True, True)


def test_a_contradiction_is_shown_with_both_citations_and_settled(site, visit):
    boils = "Pure water boils at {} °C.\n\n" + f"`{HOSTILE}`\n"
    site.put({"a.md": boils.format(100), "b.md": boils.format(90)}, questions=False)
    site.parts.work.indexer.compare(60)
    page = visit("/")
    page.get_by_role("link", name="Say which is right").click()
    expect(page.locator(".dispute mark")).to_have_count(2)
    cited = page.locator(".dispute figcaption a").all_text_contents()
    assert sorted(cited) == ["a.md, line 1", "b.md, line 1"]
    assert_accessible(page)
    page.locator(".side", has_text="100 °C").get_by_role("button", name="is right").click()
    expect(page.locator("#contradictions")).to_be_hidden()
    (dispute,) = site.parts.questions.contradictions.disputes.standing()
    assert "100" in getattr(dispute, dispute.ruling).text
