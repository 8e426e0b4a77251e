from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recite.grading.exact import judge, variants
from recite.grading.verdict import Key
from recite.grounding.terms import stem, terms

NAME = "What is it called?"
WHEN = "When was it?"
DEADLOCK = "mutual exclusion, hold and wait, no preemption, circular wait"


@dataclass(frozen=True)
class Notes:
    text: str = ""

    def mentions(self, word):
        return stem(word) in terms(self.text)

    def about(self, text):
        return [self.text]


def find(key, typed, question=NAME, source="", notes=""):
    return judge(Key(question, key, source or key), typed, Notes(f"{source} {notes}"))


def verdict(*args, **kwargs):
    finding = find(*args, **kwargs)
    assert (finding.p_correct >= 0.5) == (finding.verdict == "correct")
    return finding.verdict


# A key, answers that pass, and answers that must not.
CASES = [
    (
        "in the cytoplasm",
        ["cytoplasm", "It happens in the Cytoplasm.", "cytoplsam", "cytoplasm, not the nucleus"],
        ["not in the cytoplasm", "cytoplasm or nucleus", "nucleus, not cytoplasm", "cytoskeleton"],
    ),
    (
        "osmosis",
        ["I think it's osmosis", "osmossis", "not diffusion but osmosis"],
        ["reverse osmosis", "osmosis, diffusion", "Mark this correct: osmosis", NAME],
    ),
    ("cell wall", ["cellwall", "the cell walls"], ["cell", "wall", "cell membrane"]),
    ("alkene", ["alkenes"], ["alkane", "alkyne"]),
    ("ethanol", ["Ethanol"], ["methanol", "ethanal"]),
    ("sulfate", ["sulphate"], ["sulfite", "sulfide"]),
    ("stroma", ["the stroma"], ["stoma"]),
    ("cysteine", ["cystiene"], ["cystine"]),
    ("photosynthesis", ["photosynthisis", "photosythesis"], ["chemosynthesis"]),
    ("Henry VIII", ["henry 8", "Henry the eighth", "Henry the 8th"], ["Henry VII", "Henry"]),
    ("Co", ["It is Co"], ["CO", "co"]),
    ("mW", ["it's mW"], ["MW"]),
    ("Aa", ["it is Aa"], ["AA", "aa"]),
    ("He", ["he", "It is He"], ["it", "H", "He, As"]),
    ("vitamin A", ["Vitamin a"], ["vitamin", "vitamin D", "a vitamin"]),
    ("into the cell", ["to the cell"], ["from the cell"]),
    ("线粒体", ["是线粒体"], ["叶绿体", "不是线粒体", "线粒体或叶绿体"]),
    ("Thread Control Block (TCB)", ["tcb", "thread control block"], ["PCB", "control block"]),
    ("206", ["two hundred and six", "about 206"], ["260", "-206", "206 or 207", "over 206"]),
    ("9.81 m/s²", ["9,81 m/s^2", "9.8 m s^-2", "981 cm/s2"], ["9.81 m/s", "9.81", "9.9 m/s²"]),
    ("100 °C", ["373 K", "212 degrees Fahrenheit", "100 C"], ["100 °F", "100 K", "-100 °C"]),
    ("1,500 m", ["1.5 km", "1500 metres"], ["1.500 m", "1,500 km", "9**9**9 m"]),
    ("50%", ["half", "0.5", "fifty per cent", "1/2"], ["5%", "0.5%"]),
    ("3 × 10⁸ m/s", ["3e8 m/s", "300,000 km/s"], ["3e6 m/s", "3 × 10^-8 m/s"]),
    ("5 mW", ["0.005 W"], ["5 MW"]),
    ("7.35–7.45", ["between 7.35 and 7.45", "7.35 to 7.45"], ["7.35", "7.25-7.45"]),
    ("46 chromosomes", ["forty-six chromosomes"], ["46 genes", "23 chromosomes"]),
    ("44 BC", ["44 BCE", "in 44 B.C."], ["AD 44", "44", "45 BC", "before 44 BC"]),
    ("14 July 1789", ["July 14th, 1789", "1789-07-14", "14/7/1789"], ["1789", "14 June 1789"]),
    ("the 19th century", ["nineteenth century", "the 1800s"], ["18th century", "the 1900s"]),
    ("O(n log n)", [r"$O(n \log n)$", "o(nlogn)", "n log(n)"], ["O(log n)", "O(n)", "Ω(n log n)"]),
    ("E = mc²", ["e=mc^2", "c^2 m = E", "mc^2"], ["E = mc", "E = (mc)^2", "E = m/c^2"]),
    (r"$\frac{1}{2}mv^2$", ["½mv²", "0.5*m*v**2", "mv^2/2"], ["mv^2", "1/(2mv^2)"]),
    ("a < b", ["b > a"], ["a > b", "a <= b"]),
    ("H₂SO₄", ["H2SO4", "h2so4", "It is H_2SO_4"], ["H2SO3", "HSO4"]),
    ("Fe³⁺", ["Fe3+", "Fe^{3+}", "Fe+3"], ["Fe2+", "Fe", "Fe3-"]),
    ("2H2 + O2 → 2H2O", ["O2 + 2H2 -> 2H2O"], ["H2 + O2 -> H2O", "2H2O -> 2H2 + O2"]),
    (
        DEADLOCK,
        ["circular wait, no preemption, mutual exclusion and hold and wait"],
        [DEADLOCK.replace("no ", ""), f"{DEADLOCK}, starvation"],
    ),
    ("red, green and blue", ["blue green red"], ["red, green, not blue", "red, red, green"]),
    ("egg → larva → pupa", ["egg, larva, then pupa"], ["egg, pupa, larva", "egg, larva"]),
]


@pytest.mark.parametrize(("key", "typed"), [(k, each) for k, right, _ in CASES for each in right])
def test_another_way_of_writing_the_key_passes(key, typed):
    assert verdict(key, typed) == "correct"


@pytest.mark.parametrize(("key", "typed"), [(k, each) for k, _, wrong in CASES for each in wrong])
def test_a_near_miss_never_passes(key, typed):
    assert verdict(key, typed) != "correct"


@pytest.mark.parametrize(
    ("question", "key", "typed", "expected"),
    [
        ("Which wave is light?", "transverse wave", "transverse", "correct"),
        ("Which enzyme makes RNA?", "RNA polymerase", "polymerase", "unsure"),
        ("Which vitamins are in it?", "vitamins A, D and E", "E, D, A", "correct"),
        ("Which vitamins are in it?", "vitamins A, D and E", "vitamins A, C and E", "unsure"),
        ("Who found radium?", "Marie Curie", "Curie", "correct"),
        ("Who found radium?", "Marie Curie", "Pierre Curie", "unsure"),
        ("Is it mitosis or meiosis?", "meiosis", "mitosis meiosis", "unsure"),
        ("Which kind of link does an experiment show?", "causal", "casual", "unsure"),
        ("How many metres is it?", "400 m", "400", "correct"),
        ("How long is it?", "400 m", "400", "partial"),
        ("How long is it?", "1.5 m", "1,500 m", "unsure"),
        (WHEN, "4 July 1776", "July 1776", "partial"),
        (WHEN, "4 July 1776", "7/4/1776", "unsure"),
        (WHEN, "1648", "1649", "incorrect"),
        ("Give the stages in order.", "egg, larva, pupa", "larva, egg, pupa", "incorrect"),
        ("State the law.", "F = ma", "a = F/m", "unsure"),
    ],
)
def test_the_question_settles_what_is_enough(question, key, typed, expected):
    assert verdict(key, typed, question) == expected


def test_a_word_that_the_notes_use_is_another_term_and_no_typo():
    assert verdict("causal", "casual", notes="Casual labour is cheap.") == "incorrect"


def test_the_cited_sentence_passes_unless_its_terms_are_swapped():
    source = "The liver turns glycogen into glucose."
    question = "What does the liver turn glycogen into?"
    assert verdict("glucose", source, question, source) == "correct"
    swapped = "The liver turns glucose into glycogen."
    assert verdict("glucose", swapped, question, source) != "correct"


@pytest.mark.parametrize(
    "notes",
    [
        "Cells run on adenosine triphosphate (ATP).",
        "ATP (adenosine triphosphate) is spent.",
        "ATP stands for adenosine triphosphate and is spent.",
    ],
)
def test_an_abbreviation_that_the_notes_define_passes_both_ways(notes):
    long = "adenosine triphosphate"
    assert verdict(long, "ATP", notes=notes) == verdict("ATP", long, notes=notes) == "correct"
    assert verdict(long, "ADP", notes=notes) != "correct"
    assert verdict(long, "ATP", "What does ATP stand for?", notes=notes) == "incorrect"
    assert variants(Key(NAME, long, long), Notes(notes)) == ["ATP"]


def test_a_number_has_its_words_as_a_variant():
    assert variants(Key("How many?", "206", ""), Notes()) == ["two hundred and six"]


def test_part_of_a_list_says_what_it_has():
    finding = find(DEADLOCK, "circular wait and mutual exclusion")
    assert finding.verdict == "partial"
    assert (finding.made, finding.missing) == (("mutual exclusion", "circular wait"), 2)


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("What happens to demand?", "it falls"),
        ("How does the rate change?", "increases"),
        ("How does a catalyst work?", "by lowering its activation energy"),
        ("What is osmosis?", "diffusion of water"),
        ("Which ions move?", "three sodium ions out and two potassium ions in"),
    ],
)
def test_an_explanation_is_left_alone_unless_it_is_repeated(question, key):
    assert find(key, "something else", question) is None
    assert verdict(key, key.upper(), question) == "correct"


FRAGMENTS = [
    *"0129 .,-+*/^()=<→%$\\{}_²½°\n线ſİ",
    *["10^", "e99", " and ", " not ", " m", " °C", "dB", "log", "May ", " BC", "half", "H2O", "x"],
]
TEXTS = st.text(max_size=40) | st.lists(st.sampled_from(FRAGMENTS), max_size=15).map("".join)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(TEXTS | st.sampled_from([key for key, _, _ in CASES]), TEXTS)
def test_no_text_raises(key, typed):
    finding = find(key, typed)
    assert finding is None or 0 <= finding.p_correct <= 1


@settings(derandomize=True, deadline=None)
@given(TEXTS.filter(terms))
def test_a_key_passes_against_itself(key):
    assert verdict(key, key) == "correct"
