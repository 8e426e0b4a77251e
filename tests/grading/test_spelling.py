"""Accents, typos and terms that look alike."""

import pytest

from recite.core.verdict import AnswerKey
from recite.grading.exact import respelt
from recite.notes.text.forms import same_answer
from tests.grading.test_exact import NAME, Notes, find, verdict

TRANSLATE = "What is the Spanish for “it”?"


@pytest.mark.parametrize(
    ("key", "typed", "remark"),
    [
        ("año", "ano", "Your “n” lacks a mark."),
        ("el año", "it's el ano", "Your “n” lacks a mark."),
        ("schön", "schon", "Your “o” lacks a mark."),
        ("élève", "éléve", "Your “é” has the wrong mark."),
        ("hablo", "habló", "Your “ó” takes no mark."),
        ("mǎ", "mā", "Your “ā” has the wrong mark."),
        ("nǐ hǎo", "ni2 hao3", "A tone differs."),
        ("ข้าว", "ขาว", "Your “ข” lacks a mark."),
    ],
)
def test_a_wrong_mark_in_a_translation_is_pointed_out(key, typed, remark):
    finding = find(key, typed, TRANSLATE)
    assert (finding.verdict, finding.remark) == ("incorrect", remark)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("habló", "Habló"),
        ("schön", "schoen"),
        ("die Größe", "die Groesse"),
        ("cœur", "coeur"),
        ("mǎ", "ma3"),
        ("nǐ hǎo", "ni3hao3"),
        ("lǜ", "lv4"),
        ("māma", "ma1 ma5"),
    ],
)
def test_a_keyboards_spelling_of_a_mark_passes(key, typed):
    assert verdict(key, typed, TRANSLATE) == "correct"


@pytest.mark.parametrize(("key", "typed"), [("habló", "hablé"), ("der Hund", "die Hund")])
def test_another_form_of_a_word_that_is_being_learnt_does_not_pass(key, typed):
    assert verdict(key, typed, TRANSLATE) == "unsure"


@pytest.mark.parametrize(
    ("question", "source", "key", "typed", "counts"),
    [
        ("What is meant by “year”?", "year :: año", "año", "ano", True),
        ("Was versteht man unter „Jahr“?", "Jahr :: année", "année", "annee", True),
        ("How do you say “where” in French?", "", "où", "ou", True),
        (
            "Which French sociologist studied suicide?",
            "",
            "Émile Durkheim",
            "Emile Durkheim",
            False,
        ),
        ("Who led in French Indochina?", "", "Hồ Chí Minh", "Ho Chi Minh", False),
        ("For Colombia, give: capital.", "Colombia | Bogotá", "Bogotá", "Bogota", False),
        ("Quelle est la racine de la variance ?", "", "l'écart-type", "l'ecart-type", False),
        (
            "Que signifie « moyenne » dans le cours ?",
            "moyenne :: espérance",
            "espérance",
            "esperance",
            False,
        ),
    ],
)
def test_marks_count_only_where_the_word_is_being_learnt(question, source, key, typed, counts):
    assert verdict(key, typed, question, source) == ("incorrect" if counts else "correct")


@pytest.mark.parametrize(
    ("one", "other"), [("ข้าว", "ขาว"), ("की", "का"), ("2^(n-1)", "2^n-1"), ("$5", "£5")]
)
def test_a_sign_that_is_no_letter_still_tells_answers_apart(one, other):
    assert not same_answer(one, other)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("analogous", "analagous"),
        ("serotonin", "seratonin"),
        ("diffraction", "difraction"),
        ("mitochondria", "mitochondeia"),
        ("phosphodiester bond", "phosphodiestr bond"),
        ("independent variable", "independant variable"),
        ("xylem", "xlyem"),
    ],
)
def test_a_typo_passes(key, typed):
    assert verdict(key, typed) == "correct"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("analogous", "homologous"),
        ("hypertonic", "hypotonic"),
        ("exothermic reaction", "endothermic reaction"),
        ("adenosine triphosphate", "adenosine diphosphate"),
        ("diffraction", "refraction"),
        ("meiosis", "mitosis"),
        ("alkene", "alkane"),
        ("ethanol", "ethanal"),
        ("ethanol", "methanol"),
        ("sodium sulfate", "sodium sulphite"),
        ("nucleotide", "nucleoside"),
        ("afferent", "efferent"),
        ("protons", "photons"),
        ("mRNA", "tRNA"),
        ("vitamin A", "vitamin D"),
        ("Henry VIII", "Henry VII"),
    ],
)
def test_a_neighbouring_term_fails(key, typed):
    assert verdict(key, typed) == "incorrect"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("evaporation", "vaporization"),
        ("disconnected", "unconnected"),
        ("conserved", "preserved"),
        ("flammable", "inflammable"),
        ("divalent", "bivalent"),
        ("conduction", "conducting"),
        ("cytoplasm", "cytosol"),
        ("complement", "compliment"),
    ],
)
def test_a_synonym_or_a_misspelling_that_looks_alike_is_not_failed(key, typed):
    assert verdict(key, typed) == "abstains"


BOND = AnswerKey("Which bond joins nucleotides?", "a phosphodiester bond", "It forms the backbone.")


def test_typos_are_put_right_and_nothing_else_is_changed():
    typed = "A Phosphodiestr  bond, 3'-5', in the bakcbone of nucleotdes!"
    assert respelt(BOND, typed, Notes()) == (
        "A Phosphodiester  bond, 3'-5', in the backbone of nucleotides!"
    )


@pytest.mark.parametrize(
    ("key", "typed", "notes"),
    [
        (BOND, "it farms nucleosides, and coins a phosphotriester", ""),
        (AnswerKey(NAME, "causal", ""), "casual", ""),
        (AnswerKey(NAME, "callose", ""), "calose", "Calose is a brand."),
        (AnswerKey("Quel est le produit de la pêche ?", "les cousins", ""), "les coussins", ""),
    ],
)
def test_a_real_word_is_never_changed(key, typed, notes):
    assert respelt(key, typed, Notes(notes)) == typed
