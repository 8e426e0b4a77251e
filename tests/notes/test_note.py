import unicodedata

import pytest

from recite.core.errors import NoteError
from recite.core.note import Folder

TEXT = """\
# Café

The naïve model is “simple” – too simple for a résumé.

- It fails at 37 °C.
- La température du système augmente dès que la réaction démarre.
"""


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "windows-1252", "nfd"],
)
@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.org", "a.rst", "a.tex"])
def test_however_a_note_is_saved_it_has_the_same_passages_and_lines(read, saved, name):
    def shape(note):
        return [(fact.passage.key, fact.citation.line_start) for fact in note.facts()]

    assert shape(read(saved, name)) == shape(read(TEXT, name))


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.org", "a.rst", "a.tex", "a.csv"])
def test_only_line_feeds_count_as_line_ends(cited, name):
    assert cited("One\ftwo\u2028three,\x85\vfour.\n\nFive, six.", name)[-1][0] == 3


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.org", "a.rst", "a.tex"])
def test_a_fact_near_the_end_of_a_very_long_line_is_quoted_alone(read, name):
    fact = "The pump moves three ions."
    note = read("Some words fill the line. " * 1000 + f"{fact} The end.", name)
    assert [each.citation.quote for each in note.facts()][-2] == fact
    assert max(len(passage.text) for passage in note.passages) < 1000


def test_a_stray_nul_or_a_cut_off_character_spoils_only_itself(cited):
    assert cited(b"Water has a pH between 5\x009.")[0][1] == "Water has a pH between 5\ufffd9."
    assert cited("叶片吸收阳光。根吸收".encode()[:-1])[0][1] == "叶片吸收阳光。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Митохондрия вырабатывает энергию, а ядро хранит наследственную информацию.", "cp1251"),
        ("Jądro przechowuje informację genetyczną, a błona ją chroni.", "cp1250"),
        ("植物的叶片吸收阳光，根从土壤中吸收水分。", "gbk"),
        ("Don’t confuse mass with weight.", "cp1252"),
    ],
)
def test_a_note_in_a_legacy_code_page_is_read(read, text, encoding):
    assert read(text.encode(encoding)).text == text


def test_a_byte_order_mark_settles_the_encoding(read):
    text = "😀 \f\xa0。•\x85"
    assert read(text.encode("utf-16")).text == text


def test_a_binary_file_is_refused(read):
    with pytest.raises(NoteError, match="does not hold text"):
        read(bytes(range(256)) * 8)


def test_plain_text_has_headings_and_bullets_but_no_markup(read):
    note = read("Title\n=====\n\n    A *literal* 2*3.\n• first\n• second\n", "note.TXT")
    assert [(f.citation.heading, f.citation.line_start, f.sentence.text) for f in note.facts()] == [
        ("Title", 4, "A *literal* 2*3."),
        ("Title", 5, "first"),
        ("Title", 6, "second"),
    ]


def test_a_list_stays_with_the_line_that_introduces_it(read):
    note = read("Alone.\n\nTwo kinds:\n\n- one\n- two\n\nAlone again.")
    assert [each.text for each in note.passages] == [
        "Alone.",
        "Two kinds:\none\ntwo",
        "Alone again.",
    ]


@pytest.mark.parametrize(
    "form", ["{}\n\n", "- {}\n", "{} "], ids=["paragraphs", "list", "one line"]
)
def test_an_edit_anywhere_in_a_long_note_leaves_the_other_passages_alone(read, form):
    facts = [
        f"Fact {number} says that cell type {number} has a job to do." for number in range(120)
    ]

    def keys(lines):
        return {each.key for each in read("".join(map(form.format, lines))).passages}

    before = keys(facts)
    assert len(before) > 5
    for at in range(0, len(facts), 7):
        edited = [*facts[:at], facts[at].replace("a job", "much more work"), *facts[at + 1 :]]
        assert 1 <= len(keys(edited) - before) <= 2


def test_a_subject_is_the_first_subfolder_or_else_the_folder(tmp_path):
    folder = Folder(tmp_path, "Notes")
    assert (folder.subject_of("bio/cells/a.md"), folder.subject_of("a.md")) == ("bio", "Notes")
