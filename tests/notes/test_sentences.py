import pytest

from recite.notes import sentences


def split(text):
    return [each.text for each in sentences.within(text)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The U.S. Army reached St. Louis.",
        "It is caused by Y. pestis in fleas.",
        "The proof by the mathematician G. H. Hardy is in Vol. 2 on p. 14.",
        "Apple Inc. made it, as Smith et al. (2001) say.",
        "It was settled in Marbury v. Madison.",
        "Die Einheit kam am 3. Oktober 1990.",
        "Im späten 18. und 19. Jahrhundert wuchs z. B. Berlin um 2 Mio. Menschen.",
        "Ludwig XIV. von Frankreich las, was 44 v. Chr. geschah.",
        "Das ist der 2. Hauptsatz.",
    ],
)
def test_abbreviations_initials_and_ordinals_do_not_end_a_sentence(sentence):
    assert split(f"{sentence} Next one.") == [sentence, "Next one."]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("He moved to the U.S.", "The war followed."),
        ("Lemons hold Vitamin C.", "It prevents scurvy."),
        ("The answer is 12.", "Twelve is even."),
        ("It takes 5 ms.", "Disks are slower."),
        ("The answer is no.", "Nobody knows why."),
        ("Er nannte es „Zelle.“", "Später kam mehr."),
        ("Rome fell.[12]", "Trade shrank."),
        ("cells divide.", "then they grow."),
    ],
)
def test_a_sentence_may_end_in_what_looks_like_an_abbreviation(first, second):
    assert split(f"{first} {second}") == [first, second]


def test_chinese_sentences_keep_their_closing_quotation_marks():
    assert split("他说：“叶片吸收阳光。”根呢?pH值是七。") == [
        "他说：“叶片吸收阳光。”",
        "根呢?",
        "pH值是七。",
    ]


def test_chinese_that_runs_on_is_cut_at_a_comma():
    assert all(piece.endswith("，") for piece in split("植物的叶片吸收着阳光，" * 200))
