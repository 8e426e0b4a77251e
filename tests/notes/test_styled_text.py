"""Struck, raised and lowered text and the Symbol font read alike in every format that has them."""

import re
from xml.sax.saxutils import escape

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfgen.canvas import Canvas

from recite.core.document import Document
from recite.notes.readers import html, latex, org, pdf, rst, slides, word
from tests.notes.documents import texts

STYLED = re.compile(r"([~^_$])\{(.*?)\}")
"""In the samples, ~{} is struck, ^{} is raised, _{} is lowered and ${} is in the Symbol font."""


def pieces(sample):
    first, *rest = STYLED.split(sample)
    found = [("", first)]
    for style, text, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += [(style, text), ("", following)]
    return [piece for piece in found if piece[1]]


def marked_up(sample, forms):
    return STYLED.sub(lambda found: forms[found[1]].replace("…", found[2]), sample)


def in_word(properties):
    def read(sample, folder):
        source = docx.Document()
        for name, style in {"Struck": "<w:dstrike/>", **WORD_STYLES}.items():
            source.styles.element.append(
                parse_xml(
                    f'<w:style {nsdecls("w")} w:type="character" w:styleId="{name}">'
                    f"<w:rPr>{style}</w:rPr></w:style>"
                )
            )
        # Word cuts a run wherever the student paused, so here each character has its own.
        runs = "".join(
            f"<w:r><w:rPr>{properties.get(style, '')}</w:rPr><w:t>{escape(each)}</w:t></w:r>"
            for style, text in pieces(sample)
            for each in text
        ).replace("<w:t>", '<w:t xml:space="preserve">')
        source.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
        source.save(folder / "note.docx")
        return word.extract(folder / "note.docx")

    return read


def in_slides(sample, folder):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    paragraph = slide.notes_slide.notes_text_frame.paragraphs[0]
    settings = {"~": {"strike": "sngStrike"}, "^": {"baseline": "30000"}}
    settings |= {"_": {"baseline": "-25000"}, "": {"strike": "noStrike", "baseline": "0"}}
    for style, text in pieces(sample):
        run = paragraph.add_run()
        run.text, run.font.name = text, "Symbol" if style == "$" else "Segoe UI Symbol"
        run.font._element.attrib.update(settings.get(style, {}))
    deck.save(folder / "note.pptx")
    return slides.extract(folder / "note.pptx")


def in_html(forms, sheet=""):
    def read(sample, folder):
        page = f"<style>{sheet}</style><p>{marked_up(sample, forms)}</p>"
        (folder / "note.html").write_text(page, "utf-8")
        return html.extract(folder / "note.html")

    return read


def in_pdf(sample, folder):
    canvas, x = Canvas(str(folder / "note.pdf")), 72
    for style, text in pieces(sample):
        size, rise = {"^": (7, 4), "_": (7, -1.5)}.get(style, (11, 0))
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, 600 + rise, text)
        start, x = x, x + canvas.stringWidth(text)
        if style == "~":
            canvas.line(start, 603, x, 603)
    canvas.save()
    return pdf.extract(folder / "note.pdf")


def in_source(reader, forms):
    def read(sample, _):
        text = marked_up(sample, forms) + "\n"
        return Document(text, tuple(reader.read(text)))

    return read


WORD_STYLES = {
    "Up": '<w:position w:val="8"/>',
    "Down": '<w:vertAlign w:val="subscript"/>',
    "Greek": '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>',
}
WITH_FONTS = {
    "word": in_word(
        {
            "~": "<w:strike/>",
            "^": '<w:vertAlign w:val="superscript"/>',
            "_": '<w:position w:val="-4"/>',
            "$": WORD_STYLES["Greek"],
            "": '<w:strike w:val="0"/><w:rFonts w:cs="Symbol"/><w:position w:val="1"/>',
        }
    ),
    "word styles": in_word(
        {
            sign: f'<w:rStyle w:val="{name}"/>'
            for sign, name in zip("~^_$", ["Struck", *WORD_STYLES], strict=True)
        }
    ),
    "slides": in_slides,
    "html tags": in_html(
        {
            "~": "<del>…</del>",
            "^": "<sup>…</sup>",
            "_": "<sub>…</sub>",
            "$": "<font face=Symbol><i>…</i></font>",
        },
        "sup, sub {vertical-align: baseline}",
    ),
    "html styles": in_html(
        {
            "~": '<span style="TEXT-DECORATION: underline line-through">…</span>',
            "^": '<span style="position:relative;top:-4.0pt">…</span>',
            "_": '<span style="vertical-align: sub">…</span>',
            "$": "<span style=\"font-family:'Symbol',serif\">…</span>",
        }
    ),
    "html classes": in_html(
        {sign: f'<span class="c0 c{at}">…</span>' for at, sign in enumerate("~^_$", 1)},
        """@import url('fonts.css'); /* .c0 {vertical-align: super} */ p::before {top: 0}
        .c1, .other {text-decoration-line: line-through} p .c2 {vertical-align: super}
        span.c3 {vertical-align: sub} .c4 {font: 12pt Symbol} .c0 {vertical-align: baseline}
        @media print {.c0 {text-decoration: line-through}}""",
    ),
}
FORMATS = WITH_FONTS | {
    "pdf": in_pdf,
    "latex": in_source(
        latex, {"~": r"\sout{…}", "^": r"\textsuperscript{…}", "_": r"\textsubscript{…}"}
    ),
    "org": in_source(org, {"~": "+…+", "^": "^{…}", "_": "_{…}"}),
    "rst": in_source(rst, {"~": ":strike:`…`", "^": r"\ :sup:`…`\ ", "_": r"\ :sub:`…`\ "}),
}


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("The capital is ~{Sydney} Canberra.", ["The capital is Canberra."]),
        ("The capital is Canberra ~{or Sydney}.", ["The capital is Canberra."]),
        ("~{Bats are blind.} Bats see well.", ["Bats see well."]),
        ("~{Bats are blind.}", []),
        ("An alkane is C_{n}H_{2n+2}.", ["An alkane is CₙH₂ₙ₊₂."]),
        ("It is 7 × 10^{22} kg or 10^{-3} g.", ["It is 7 × 10²² kg or 10⁻³ g."]),
        (
            "Add r^{n+1} to e^{x} and 2^{0.5} to x^{a}y.",
            ["Add r^(n+1) to e^x and 2^(0.5) to x^(a)y."],
        ),
        ("Take log_{2}8 of x_{i+1} in Ca^{2+} ions.", ["Take log₂8 of x_(i+1) in Ca²⁺ ions."]),
        ("The 1^{st} and n^{th} are e^{st} at 25^{o}C.", ["The 1st and nth are e^(st) at 25°C."]),
        (
            "Bile is green.^{12} The liver^{4,5} makes it.",
            ["Bile is green.", "The liver makes it."],
        ),
        ("In 1848^{3} it rose by 5 m^{2} a day^{[2]}.", ["In 1848 it rose by 5 m² a day."]),
        ("Area is radius^{2} here, ^{14}C there.", ["Area is radius² here, ¹⁴C there."]),
    ],
)
def test_styled_text_reads_as_it_is_meant(form, sample, expected, tmp_path):
    assert texts(FORMATS[form](sample, tmp_path)) == expected


@pytest.mark.parametrize("form", WITH_FONTS)
def test_letters_in_the_symbol_font_are_greek(form, tmp_path):
    sample = "Its ${D}H at 7 ${m}m is ${£} 2 ${\uf057}, and \uf061 ${®} ${b}."
    assert texts(WITH_FONTS[form](sample, tmp_path)) == ["Its ΔH at 7 μm is ≤ 2 Ω, and α → β."]


@pytest.mark.parametrize(
    "line",
    [
        "So a + b + c is a+b+c in C++ and C++.",
        "The charge is +1 for Na+ and +2 for Ca2+ ions.",
        "It is +/- 5 for ages 18+ only.",
        "Both (+) and (+) repel.",
    ],
)
def test_a_plus_sign_in_org_strikes_nothing(line, cited):
    assert cited(line, "note.org") == [(1, line, line)]


def test_struck_org_is_gone_from_headings_lists_and_tables_but_not_from_code(read):
    note = read(
        "* The +old+ heart\n- +Wrong,\n  and *long*.+\n- It has *+3+* 4 chambers, =+a+=.\n"
        "| Part | +Size+ Job |\n|---+---|\n| Valve | +pumps+ shuts |\n"
        "#+begin_src c\nx = +a+ b\n#+end_src\n",
        "note.org",
    )
    assert texts(note.document) == [
        "It has 4 chambers, +a+.",
        "Part: Valve; Job: shuts",
        "x = +a+ b",
    ]
    assert {block.headings for block in note.document.blocks} == {("The heart",)}


def test_struck_latex_is_gone_everywhere_but_such_that_stays(read):
    note = read(
        r"""\section{The \st{old} heart}
        It has \xout{\textbf{three}} \cancel{five} four\footnote{\sout{Never} Always} chambers.
        Take $x \st {y}$ and $\sout{2}3$ in \replaced{May}{June}.
        \begin{itemize} \sout{\item Wrong.} \end{itemize}
        \begin{tabular}{ll} Valve & \sout{pumps} shuts \end{tabular}""",
        "note.tex",
    )
    assert texts(note.document) == [
        "It has four (Always) chambers.",
        r"Take $x \st {y}$ and $3$ in May.",
        "Valve; shuts",
    ]
    assert {block.headings for block in note.document.blocks} == {("The heart",)}


def test_a_rest_role_or_class_of_the_notes_own_strikes_out(read):
    note = read(
        ".. role:: old\n   :class: strike\n\nIt has :old:`three` `five`:del: four chambers.\n\n"
        ".. rst-class:: strike\n\nBats are blind.\n\n"
        "=============== =====\n:old:`Rib` Vein blue\n=============== =====\n",
        "note.rst",
    )
    assert texts(note.document) == ["It has four chambers.", "Vein; blue"]


def test_struck_html_is_gone_from_headings_lists_and_tables(read):
    note = read(
        """<style>.done {text-decoration: line-through}</style><h1>The <s>old</s> heart</h1>
        <ul><li class=done>Wrong.<li>Right.</ul><strike><p>Wrong.</p><p>Wrong.</p></strike>
        <table><tr><th>Part<th>Job<th>Size<tr class=done><td>Rib<td>pumps<td>big
        <tr><td>Valve<td class=done>pumps<td>small</table>""",
        "note.html",
    )
    assert texts(note.document) == ["Right.", "Part: Valve; Size: small"]
    assert {block.headings for block in note.document.blocks} == {("The heart",)}


def test_html_powers_nest_and_a_linked_mark_is_a_footnote(read):
    note = read(
        """<p>It is e<sup>-x<sup>2</sup></sup> at 100<sup><a href="#fn2">2</a></sup> and
        r<a href="#fn3"><sup>3</sup></a>.""",
        "note.html",
    )
    assert texts(note.document) == ["It is e^(-x²) at 100 and r."]


def test_a_class_makes_one_bold_term_of_several_spans(read):
    note = read(
        """<style>.c3{font-weight:700}</style><p><b style="font-weight:normal">An
        <span class=c3>ion </span><span class=c3>pump</span> uses ATP.</b>""",
        "note.html",
    )
    (sentence,) = note.document.blocks[0].sentences
    assert [mark.span.of(sentence.text) for mark in sentence.marks] == ["ion pump"]


def test_many_plus_signs_that_close_nothing_are_all_kept():
    blocks = org.read("+a " * 500)
    assert sum(each.text.count("+a") for block in blocks for each in block.sentences) == 500
