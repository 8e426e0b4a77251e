from playwright.sync_api import expect


def test_an_imported_course_is_marked_in_settings_and_can_be_removed(site, visit, tmp_path):
    courses, file = site.parts.courses, tmp_path / "biology.recite"
    courses.export("biology", file)
    courses.add(file, "Sam's cells")
    page = visit("/settings")
    row = page.locator(".folder", has_text="Imported course")
    row.get_by_role("button", name="Remove Sam's cells").click()
    page.get_by_role("button", name="Remove the course").click()
    expect(row).to_have_count(0)
    assert [each.name for each in site.parts.folders()] == ["Notes"]
