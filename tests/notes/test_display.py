"""What the window is given to draw: clean text, and figures from the notes folder alone."""

import os
from contextlib import closing

import pytest

from recite.core.document import Span
from recite.core.note import Folder
from recite.core.schemas.display import StyledText
from recite.notes import display
from recite.notes.figures import FolderPictures
from recite.notes.loader import NoteLoader
from tests.support import write


@pytest.fixture
def folder(notes):
    for path in ["biology/cell.png", "biology/img/a b (1).png", "attachments/Pump.svg"]:
        write(notes / path, "a picture")
    write(notes.parent / "private.png", "not in the notes")
    return Folder(notes, "Notes")


@pytest.fixture
def show(folder, tmp_path):
    """The whole of a note with this text, or only what is round a quote."""

    def shown(text, quote=None, context=0):
        write(folder.root / "biology/note.md", text)
        note = loader.read(folder, "biology/note.md")
        if not quote:
            return display.shown(note, display.pieces_of(note))
        span = Span(text.index(quote), text.index(quote) + len(quote))
        return display.shown(note, display.around(note, span, context), span)

    with closing(NoteLoader(tmp_path / "cache")) as loader:
        yield shown


def outline(blocks):
    return [
        block.figure.path
        if block.figure
        else " ".join("".join(run.text for run in each.runs) for each in block.sentences)
        for block in blocks
    ]


def test_markup_becomes_styles_and_only_the_cited_sentence_is_marked(show):
    (block,) = show("# T\n\n3. First 🙂. It is **ATP**.", "It is **ATP**.")
    first, cited = block.sentences
    assert (block.kind, block.number, block.line, first.is_cited) == ("item", "3.", 3, False)
    assert cited.is_cited
    assert cited.runs == [
        StyledText("It is "),
        StyledText("ATP", ("strong",)),
        StyledText("."),
    ]


def test_code_keeps_its_lines_and_indents(show):
    assert outline(show("```\nif x:\n    y()\n```")) == ["if x:\n    y()"]


def test_context_takes_the_figures_beside_it_and_stops_at_a_heading(show):
    text = "Far.\n\nNear.\n\n![](cell.png)\n\nCited.\n\n## Next\n\n![[Pump.svg]]\n\nLater."
    assert outline(show(text, "Cited.")) == ["biology/cell.png", "Cited."]
    assert outline(show(text, "Far.")) == ["Far.", "biology/cell.png"]
    assert outline(show(f"Farther.\n\n{text}", "Farther.")) == ["Farther."]
    assert outline(show(text, "Cited.", 1)) == ["Near.", "biology/cell.png", "Cited."]
    assert outline(show(text, "Later.", 5)) == ["attachments/Pump.svg", "Later."]


@pytest.mark.parametrize(
    ("mention", "path", "description"),
    [
        ('![A cell](cell.png "Title")', "biology/cell.png", "A cell"),
        ("![](img/a%20b%20(1).png)", "biology/img/a b (1).png", ""),
        ("![](<img/a b (1).png>)", "biology/img/a b (1).png", ""),
        ("![Pump|200](../attachments/Pump.svg)", "attachments/Pump.svg", "Pump"),
        ("![](/attachments/Pump.svg)", "attachments/Pump.svg", ""),
        ("![[Pump.svg|300x200]]", "attachments/Pump.svg", ""),
        ("![Cell][one]\n\n[One]: cell.png", "biology/cell.png", "Cell"),
        ("<IMG width=9 alt='A &amp; B' src=\"cell.png\">", "biology/cell.png", "A & B"),
        ("![](../../private.png)", None, ""),
        ("![](%2E%2E/%2E%2E/private.png)", None, ""),
        ("![](cells.md)", None, ""),
        ("![](%00.png)", None, ""),
        ("![Web](https://example.org/cell.png)", None, "Web"),
    ],
)
def test_a_figure_is_found_in_the_notes_folder_or_not_at_all(show, mention, path, description):
    (figure,) = (block.figure for block in show(mention) if block.figure)
    assert (figure.path, figure.description) == (path, description)
    assert figure.is_remote is ("https" in mention)


@pytest.mark.parametrize(
    "text", ["`![](cell.png)`", "```\n![](cell.png)\n```", "%% ![](cell.png) %%", "![[A note]]"]
)
def test_code_comments_and_embedded_notes_are_no_figures(show, text):
    assert not any(block.figure for block in show(text))


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_no_link_or_absolute_path_leads_out_of_the_folder(folder):
    private = folder.root.parent / "private.png"
    (folder.root / "link.png").symlink_to(private)
    (folder.root / "up").symlink_to(private.parent)
    (folder.root / "loop.png").symlink_to("loop.png")
    album = FolderPictures(folder)
    for path in ["link.png", "up/private.png", "loop.png", str(private)]:
        assert album.file(path) is None
    assert album.file("biology/cell.png")
