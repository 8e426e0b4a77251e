"""What must hold for every reader of text, whatever it is given."""

import json
import re
import time
from contextlib import suppress
from itertools import pairwise
from unicodedata import normalize

import pytest

from recite.core.document import Document, Span, Style, StyledSpan
from recite.core.errors import NoteError
from recite.core.note import Folder, Note
from recite.core.passages import passages
from recite.notes import display, sentences
from recite.notes.cards.marking import with_cards
from recite.notes.readers import (
    html,
    latex,
    markdown,
    notebook,
    org,
    plain,
    rst,
    subtitles,
    term_list,
)
from tests.fuzzing import chances, jumble
from tests.support import write

COMMON = ["word", "Cap", ". ", "。", "\n", "\n\n", "- ", " ", "    ", "\t", "é", "\f", "\xa0"]
COMMON += ["|", "\\", "😀", "\u2028", "\x85", "e.g. "]
MARKUP = {
    markdown: "> |# |**|*|`|$|$$|[|](u)|[[|]]|\\|&amp;|<b>|1. |---|```|%%|<!--|-->|==|[^1]|^[|{{<"
    "|~~|<del>|</del>|::|:::| :: |\n?\n| #card|{{c1::|}}|[a:: |\\cancel{",
    plain: "# |===|1. |•|~~|::|\n??\n",
    org: "* |*|/|=|[[|]]|][| :: |#+begin_src\n|#+end_src|:END:|$|\\(|\\)|: |\\[",
    rst: "===|== ==|**|*|`|``|::|.. |.. note::|.. math::|:math:|+--+|>>>|`_",
    latex: r"\item |\item[ab]|{|}|\textbf{|$|\[|\]|%|\\ |\begin{itemize}|\end{itemize}|&"
    r"|\begin{tabular}|\end{tabular}|\section{|\begin{verbatim}|\footnote{|~",
    term_list: ',|;|"|word,Cap\n|Term,word,Answer\n|#html:true\n|{{c1::|}}|<b>',
    subtitles: "\n00:01.000 --> 00:02.000\n|\n\n1\n00:01 --> 00:02\n|<i>|<v Ann>|>> |[Music]",
}
PIECES = {reader: [*COMMON, *signs.split("|")] for reader, signs in MARKUP.items()}
SUFFIXES = {markdown: "md", plain: "txt", org: "org", rst: "rst", latex: "tex", term_list: "csv"}
SUFFIXES[subtitles] = "vtt"
TAGS = ["p", "b", "ul", "li", "dl", "dt", "dd", "table", "tr", "th", "td", "h1", "pre", "math"]
HTML = [*COMMON, *(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), "<br>", "<!--", "&#0;"]
every_reader = pytest.mark.parametrize("reader", MARKUP, ids=SUFFIXES.get)


def document(reader, text):
    with suppress(NoteError):
        return with_cards(Document(text, tuple(reader.read(text))))
    return Document(text, ())


def letters(text):
    return re.findall(r"\w", normalize("NFD", text))


def assert_sound(document):
    """Spans are in order and hold their sentences' words, and each is in exactly one passage."""
    text, end = document.text, 0
    for block in document.blocks:
        for sentence in block.sentences:
            assert end <= sentence.span.start < sentence.span.end <= len(text), text
            end = sentence.span.end
            assert all(0 <= a <= b <= len(sentence.text) for _, (a, b) in sentence.marks), text
            if block.is_prose:
                written = iter(letters(sentence.span.of(text)))
                assert all(each in written for each in letters(sentence.text)), text
    in_passages = [each for passage in passages(document.blocks) for each in passage.sentences]
    assert in_passages == [each for block in document.blocks for each in block.sentences], text


@every_reader
def test_any_text_gives_sound_spans(reader):
    for random in chances(400):
        assert_sound(document(reader, jumble(random, PIECES[reader])))


def test_any_page_or_notebook_gives_sound_spans(tmp_path):
    for random in chances(100):
        assert_sound(html.extract(write(tmp_path / "a.html", jumble(random, HTML))))
        cells = [
            {"cell_type": kind, "source": jumble(random, [*PIECES[markdown], "\r\n"], 15)}
            for kind in random.choices(["markdown", "code", "raw"], k=3)
        ]
        found = notebook.extract(write(tmp_path / "a.ipynb", json.dumps({"cells": cells})))
        assert_sound(found)
        for span in (each.span for block in found.blocks for each in block.sentences):
            assert not any(span.start < start < span.end for start in found.page_starts), cells


@every_reader
def test_a_quote_stands_on_the_lines_that_an_editor_shows(reader, read):
    for random in chances(60):
        lines = jumble(random, [*PIECES[reader], "word\n"]).split("\n")
        saved = random.choice(["\n", "\r\n", "\r"]).join(lines)
        encoding = random.choice(["utf-8", "utf-8-sig", "utf-16"])
        try:
            note = read(saved.encode(encoding), f"a.{SUFFIXES[reader]}")
        except NoteError as error:
            assert re.search("not a term list|no timed", str(error)), (saved, encoding)  # noqa: PT017
            continue
        for citation in (fact.citation for fact in note.facts()):
            cited = lines[citation.line_start - 1 : citation.line_end]
            assert citation.quote in "\n".join(cited), (saved, encoding)
            assert citation.quote.count("\n") == len(cited) - 1, (saved, encoding)


def test_splitting_loses_nothing_and_leaves_nothing_too_long_to_quote():
    pieces = [*COMMON, *'.!?…"),;', "Dr. ", "3. ", "A. ", "[1]", "long " * 70, "长" * 400]
    for random in chances(300):
        text = jumble(random, pieces)
        code = Span(*sorted(random.choices(range(len(text) + 1), k=2)))
        spans = sentences.split(text, [StyledSpan(Style.CODE, code)])
        assert "".join(span.of(text) for span in spans) == text
        assert all(one.end == other.start for one, other in pairwise(spans)), text
        assert all(span.end - span.start <= 600 for span in spans), text


def test_an_edit_leaves_the_passages_of_other_paragraphs_alone():
    def keys(paragraphs):
        return {each.key for each in passages(markdown.read("\n\n".join(paragraphs)))}

    def paragraph(random):
        count = random.choice([1, 3, 30])
        return " ".join(f"Page {random.random()} is worth reading." for _ in range(count))

    for random in chances(15):
        before, edited, after = (paragraph(random) for _ in range(3))
        assert keys([before, edited, after]) == keys([before]) | keys([edited]) | keys([after])


def seconds_to_show(reader, text, folder):
    start = time.process_time()
    note = Note(Folder(folder, "Notes"), "a", "", document(reader, text), has_lines=True)
    assert len(note.passages) <= len(text)
    display.shown(note, display.pieces_of(note))
    return time.process_time() - start


@every_reader
def test_no_run_of_markup_stalls_a_reader(reader, tmp_path):
    for piece in PIECES[reader]:
        for text in (piece * 2000, f"{piece}Word. " * 300):
            assert seconds_to_show(reader, text, tmp_path) < 2, piece


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        pytest.param(markdown, "    - a\n" * 1500, id="a list that is indented throughout"),
        pytest.param(markdown, f"<img {'a' * 50_000}>", id="a picture with a long attribute"),
        pytest.param(org, "\\(\\" * 20_000, id="formulas that never close"),
        pytest.param(org, "|a" * 3000, id="a very wide row"),
    ],
)
def test_what_once_took_quadratic_time_is_quick(reader, text, tmp_path):
    assert seconds_to_show(reader, text, tmp_path) < 2
