import pytest

from recite.questions.examinable import examinable_in
from recite.questions.writers.faithfulness import first_flaw
from tests.support import write

TOOL = "The **depth gauge** gives the distance between a boat and the muddy bottom of the harbour."
POINT = (
    "The **dew point** is the temperature at which rising air holds enough vapour for small "
    "droplets to form on cold grass."
)


@pytest.mark.parametrize(
    ("text", "worded", "check"),
    [
        (TOOL, "Which tool gives the distance between a boat and the bottom of the harbour?", None),
        (
            TOOL,
            "What is the name for the distance between a boat and the bottom of the harbour?",
            "keeps_the_verb",
        ),
        (
            POINT,
            "At which temperature does rising air hold enough vapour for droplets to form?",
            None,
        ),
        (
            POINT,
            "Which droplets form on cold grass at the temperature where air holds enough vapour?",
            "keeps_the_order",
        ),
    ],
)
def test_a_wording_must_ask_for_what_the_key_is(parts, notes, text, worded, check):
    write(notes / "sea.md", text)
    note = parts.library.read(parts.folders()[0], "sea.md")
    (found,) = examinable_in(note, note.passages[0])
    flaw = first_flaw(found, worded)
    assert (flaw and flaw.check) == check
