"""What must hold for every text reader, whatever it is given."""

import re
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recite.errors import NoteError
from recite.notes.passages import passages
from recite.notes.readers import latex, markdown, org, plain, rst, term_list

COMMON = ["word", "Cap", ". ", "。", "\n", "\n\n", "- ", " ", "    ", "\t", "é", "\f", "\xa0"]
MARKUP = {
    markdown: "> |# |**|*|`|$|$$|[|](u)|[[|]]|\\|&amp;|<b>|1. |---|```|%%|<!--|-->|==|[^1]|^[|{{<",
    plain: "# |===|1. |•",
    org: "* |*|/|=|[[|]]|][| :: |#+begin_src\n|#+end_src|:END:|$|\\(|\\)|: |\\[",
    rst: "===|== ==|**|*|`|``|::|.. |.. note::|.. math::|:math:|+--+|>>>|`_",
    latex: r"\item |\item[ab]|{|}|\textbf{|$|\[|\]|%|\\ |\begin{itemize}|\end{itemize}|&"
    r"|\begin{tabular}|\end{tabular}|\section{|\begin{verbatim}|\footnote{|~",
    term_list: ',|;|"|word,Cap\n',
}
PIECES = {reader: [*COMMON, "|", *signs.split("|")] for reader, signs in MARKUP.items()}
every_reader = pytest.mark.parametrize("reader", MARKUP, ids=lambda each: each.__name__)


def blocks(reader, text):
    with suppress(NoteError):
        return reader.read(text)
    return []


@every_reader
@settings(max_examples=200)
@given(random=st.randoms(use_true_random=True))
def test_spans_are_in_order_and_hold_their_sentences_words(reader, random):
    text = "".join(random.choices(PIECES[reader], k=random.randrange(30)))
    end = 0
    for block in blocks(reader, text):
        for sentence in block.sentences:
            assert end <= sentence.span.start < sentence.span.end <= len(text), text
            end = sentence.span.end
            assert all(0 <= a <= b <= len(sentence.text) for _, (a, b) in sentence.marks), text
            if block.is_prose:
                letters = iter(sentence.span.of(text))
                assert all(each in letters for each in re.findall(r"\w", sentence.text)), text


@every_reader
def test_no_run_of_markup_stalls_a_reader(reader):
    for piece in PIECES[reader]:
        for text in (piece * 2000, f"{piece}Word. " * 500):
            start = time.process_time()
            passages(blocks(reader, text))
            assert time.process_time() - start < 2, piece
