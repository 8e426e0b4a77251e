import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from recite.core.document import BlockKind
from recite.notes.readers import office, word
from tests.notes.documents import askable, bold_terms, cause, headings, repack, texts

NAMESPACES = nsdecls("w", "m")
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "notes.docx"


@pytest.fixture
def source():
    return docx.Document()


@pytest.fixture
def read(source, file):
    def save_and_read(*paragraphs):
        for xml in paragraphs:
            source.element.body.append(parse_xml(f"<w:p {NAMESPACES}>{xml}</w:p>"))
        source.save(file)
        return word.extract(file)

    return save_and_read


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def add_table(source, *rows):
    table = source.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    return table


def test_text_stands_under_its_headings_and_on_no_page(source, read):
    source.sections[0].header.paragraphs[0].text = "Biology, page 1"
    source.add_heading("Cells", 1)
    source.add_heading("Transport", 2)
    source.add_paragraph("Water moves.")
    source.add_paragraph().add_run("Pumps").bold = True
    source.add_paragraph("They use ATP.")
    source.add_heading("Genes", 1)
    source.add_paragraph("DNA is copied.")
    document = read()
    assert headings(document) == {
        "Water moves.": ("Cells", "Transport"),
        "They use ATP.": ("Cells", "Transport", "Pumps"),
        "DNA is copied.": ("Genes",),
    }
    assert document.page_starts == ()


def test_lists_keep_their_depth(source, read):
    source.add_paragraph("Organs", "List Bullet")
    source.add_paragraph("Heart", "List Bullet 2")
    source.add_paragraph("• Typed by hand")
    third_level = '<w:pPr><w:numPr><w:ilvl w:val="2"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    document = read(third_level + run("Valve"))
    assert [block.depth for block in document.blocks] == [1, 2, 1, 3]
    assert texts(document) == ["Organs", "Heart", "Typed by hand", "Valve"]


def test_bold_is_marked_across_runs_and_through_styles(read):
    split = run("Active", "<w:b/>") + run(" ") + run("transport ", "<w:b/>")
    assert bold_terms(read(split + run("uses ") + run("ATP", '<w:rStyle w:val="Strong"/>'))) == [
        "Active transport",
        "ATP",
    ]


def test_a_row_keeps_its_header_and_a_merged_cell(source, read):
    table = add_table(
        source, ["Kind", "Part", "Job"], ["Plant", "Leaf", "light"], ["", "Root", "water"]
    )
    table.cell(1, 0).merge(table.cell(2, 0))
    assert texts(read()) == [
        "Kind: Plant; Part: Leaf; Job: light",
        "Kind: Plant; Part: Root; Job: water",
    ]


def test_the_first_of_a_list_of_terms_is_no_header(source, read):
    add_table(source, ["Hund", "dog"], ["Katze", "cat"])
    assert texts(read()) == ["Hund; dog", "Katze; cat"]


def test_notes_laid_out_in_a_table_are_read_as_prose(source, read):
    add_table(source, ["Cue", "The heart has four chambers. " * 20])
    assert {block.kind for block in read().blocks} == {BlockKind.PARAGRAPH}


def test_tracked_changes_read_as_accepted(read):
    deleted = "<w:del><w:r><w:delText>three</w:delText></w:r></w:del>"
    moved, hidden = f"<w:moveFrom>{run('old ')}</w:moveFrom>", run("secret ", "<w:vanish/>")
    inserted = f"<w:ins>{run('four')}</w:ins><w:hyperlink>{run(' chambers.')}</w:hyperlink>"
    assert texts(read(run("It has ") + deleted + moved + hidden + inserted)) == [
        "It has four chambers."
    ]


def test_text_boxes_and_footnotes_follow_their_paragraph(source, read):
    footnote = f'<w:footnote w:id="2"><w:p>{run("Below.")}</w:p></w:footnote>'
    xml = f"<w:footnotes {NAMESPACES}>{footnote}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode())
    source.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Beside.')}</w:p></w:txbxContent></w:pict></w:r>"
    reference = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    assert texts(read(run("First.") + box + reference, run("Last."))) == [
        "First.",
        "Beside.",
        "Below.",
        "Last.",
    ]


def test_exponents_symbols_and_fractions_keep_their_meaning(read):
    power = run("10") + run("-3", '<w:vertAlign w:val="superscript"/>')
    micro = '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>'
    one, two = (f"<m:r><m:t>{digit}</m:t></m:r>" for digit in "12")
    half = f"<m:oMath><m:f><m:num>{one}</m:num><m:den>{two}</m:den></m:f></m:oMath>"
    document = read(power + run(" mm is 1 ") + micro + run("m."), half)
    assert texts(document) == ["10⁻³ mm is 1 μm.", "1/2"]
    assert document.blocks[1].kind is BlockKind.MATHS


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda content: content[:5000], "incomplete"),
        (lambda content: content[:300] + bytes(9000) + content[9300:], "It is damaged."),
        (lambda content: OLE + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
        (lambda content: OLE, "Office 97–2003"),
        (lambda content: b"plain words", "not a Word document"),
    ],
)
def test_a_bad_file_gets_its_true_cause(source, file, spoil, expected):
    source.save(file)
    file.write_bytes(spoil(file.read_bytes()))
    assert expected in cause(word, file)


def test_a_small_file_that_unpacks_hugely_is_refused(source, file, monkeypatch):
    monkeypatch.setattr(office, "_XML_MB", 2)
    source.save(file)
    repack(file, {"word/document.xml": bytes(3_000_000)})
    assert cause(word, file) == "Its text unpacks to more than 2 MB."


def test_endless_nesting_is_refused(source, file):
    source.save(file)
    repack(file, {"word/document.xml": "<a>" * 300 + "</a>" * 300})
    assert "nested" in cause(word, file)


def test_what_a_style_strikes_out_is_gone_with_its_footnote_and_ends_a_section(source, read):
    source.styles.add_style("Dropped", 1).font.strike = True
    footnote = f'<w:footnote w:id="2"><w:p>{run("Below.")}</w:p></w:footnote>'
    xml = f"<w:footnotes {NAMESPACES}>{footnote}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode())
    source.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    source.add_heading("Cells", 1)
    source.add_paragraph("Water moves.")
    source.add_heading("Bats", 1).runs[0].font.strike = True
    dropped = '<w:pPr><w:pStyle w:val="Dropped"/></w:pPr>' + run("Bats are blind.")
    document = read(dropped + '<w:r><w:footnoteReference w:id="2"/></w:r>', run("They fly."))
    assert headings(document) == {"Water moves.": ("Cells",), "They fly.": ()}


def test_the_lines_of_a_title_are_found_but_not_asked(source, read):
    source.add_paragraph("Plate Tectonics", "Title")
    source.add_paragraph("A seminar by the geology society", "Subtitle")
    source.add_paragraph("Lecturer: Ann Lee").alignment = 1
    source.add_paragraph("Crust: the outer layer")
    document = read()
    assert len(texts(document)) == 3
    assert askable(document) == ["Crust: the outer layer"]


def test_a_sentence_around_an_embedded_equation_is_not_asked(read):
    embedded = '<OLEObject xmlns="urn:schemas-microsoft-com:office:office" ProgID="Equation.3"/>'
    document = read(run("The area is ") + f"<w:r><w:object>{embedded}</w:object></w:r>" + run("m."))
    assert (texts(document), askable(document)) == (["The area is m."], [])
