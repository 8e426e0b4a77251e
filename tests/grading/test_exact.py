from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recite.core.verdict import AnswerKey
from recite.grading.exact import judge, objection, respelt, variants
from recite.notes.text.terms import stem, terms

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
    return judge(AnswerKey(question, key, source or key), typed, Notes(f"{source} {notes}"))


def verdict(*args, **kwargs):
    if not (finding := find(*args, **kwargs)):
        return "abstains"
    assert (finding.p_correct >= 0.5) == (finding.verdict == "correct")
    return finding.verdict


# A key, answers that pass, and answers that must not.
CASES = [
    (
        "in the cytoplasm",
        ["cytoplasm", "It happens in the Cytoplasm.", "cytoplsam"],
        ["not in the cytoplasm", "cytoplasm or nucleus", "nucleus, not cytoplasm", "cytoskeleton"],
    ),
    (
        "osmosis",
        ["I think it's osmosis", "osmossis"],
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
    ("into the cell", ["Into the cells"], ["from the cell"]),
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
        ("Which wave is light?", "transverse wave", "transverse", "abstains"),
        ("Which enzyme makes RNA?", "RNA polymerase", "polymerase", "abstains"),
        ("Which vitamins are in it?", "vitamins A, D and E", "E, D, vitamin A", "correct"),
        ("Which vitamins are in it?", "vitamins A, D and E", "vitamins A, C and E", "abstains"),
        ("Who found radium?", "Marie Curie", "Curie", "correct"),
        ("Who found radium?", "Marie Curie", "Pierre Curie", "abstains"),
        ("Is it mitosis or meiosis?", "meiosis", "mitosis meiosis", "abstains"),
        ("Which kind of link does an experiment show?", "causal", "casual", "abstains"),
        ("How many metres is it?", "400 m", "400", "correct"),
        ("How long is it?", "400 m", "400", "partial"),
        ("How long is it?", "1.5 m", "1,500 m", "unsure"),
        (WHEN, "4 July 1776", "July 1776", "partial"),
        (WHEN, "4 July 1776", "7/4/1776", "unsure"),
        (WHEN, "1648", "1649", "incorrect"),
        ("Give the stages in order.", "egg, larva, pupa", "larva, egg, pupa", "incorrect"),
        ("State the law.", "F = ma", "a = F/m", "correct"),
    ],
)
def test_the_question_settles_what_is_enough(question, key, typed, expected):
    assert verdict(key, typed, question) == expected


def test_a_word_that_the_notes_use_is_another_term_and_no_typo():
    assert verdict("causal", "casual", notes="Casual labour is cheap.") == "incorrect"


def test_a_sentence_that_holds_the_term_is_left_to_the_models():
    source = "The liver turns glycogen into glucose."
    question = "What does the liver turn glycogen into?"
    assert verdict("glucose", source, question, source) == "abstains"
    swapped = "The liver turns glucose into glycogen."
    assert verdict("glucose", swapped, question, source) == "abstains"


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
    assert verdict(long, "ATP", "What does ATP stand for?", notes=notes) == "abstains"
    assert variants(AnswerKey(NAME, long, long), Notes(notes)) == ["ATP"]


def test_a_number_has_its_words_as_a_variant():
    assert variants(AnswerKey("How many?", "206", ""), Notes()) == ["two hundred and six"]


@pytest.mark.parametrize(
    ("question", "key", "typed"),
    [
        (NAME, "in the cytoplasm", "cytoplasm, not the nucleus"),
        (NAME, "osmosis", "not diffusion but osmosis"),
        (NAME, "into the cell", "to the cell"),
        (NAME, "purines", "the purines (A and G)"),
        (NAME, "gasoline", "petrol"),
        (NAME, "Parkinson's disease", "parkinsons"),
        (NAME, "the Electoral College", "electoral collage"),
        (NAME, "Paris, France", "Paris"),
        (NAME, "CO2", "carbon dioxide"),
        (NAME, "IPv6", "version 6"),
        (NAME, "TCP/IP", "TCP and IP"),
        (NAME, "46 chromosomes", "23 pairs"),
        (NAME, "80-90%", "85%"),
        (WHEN, "1648", "48"),
        (WHEN, "1953", "in 1953 by Watson and Crick"),
        ("Who decides appeals?", "the Supreme Court", "Court"),
        ("Name the pyrimidines.", "cytosine, thymine and uracil", "C, T and U"),
        ("Name the pyrimidines.", "cytosine, thymine and uracil", "cytosine, guanine, uracil"),
        ("Name two noble gases.", "helium, neon and argon", "neon and argon"),
        ("Name the stages.", "egg, larva, pupa", "larva, egg, pupa"),
        ("What are the charges of a proton and an electron?", "+1 and -1", "-1 and +1"),
    ],
)
def test_other_words_prove_nothing(question, key, typed):
    assert verdict(key, typed, question, notes=typed * ("collage" not in typed)) == "abstains"


@pytest.mark.parametrize(
    ("question", "key", "typed", "expected"),
    [
        ("What is the unit of current?", "ampere (A)", "amps", "correct"),
        ("What is the unit of current?", "ampere (A)", "A", "correct"),
        ("What is the unit of current?", "ampere (A)", "volts", "incorrect"),
        ("What is the unit of pressure?", "pascal", "pa", "correct"),
        ("What is the unit of pressure?", "pascal", "N/m^2", "correct"),
        ("What is the unit of moment?", "newton metre", "Nm", "correct"),
        ("What is the unit of speed?", "m/s", "metres per second", "correct"),
        ("What is the unit of speed?", "m/s", "m/s^2", "incorrect"),
        ("What is g?", "9.8 m/s²", "9.8 ms^-2", "correct"),
        ("What is the current?", "5 A", "5 amps", "correct"),
        ("What is the frequency?", "50 Hz", "50 hz", "correct"),
        ("When does it boil?", "100 °C", "100 degrees", "partial"),
        ("How much, in joules per gram per degree Celsius?", "4.18 J/g/°C", "4.18", "correct"),
        ("What percentage is nitrogen?", "78%", "78", "correct"),
        ("How many bones are there?", "206", "206 bones", "correct"),
        ("What is pi?", "3.14", "3.1", "unsure"),
        ("On which port?", "Port 53", "53", "abstains"),
        ("On which port?", "Port 53", "port 80", "incorrect"),
        ("Which amendment?", "The 13th", "thirteenth", "correct"),
        ("Which amendment?", "The 13th", "fifteenth", "incorrect"),
        ("How warm is it?", "37 °C", "98.6 F", "correct"),
        ("What is the symbol for sodium?", "Na", "S", "incorrect"),
        ("What is the ratio?", "3:1", "1:3", "incorrect"),
        (NAME, "α-helix", "alpha helix", "correct"),
        (NAME, "vitamin B12", "vitamin B6", "incorrect"),
        (NAME, "CO", "co", "unsure"),
        (NAME, "Co", "the CO", "incorrect"),
        (NAME, "osmosis", "not osmosis", "incorrect"),
    ],
)
def test_units_and_numbered_names(question, key, typed, expected):
    assert verdict(key, typed, question) == expected


STEPS = ("$2^n$ subsets", "salt and pepper", "Osmosis")


@pytest.mark.parametrize(
    ("typed", "expected", "made"),
    [
        ("as the notes put it", "correct", STEPS),
        ("1. osmossis 2. salt and pepper 3. 2^n subsets", "correct", STEPS),
        ("osmosis and salt and pepper", "partial", STEPS[1:]),
    ],
)
def test_a_rubric_gives_the_items(typed, expected, made):
    finding = judge(AnswerKey(NAME, "as the notes put it", "", points=STEPS), typed, Notes())
    assert (finding.verdict, finding.made) == (expected, made)
    assert tuple(point.text for point in finding.points) == STEPS


def test_part_of_a_list_says_what_it_has():
    finding = find(DEADLOCK, "circular wait and mutual exclusion")
    assert finding.verdict == "partial"
    assert (finding.made, len(finding.points)) == (("mutual exclusion", "circular wait"), 4)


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
    fault = objection(AnswerKey(NAME, key, key), typed, Notes())
    assert fault is None or fault.verdict in ("incorrect", "unsure")
    assert len(respelt(AnswerKey(NAME, key, key), typed, Notes()).split()) == len(typed.split())


@settings(derandomize=True, deadline=None)
@given(TEXTS.filter(terms))
def test_a_key_passes_against_itself(key):
    assert verdict(key, key) == "correct"
