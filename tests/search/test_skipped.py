from recite.clients.cli.status import some_of
from recite.core.schemas.status import Skipped
from recite.search.skipped import by_cause


def test_skipped_files_are_grouped_with_the_rarest_cause_first_and_pictures_last():
    reasons = {
        "a.png": "It is a picture.",
        "b.pdf": "Page 3 is damaged.",
        "c.pdf": "Pages 1, 2 and 14 are damaged.",
        "d.pdf": "1,200 of its pages are damaged.",
        "z.apkg": "Export it.",
    }
    groups = by_cause(Skipped("Notes", *each) for each in reasons.items())
    paths = [[each.path for each in group.files] for group in groups]
    assert paths == [["z.apkg"], ["b.pdf", "c.pdf", "d.pdf"], ["a.png"]]


def test_only_the_first_few_of_a_group_are_named():
    files = [Skipped("Notes", f"{n}.png", "It has no text.") for n in range(300)]
    assert some_of(files) == "0.png, 1.png, 2.png and 297 more"
