import copy

import docx
import pptx
import pytest
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from recite.core.document import BlockKind
from recite.notes.readers import slides
from tests.notes.documents import askable, bold_terms, cause, headings, pages, texts

TITLE_AND_CONTENT, BLANK = 1, 6
SCHEMAS = "http://schemas.openxmlformats.org"


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def read(deck, tmp_path):
    def save_and_read():
        deck.save(tmp_path / "lecture.pptx")
        return slides.extract(tmp_path / "lecture.pptx")

    return save_and_read


def add_slide(deck, title=None, body=""):
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_AND_CONTENT if title else BLANK])
    if title:
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
    return slide


def add_box(shapes, text, left=1, top=1):
    box = shapes.add_textbox(Inches(left), Inches(top), Inches(2), Inches(1))
    box.text_frame.text = text
    return box.text_frame


def test_each_slide_is_a_page_under_its_own_title(deck, read):
    add_slide(deck, "The\vheart", "It pumps blood")
    add_slide(deck)
    add_box(add_slide(deck).shapes, "Lungs take in air")
    document = read()
    assert pages(document) == {"It pumps blood": 1, "Lungs take in air": 3}
    assert headings(document) == {"It pumps blood": ("The heart",), "Lungs take in air": ()}


def test_a_title_on_its_own_is_not_lost(deck, read):
    add_slide(deck, "Arteries carry blood away from the heart")
    add_slide(deck, "Veins", "They have valves")
    assert pages(read()) == {"Arteries carry blood away from the heart": 1, "They have valves": 2}


def test_bullets_keep_their_depth_and_bold(deck, read):
    body = add_slide(deck, "Blood", "Cells\nRed ones hold ").placeholders[1].text_frame
    body.paragraphs[1].level = 1
    term = body.paragraphs[1].add_run()
    term.text, term.font.bold = "haemoglobin", True
    document = read()
    assert [block.depth for block in document.blocks] == [1, 2]
    assert bold_terms(document) == ["haemoglobin"]


def test_shapes_are_read_by_place_through_groups_and_then_the_notes(deck, read):
    slide = add_slide(deck)
    slide.notes_slide.notes_text_frame.text = "Said aloud."
    add_box(slide.shapes, "Bottom", top=5)
    inner = slide.shapes.add_group_shape().shapes.add_group_shape()
    add_box(inner.shapes, "Right", left=5, top=3)
    add_box(inner.shapes, "Left", top=3.05)
    add_box(slide.shapes, "Top")
    assert texts(read()) == ["Top", "Left", "Right", "Bottom", "Said aloud."]


def test_a_row_keeps_its_header_and_a_merged_cell(deck, read):
    table = add_slide(deck).shapes.add_table(3, 2, 0, 0, Inches(4), Inches(2)).table
    for cell, text in zip(
        table.iter_cells(), ["Side", "Part", "Left", "atrium", "", "ventricle"], strict=True
    ):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert texts(read()) == ["Side: Left; Part: atrium", "Side: Left; Part: ventricle"]


def test_the_footer_is_dropped(deck, read):
    slide = add_slide(deck, "Blood", "It is red")
    for shape in slide.slide_layout.placeholders:
        if shape.placeholder_format.type == PP_PLACEHOLDER.FOOTER:
            shape.text = "University of Somewhere"
            slide.shapes.title.element.addnext(copy.deepcopy(shape.element))
    assert len(slide.shapes) == 3
    assert texts(read()) == ["It is red"]


def test_monospaced_lines_are_one_piece_of_code(deck, read):
    for paragraph in add_box(add_slide(deck).shapes, "while True:\n    pass").paragraphs:
        paragraph.runs[0].font.name = "Consolas"
    document = read()
    (block,) = document.blocks
    assert block.kind is BlockKind.CODE
    assert block.sentences[0].span.of(document.text) == "while True:\n    pass"


def test_smart_art_and_equations_are_read(deck, read):
    slide = add_slide(deck)
    data = f"<data {nsdecls('a')}><a:p><a:r><a:t>Evaporation</a:t></a:r></a:p></data>"
    part = Part(
        PackURI("/ppt/diagrams/data1.xml"), CONTENT_TYPE.DML_DIAGRAM_DATA, None, data.encode()
    )
    link = slide.part.relate_to(part, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    diagram = f"{SCHEMAS}/drawingml/2006/diagram"
    frame = slide.shapes.add_table(1, 1, 0, 0, 1, 1).element.graphic.graphicData
    frame.set("uri", diagram)
    frame[:] = [parse_xml(f'<relIds xmlns="{diagram}" {nsdecls("r")} r:dm="{link}"/>')]
    square = "<m:sSup><m:e><m:t>x</m:t></m:e><m:sup><m:t>2</m:t></m:sup></m:sSup>"
    shape = f"<p:sp><a:p><m:oMath>{square}</m:oMath></a:p></p:sp>"
    spaces = f'xmlns="{SCHEMAS}/markup-compatibility/2006" {nsdecls("a", "m", "p")}'
    slide.shapes.element.append(
        parse_xml(f"<AlternateContent {spaces}><Choice>{shape}</Choice></AlternateContent>")
    )
    assert texts(read()) == ["Evaporation", "x^2"]


def test_a_renamed_word_document_gets_its_true_cause(tmp_path):
    docx.Document().save(tmp_path / "essay.pptx")
    assert "not a PowerPoint deck" in cause(slides, tmp_path / "essay.pptx")


def test_the_byline_of_a_title_slide_is_found_but_not_asked(deck, read):
    for layout, title, below in [
        (0, "Plate Tectonics", "This is a seminar by the geology society."),
        (2, "Faults", "Part two, with Ann Lee"),
        (0, "Crust", "The crust is the outer layer."),
        (1, "Mantle", "Hot rock under the crust"),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        slide.shapes.title.text, slide.placeholders[1].text = title, below
    document = read()
    assert len(texts(document)) == 4
    assert askable(document) == ["The crust is the outer layer.", "Hot rock under the crust"]


def test_a_first_slide_of_text_boxes_is_a_title_slide_too(deck, read):
    box = add_slide(deck).shapes.add_textbox(0, 0, Inches(5), Inches(1))
    box.text = "Tectonics: an introduction\nLecturer: Ann Lee"
    add_slide(deck, "Mantle", "Hot rock")
    assert askable(read()) == ["Hot rock"]


def test_the_font_for_symbols_sets_only_private_use_codes(deck, read):
    add_slide(deck, "Cells", "A cell is 7 \uf06dm wide.")
    (run,) = deck.slides[0].placeholders[1].text_frame.paragraphs[0].runs
    run.font._element.append(parse_xml(f'<a:sym {nsdecls("a")} typeface="Symbol"/>'))
    assert texts(read()) == ["A cell is 7 μm wide."]


def test_a_first_slide_with_an_ordinary_title_holds_facts(deck, read):
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Terms"
    slide.shapes.add_textbox(0, Inches(2), Inches(5), Inches(1)).text = "Crust: the outer layer"
    assert askable(read()) == ["Crust: the outer layer"]
