import pytest

from recite.notes.text.spoilers import gives_away


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Types of ISOTOPES", "isotope"),
        ("What happens when a liquid evaporates?", "evaporation"),
        ("What does the TCB hold?", "Thread Control Block (TCB)"),
        ("The transport that is active", "active transport"),
        ("There are three", "3"),
        ("叶片吸收什么", "叶片"),
    ],
)
def test_any_form_of_the_key_gives_it_away(text, key):
    assert gives_away(text, key)


@pytest.mark.parametrize(
    ("text", "key"),
    [("Which kind of transport uses ATP?", "active transport"), ("A reaction", "ion"), ("13", "3")],
)
def test_a_shared_word_or_a_few_shared_letters_do_not(text, key):
    assert not gives_away(text, key)
