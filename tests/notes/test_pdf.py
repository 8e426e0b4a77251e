import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import HighlightAnnotation, PDFDictionary
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from recite.core.document import BlockKind
from recite.notes import heartbeat
from recite.notes.readers import pdf, refusals
from tests.notes.documents import (
    VERA,
    askable,
    bold_terms,
    cause,
    headings,
    need_ocr,
    pages,
    printed,
    texts,
)

pdfmetrics.registerFont(TTFont("Vera", VERA))

FACT = "Osmosis is the movement of water across a membrane."
LEFT = [
    "The heart pumps blood through the",
    "arteries and into the capillaries of",
    "every organ that the body has, and",
]
RIGHT = [
    "the veins then carry it back again to",
    "the right atrium of the beating heart.",
    "Valves keep it from flowing backwards.",
]


class Paper(Canvas):
    """A PDF being written. Heights are measured from the top of the page."""

    def __init__(self, file, size=(595, 842), **options):
        super().__init__(str(file), size, **options)
        self.file, self.height = file, size[1]

    def put(self, *lines, x=72, y=200, font="Helvetica", size=11, leading=1.25):
        self.setFont(font, size)
        for index, line in enumerate(lines):
            self.drawString(x, self.height - y - index * leading * size, line)
        return self

    def scan(self, *lines):
        self.drawImage(ImageReader(printed(*lines)), 0, 200, 595, 550)
        return self

    def saved(self):
        self.save()
        return self.file

    def read(self):
        return pdf.extract(self.saved())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "notes.pdf"


@pytest.fixture
def paper(file):
    return Paper(file)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(pdf, "has_ocr", lambda: False)


def test_an_empty_page_keeps_the_count(paper):
    paper.put(FACT).showPage()
    paper.showPage()
    assert pages(paper.put("Cells divide.").read()) == {FACT: 1, "Cells divide.": 3}


@pytest.mark.parametrize("is_written_across", [False, True])
def test_two_columns_are_read_one_after_the_other(paper, is_written_across):
    wide = "This opening sentence runs right across the page, over the top of both of the columns."
    paper.put(wide, y=160)
    if is_written_across:
        for row, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
            paper.put(left, y=200 + 14 * row).put(right, x=300, y=200 + 14 * row)
    else:
        paper.put(*RIGHT, x=300).put(*LEFT)
    assert texts(paper.read()) == [wide, " ".join(LEFT + RIGHT[:2]), RIGHT[2]]


def test_a_table_is_read_across(paper):
    rows = [("Part", "Job"), ("Ribosome", "makes proteins"), ("Nucleus", "stores DNA")]
    for index, (part, job) in enumerate(rows):
        style = {"y": 200 + 18 * index, "font": "Helvetica" if index else "Helvetica-Bold"}
        paper.put(part, **style).put(job, x=200, **style)
    assert texts(paper.read()) == [
        "Part: Ribosome; Job: makes proteins",
        "Part: Nucleus; Job: stores DNA",
    ]


@pytest.mark.parametrize("leading", [1.2, 2.3])
def test_wrapped_lines_join_until_a_paragraph_ends(paper, leading):
    first = [
        "The treaty that ended the war was signed in the palace of",
        "Versailles in the summer, after many months of bitter and",
        "fruitless talks.",
    ]
    document = paper.put(*first, "Germany lost land.", leading=leading).read()
    assert [block.sentences[0].text for block in document.blocks] == [
        " ".join(first),
        "Germany lost land.",
    ]


def test_a_dash_that_wrapped_is_not_a_bullet(paper):
    lines = [
        "The smallest of all the bones that the human body contains",
        "– the stapes – is in the ear.",
    ]
    assert texts(paper.put(*lines).read()) == [" ".join(lines)]


def test_text_drawn_twice_for_a_shadow_is_read_once(paper):
    assert texts(paper.put(FACT).put(FACT, x=72.5, y=200.5).read()) == [FACT]


def test_jottings_without_full_stops_stay_apart(paper):
    jottings = ["Mitosis makes two cells", "Meiosis makes four cells"]
    assert texts(paper.put(*jottings).read()) == jottings


def test_hyphens_and_ligatures_are_mended(paper):
    paper.put(
        "The ﬁrst part of all photo-",
        "synthesis is a rather well-",
        "known early step of Calvin-",
        "Benson cycles.",
        font="Vera",
    )
    assert texts(paper.read()) == [
        "The first part of all photosynthesis is a rather well-"
        "known early step of Calvin-Benson cycles."
    ]


def test_a_nul_does_not_join_its_neighbours(paper):
    paper.put(FACT).addLiteral(r"BT /F1 11 Tf 72 500 Td (Take 5\0009 drops daily.) Tj ET")
    document = paper.read()
    assert texts(document) == [FACT, "Take 5\ufffd9 drops daily."]


def test_an_exponent_does_not_join_its_base(paper):
    line = paper.beginText(72, 600)
    for text, size, rise in [("It holds 10", 11, 0), ("5", 7, 4), (" cells.", 11, 0), ("2", 7, 4)]:
        line.setFont("Helvetica", size)
        line.setRise(rise)
        line.textOut(text)
    paper.drawText(line)
    assert texts(paper.read()) == ["It holds 10⁵ cells."]


def test_running_headers_and_page_numbers_are_dropped(paper):
    facts = [f"Element {number} has {number} protons." for number in range(1, 6)]
    for number, fact in enumerate(facts, start=11):
        paper.put("Appendix" if number == 15 else f"Chemistry notes, sheet {number}", y=40)
        paper.put(fact, y=80).put(f"- {number} -", x=290, y=800).showPage()
    assert texts(paper.read()) == facts


def test_headings_come_from_size_weight_and_outline(paper):
    paper.put("Cells", y=120, size=20).put("Transport", y=160, size=14).put(FACT)
    paper.put("Pumps", y=240, font="Helvetica-Bold").put("Pumps use ATP.", y=270)
    paper.put("Division", y=320, size=14).put("2.1 Mitosis", y=350).put("It has phases.", y=380)
    paper.bookmarkPage("here")
    paper.addOutlineEntry("Mitosis", "here")
    assert headings(paper.read()) == {
        FACT: ("Cells", "Transport"),
        "Pumps use ATP.": ("Cells", "Transport", "Pumps"),
        "It has phases.": ("Cells", "Division", "2.1 Mitosis"),
    }


def test_large_text_with_nothing_under_it_is_not_lost(paper):
    paper.put(FACT).put("Water always follows salt", y=300, size=18)
    assert texts(paper.read()) == [FACT, "Water always follows salt"]


def test_slides_keep_a_repeated_title_and_nest_their_bullets(file):
    deck = Paper(file, (720, 405))
    for topic in ("Fats", "Sugars", "Proteins"):
        deck.put("Food", y=45, size=28).put(f"• {topic} give energy", y=120, size=18)
        deck.put(f"– {topic} are digested", x=100, y=150, size=16).showPage()
    blocks = deck.read().blocks
    assert {block.headings for block in blocks} == {("Food",)}
    assert [(block.depth, block.sentences[0].text) for block in blocks[4:]] == [
        (1, "Proteins give energy"),
        (2, "Proteins are digested"),
    ]


def test_bold_terms_are_marked_and_code_is_not_prose(paper):
    paper.put("Recursion", font="Helvetica-Bold").put("is a function calling itself.", x=129)
    document = paper.put("def f(n):", "    return f(n)", y=260, font="Courier").read()
    assert bold_terms(document) == ["Recursion"]
    assert document.blocks[1].kind is BlockKind.CODE
    assert "def f(n):\n    return f(n)" in document.text


def test_sideways_pages_are_read_and_watermarks_are_not(paper):
    paper.rotate(45)
    paper.put("DRAFT", x=400, y=800, size=60).rotate(45)
    paper.put(*LEFT, y=1100)
    assert texts(paper.read()) == [" ".join(LEFT)]


def test_a_long_book_reports_progress_on_every_page(paper):
    for number in range(1, 1501):
        paper.put(f"Law {number} is on this page.").showPage()
    beats = []
    token = heartbeat.listener.set(lambda: beats.append(None))
    document = paper.read()
    heartbeat.listener.reset(token)
    assert pages(document)["Law 1500 is on this page."] == 1500
    assert len(beats) >= 1500


def test_too_many_pages_are_refused(paper, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_PAGES", 1)
    paper.put(FACT).showPage()
    assert cause(pdf, paper.put(FACT).saved()) == "It has more than 1 pages."


def test_only_a_password_for_opening_stops_it(file):
    assert (
        cause(pdf, Paper(file, encrypt="secret").put(FACT).saved()) == "It is password-protected."
    )
    no_printing = StandardEncryption("", "owner", canPrint=0)
    assert texts(Paper(file, encrypt=no_printing).put(FACT).read()) == [FACT]


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda content: b"", "It is empty."),
        (lambda content: content[: len(content) // 2], "It is incomplete: its end is missing."),
        (lambda content: content[:20] + bytes(500) + content[-20:], "It is damaged."),
        (
            lambda content: b"<html>Sign in</html>",
            "It is damaged, or is not a PDF despite its name.",
        ),
    ],
)
def test_a_bad_file_gets_its_true_cause(paper, file, spoil, expected):
    file.write_bytes(spoil(paper.put(FACT).saved().read_bytes()))
    assert cause(pdf, file) == expected


def test_a_scan_without_ocr_is_refused(paper, without_ocr):
    assert cause(pdf, paper.scan(FACT).saved()).startswith("It is scanned")


def test_a_scanned_page_without_ocr_is_an_omission(paper, without_ocr):
    paper.put(FACT).showPage()
    document = paper.scan("Cells divide.").read()
    assert texts(document) == [FACT]
    assert document.omission.startswith("Page 2 is scanned")
    assert 'pip install ".[ocr]"' in document.omission


def test_a_scanned_page_is_read_in_its_place(paper):
    need_ocr()
    paper.put(FACT).showPage()
    document = paper.scan("The liver makes bile.").read()
    assert pages(document) == {FACT: 1, "The liver makes bile.": 2}
    assert all(block.is_legible for block in document.blocks)
    assert document.omission is None


def test_a_page_of_pen_strokes_is_found_but_never_asked_about(file):
    need_ocr()
    paper = Paper(file, (595, 300)).put("Typed by the tablet.", y=60)
    paper.drawImage(ImageReader(printed("Neat as print.", "", "", "So is this.")), 100, 0, 230, 210)
    for x in range(100, 400, 2):
        paper.line(x, 10, x + 1, 10)
    document = paper.read()
    legible = {block.sentences[0].text: block.is_legible for block in document.blocks}
    assert legible == {"Typed by the tablet.": True, "Neat as print.": False, "So is this.": False}
    assert document.omission.startswith("Page 1 is handwritten")


def test_an_annotation_strikes_text_out_but_rules_and_underlines_do_not(paper):
    paper.put("The capital is Sydney Canberra.", FACT, y=242)
    left, right = (72 + paper.stringWidth(f"The capital is {word}") for word in ("", "Sydney"))
    box = [left, 597.5, right, 609]
    marked = HighlightAnnotation(box, "", [left, 609, right, 609, left, 597.5, right, 597.5])
    marked.Dict = lambda plain=marked.Dict: PDFDictionary(plain().dict | {"Subtype": "/StrikeOut"})
    paper._addAnnotation(marked)
    paper.line(20, 589, 575, 589)
    paper.line(72, 598.5, 140, 598.5)
    assert texts(paper.read()) == ["The capital is Canberra.", FACT]


def test_letters_in_the_symbol_font_are_greek(paper):
    paper.put("A cell is 7 μm ± 2 × 1 μm wide.")
    assert texts(paper.read())[0].replace("µ", "μ") == "A cell is 7 μm ± 2 × 1 μm wide."


def test_the_byline_of_a_title_slide_is_found_but_not_asked(file):
    paper = Paper(file, (720, 405))
    paper.put("Plate Tectonics", y=170, size=40).put("A seminar by Ann Lee", y=230, size=20)
    paper.showPage()
    paper.put("Mantle", y=60, size=32).put("Hot rock under the crust", y=150, size=20)
    document = paper.read()
    assert texts(document) == ["A seminar by Ann Lee", "Hot rock under the crust"]
    assert askable(document) == ["Hot rock under the crust"]
