from contextlib import closing

import pytest

from recite.core.config import Config
from recite.core.schemas.status import ModelStatus
from recite.models.registry import ModelRegistry, Workers
from recite.notes.text.language import (
    Language,
    is_english,
    is_far_from_english,
    is_foreign,
    language_of,
)

ENGLISH = "The nucleus was discovered by Robert Brown.", "Brown found the nucleus."
RUSSIAN = "Ядро клетки открыл Роберт Броун."
ITALIAN = "Il nucleo della cellula fu scoperto da Robert Brown."


@pytest.mark.parametrize(
    "text",
    [
        ITALIAN,
        "La capital del Perú es Lima.",
        "A fotossíntese ocorre nos cloroplastos das plantas.",
        "De hoofdstad van Peru is Lima, en het ligt aan zee.",
        "L'eau bout à cent degrés.",
        "Stolicą Polski jest Warszawa.",
        "Vatten kokar vid hundra grader och fryser vid noll, är det sagt.",
        "秘鲁的首都是利马。",
        "ペルーの首都はリマです。",
        "페루의 수도는 리마입니다.",
        "Столица Перу — Лима.",
        "Η πρωτεύουσα του Περού είναι η Λίμα.",
        "عاصمة بيرو هي ليما",
        "पेरू की राजधानी लीमा है।",
    ],
)
def test_other_languages_are_told_from_english(text):
    assert (is_foreign(text), is_english(text), language_of(text)) == (True, False, Language.OTHER)


@pytest.mark.parametrize(
    "text",
    [
        *ENGLISH,
        "Capital of Peru? Lima",
        "Schrödinger, Ampère: wave equation, current",
        "ΔG = ΔH − TΔS; 25 cm³, 1 mol/dm³, 5 μm",
        "Leonardo da Vinci and Ludwig van Beethoven died in France and Austria.",
        "Cells die (Kerr et al., 1972)",
    ],
)
def test_terse_english_and_its_borrowings_are_not_foreign(text):
    assert (is_foreign(text), language_of(text)) == (False, Language.ENGLISH)


def test_german_is_told_from_its_neighbours():
    assert language_of("Die Osmose ist die Diffusion von Wasser.") is Language.GERMAN


def test_only_the_neighbours_of_english_are_near_it():
    french, polish = "L'eau bout à cent degrés.", "Stolicą Polski jest Warszawa."
    texts = ENGLISH[0], ITALIAN, french, RUSSIAN, polish
    assert list(map(is_far_from_english, texts)) == [False, False, False, True, True]


def test_each_pair_goes_to_the_model_for_its_language(workers):
    registry = ModelRegistry(Config, workers)
    assert registry.entailer_for(RUSSIAN).prepare()
    pairs = (RUSSIAN, "Броун открыл ядро."), ENGLISH, (RUSSIAN, "Ядро клетки открыл не Броун.")
    same, english, other = registry.infer(pairs)
    assert min(same.follows, english.follows, other.contradicted) > 0.5
    assert [english] == registry.entailer.infer([ENGLISH])


def test_the_multilingual_model_is_fetched_only_for_a_language_far_from_english(monkeypatch):
    with closing(Workers()) as workers:
        registry, absent = ModelRegistry(Config, workers), ModelStatus("multilingual", "waiting")
        monkeypatch.setattr(workers.multilingual_entailer, "status", absent)
        monkeypatch.setattr(workers.multilingual_entailer, "prepare", lambda: False)
        registry.entailer_for(ITALIAN)
        assert absent not in registry.statuses()
        assert registry.infer([(RUSSIAN, RUSSIAN)]) is None
        assert absent in registry.statuses()
