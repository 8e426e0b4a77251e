import base64
import io

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from recite.core.errors import NoteError
from recite.notes.pdf_page import picture_of
from recite.system.child import Limits


@pytest.fixture
def pdf(tmp_path):
    """Its second page has a red sentence, broken by a hyphen, between black ones."""
    canvas = Canvas(str(tmp_path / "rocks.pdf"))
    canvas.showPage()
    for line, text in enumerate(["Granite is slow.", "Obsidian is vol-", "canic glass", "Not so."]):
        canvas.setFillColor("red" if line in {1, 2} else "black")
        canvas.drawString(72, 700 - 20 * line, text)
    canvas.save()
    return tmp_path / "rocks.pdf"


@pytest.mark.parametrize("degrees", [0, 90])
def test_the_boxes_cover_the_quote_and_nothing_else(pdf, degrees):
    turned = pdf.with_name("turned.pdf")
    with pdfium.PdfDocument(pdf) as document:
        document[1].set_rotation(degrees)
        document.save(turned)
    picture = picture_of(turned, 2, "Obsidian is volcanic glass")
    image = Image.open(io.BytesIO(base64.b64decode(picture.image.partition(",")[2])))

    def inks():
        colours = [colour for _, colour in image.getcolors(1 << 24)]
        return {"red" if red > 100 else "black" for red, green, _ in colours if green < 60}

    assert inks() == {"red", "black"}
    for box in picture.boxes:
        left, top = box.left * image.width, box.top * image.height
        right, bottom = left + box.width * image.width, top + box.height * image.height
        image.paste("white", (int(left) - 3, int(top) - 3, int(right) + 3, int(bottom) + 3))
    assert inks() == {"black"}


def test_words_that_are_not_on_the_page_are_not_marked(pdf):
    assert picture_of(pdf, 2, "Sandstone forms from compacted grains.").boxes == []


@pytest.mark.parametrize("limits", [Limits(silent_seconds=0), Limits(30, memory_mb=0)])
def test_a_page_that_breaks_a_limit_is_given_up(pdf, limits):
    with pytest.raises(NoteError, match="could not be drawn"):
        picture_of(pdf, 2, "", limits)
