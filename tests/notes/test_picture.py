import socket

import pytest
from PIL import ExifTags, Image

from recite.notes.readers import ocr, picture
from tests.notes.documents import cause, need_ocr, pages, printed, texts

LINES = ["The mitochondrion releases energy from", "glucose by respiration."]
FACT = " ".join(LINES)


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    need_ocr()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR went online"))


def read(image, file, **options):
    image.save(file, **options)
    return picture.extract(file)


def test_a_tilted_photo_from_a_turned_phone_is_read(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = printed(*LINES).rotate(94, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    document = read(photo, tmp_path / "page.jpg", exif=exif)
    assert texts(document) == [FACT]
    assert document.blocks[0].is_legible
    assert document.page_starts == ()


@pytest.mark.parametrize("degrees", [90, 180])
def test_a_page_scanned_the_wrong_way_up_is_read(tmp_path, degrees):
    assert texts(read(printed(*LINES).rotate(degrees), tmp_path / "page.png")) == [FACT]


def test_black_text_on_a_transparent_ground_is_read(tmp_path):
    image = Image.new("RGBA", (800, 740))
    image.putalpha(printed(*LINES).convert("L").point(lambda level: 255 - level))
    assert texts(read(image, tmp_path / "formula.png")) == [FACT]


def test_a_tiff_has_pages(tmp_path):
    more = {"save_all": True, "append_images": [printed("Cells divide.")]}
    document = read(printed(*LINES), tmp_path / "scan.tiff", **more)
    assert pages(document) == {FACT: 1, "Cells divide.": 2}


def test_a_picture_without_text_is_empty(tmp_path):
    assert read(Image.new("RGB", (600, 600), "skyblue"), tmp_path / "sky.png").blocks == ()


@pytest.mark.parametrize(
    ("scores", "legible"),
    [([0.99] * 4 + [0.9], [True] * 4 + [False]), ([0.85] * 4 + [0.99], [False] * 5)],
    ids=["a smudge in print", "a lucky line in handwriting"],
)
def test_doubtful_text_is_never_asked_about(tmp_path, monkeypatch, scores, legible):
    found = [
        ocr._Found(
            FACT,
            score,
            tuple(corner + 80j * row for corner in (200j, 500 + 200j, 500 + 220j, 220j)),
        )
        for row, score in enumerate(scores)
    ]
    monkeypatch.setattr(ocr, "_read", lambda image: found)
    document = read(printed(), tmp_path / "page.png")
    assert [block.is_legible for block in document.blocks] == legible


def test_a_bad_file_gets_its_true_cause(tmp_path, monkeypatch):
    file = tmp_path / "page.jpg"
    printed(*LINES).save(file)
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    assert "incomplete" in cause(picture, file)
    file.write_bytes(b"not found")
    assert "not a picture" in cause(picture, file)
    file.write_bytes(whole)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert "megapixels" in cause(picture, file)
