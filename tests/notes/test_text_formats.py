import pytest

from recite.core.document import BlockKind, Style
from recite.core.errors import NoteError
from recite.questions.finders import candidates_in

ORG = """\
#+TITLE: Biology
* TODO [#A] Cells :exam:
:PROPERTIES:
:ID: 12
:END:
# secret
The *nucleus* holds [[https://example.org][the genes]]. It is /round/ in a/b/c.
- Wall :: a rigid layer
  - [X] made of =cellulose=
#+begin_src python
x = 1
#+end_src
| Ion | Charge |
|-----+--------|
| Na  | \\(+1\\) |
** COMMENT secret
*** secret
** Leaves absorb light
"""
RST = """\
=======
Biology
=======

Cells
-----

.. secret
   secret

.. include:: other.rst

The **nucleus** holds `the genes <https://example.org>`_ [1]_. Run::

    x = 1

Wall
    a rigid layer

.. note:: Area is :math:`r^2`.

- outer

  - ``inner``

===  ======
Ion  Charge
===  ======
Na   +1
===  ======

+-----+--------+
| Ion | Charge |
+=====+========+
| Cl  | minus  |
|     | one    |
+-----+--------+
"""
LATEX = r"""\documentclass{article}
\title{Biology} \newcommand{\secret}{secret}
\begin{document}\maketitle
\section*{Cells}\label{cells} \input{other}
% secret
The \textbf{nucleus} is 10\% of a
cell~\cite{x}. Schr\"odinger wrote \(a. B\) in \R{}. % secret
\begin{description}
  \item[Wall] a rigid layer
  \begin{enumerate} \item[(a)] made of {\em cellulose} \end{enumerate}
\end{description}
\[ x^2 \]
\begin{lstlisting}[language=C]
x = 5 % 2
\end{lstlisting}
\begin{tabular}{|l|l|} \hline
Ion & Charge \\ \hline
Na & $+1$ \\
\end{tabular}
\begin{definition}[Gene] A unit of heredity. \end{definition}
\end{document}
secret
"""
TERMS = [["Osmosis", "water moving across a membrane"], ["Gene", "a unit of heredity, in DNA"]]


def shape(note):
    return [(fact.citation.line_start, fact.sentence.text) for fact in note.facts()]


def strong(note):
    return [
        span.of(fact.sentence.text)
        for fact in note.facts()
        for style, span in fact.sentence.marks
        if style is Style.STRONG
    ]


def test_org(read):
    assert shape(read(ORG, "a.org")) == [
        (7, "The nucleus holds the genes."),
        (7, "It is round in a/b/c."),
        (8, "Wall: a rigid layer"),
        (9, "made of cellulose"),
        (11, "x = 1"),
        (15, "Ion: Na; Charge: $+1$"),
        (18, "Leaves absorb light"),
    ]


def test_an_org_table_belongs_to_an_item_only_if_it_is_indented(read):
    blocks = read("- Ions\n  | Na | +1 |\n\n| Ne | 0 |\n", "a.org").document.blocks
    assert [each.depth for each in blocks] == [1, 1, 0]


@pytest.mark.parametrize(("name", "sign"), [("a.md", "#"), ("a.txt", "#"), ("a.org", "*")])
def test_a_no_break_space_may_follow_a_heading_sign_or_a_bullet(read, name, sign):
    (fact,) = read(f"{sign}\xa0Cells\n-\xa0are 6\xa0µm wide", name).facts()
    assert (fact.citation.heading, fact.citation.quote) == ("Cells", "are 6\xa0µm wide")


@pytest.mark.parametrize("line_end", ["\n", "  \n"])
def test_restructured_text(read, line_end):
    assert shape(read(RST.replace("\n", line_end), "a.rst")) == [
        (13, "The nucleus holds the genes."),
        (13, "Run:"),
        (15, "x = 1"),
        (17, "Wall: a rigid layer"),
        (20, "Area is $r^2$."),
        (22, "outer"),
        (24, "inner"),
        (29, "Ion: Na; Charge: +1"),
        (35, "Ion: Cl; Charge: minus one"),
    ]


def test_latex(read):
    assert shape(read(LATEX, "a.tex")) == [
        (6, "The nucleus is 10% of a cell."),
        (7, r"Schrödinger wrote $a. B$ in \R."),
        (9, "Wall: a rigid layer"),
        (10, "made of cellulose"),
        (12, r"\[ x^2 \]"),
        (14, "x = 5 % 2"),
        (18, "Ion: Na; Charge: $+1$"),
        (20, "Gene: A unit of heredity."),
    ]


@pytest.mark.parametrize(("text", "name"), [(ORG, "a.org"), (RST, "a.rst"), (LATEX, "a.tex")])
def test_each_format_has_headings_terms_nesting_and_code(read, text, name):
    note = read(text, name)
    blocks = [block for passage in note.passages for block in passage.blocks]
    assert {block.headings for block in blocks} == {("Biology", "Cells")}
    assert strong(note)[:2] == ["nucleus", "Wall"]
    assert max(block.depth for block in blocks) == 2
    assert [block.kind for block in blocks].count(BlockKind.CODE) == 1


def test_the_space_that_ends_a_latex_letter_does_not_split_its_word(read):
    note = read(r"L\textquotesingle eau, Stra\ss e, c\oe ur, Gau\ss{} and \alpha rays.", "a.tex")
    assert shape(note) == [(1, "L'eau, Straße, cœur, Gauß and α rays.")]


def test_the_layout_commands_of_exported_latex_are_not_text(read):
    exported = r"""\begin{itemize}\tightlist \item Cells divide.\end{itemize}
    \begin{longtable}[]{@{}ll@{}}
    \toprule\noalign{} Ion & Charge \\
    \midrule\noalign{} \endhead \bottomrule\noalign{} \endlastfoot
    Na & 1 \\
    \end{longtable}"""
    assert [text for _, text in shape(read(exported, "a.tex"))] == [
        "Cells divide.",
        "Ion: Na; Charge: 1",
    ]


def test_half_written_latex_keeps_its_text(read):
    note = read("It costs $5 \\textbf{or so.\n\n} \\end{itemize} Cells divide.", "a.tex")
    assert shape(note) == [(1, "It costs $5 or so."), (3, "Cells divide.")]


def test_plain_bullets_nest_by_their_indentation(read):
    *_, inner, after = read("- outer\n\t- inner\nAfter the list", "a.txt").facts()
    assert inner.passage.context_of(inner.sentence) == ("outer",)
    assert after.passage.context_of(after.sentence) == ()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", ["", "Term,Definition\n", "Week 1,\n,\nFront,Back\n", "sep=,\n"])
def test_a_term_list_is_read_whatever_its_delimiter_and_header(read, delimiter, above):
    rows = "".join(f'{term}{delimiter}"{meaning}"{delimiter}\n' for term, meaning in TERMS)
    note = read(above.replace(",", delimiter) + rows, "a.csv")
    first = above.count("\n") + 1
    assert shape(note) == [(line, ": ".join(row)) for line, row in enumerate(TERMS, first)]
    assert strong(note) == ["Osmosis", "Gene"]


def test_a_cell_may_span_lines(read):
    first, second = read('Gene,"a ""unit""\nof heredity"\nWall,a layer', "a.csv").facts()
    assert (first.sentence.text, first.citation.line_end) == ('Gene: a "unit" of heredity', 2)
    assert (second.citation.line_start, second.citation.quote) == (3, "Wall,a layer")


def test_a_stray_quotation_mark_swallows_no_row(read):
    assert len(shape(read('Inch\t" for short\nFoot\ttwelve inches', "a.tsv"))) == 2


def test_a_header_may_put_the_meaning_first(read):
    assert shape(read("Definition,Term\na layer,Wall", "a.csv")) == [(2, "Wall: a layer")]


@pytest.mark.parametrize(
    "text",
    [
        "Week 3,,\nNo.,Definition,,Term,Page\n1,a layer,,Wall,12\n",
        "#tags column:4\n#deck column:1\nBiology\tWall\ta layer\tcells exam\n",
    ],
)
def test_columns_that_are_known_to_hold_something_else_are_left_out(read, text):
    assert shape(read(text, "a.csv")) == [(3, "Wall: a layer")]


def test_the_built_in_writer_asks_every_term(read):
    note = read("\n".join(map("\t".join, TERMS)), "a.tsv")
    written = [each for passage in note.passages for each in candidates_in(note, passage)]
    assert [(each.question, each.key) for each in written] == [
        (f"What is meant by “{term}”?", meaning) for term, meaning in TERMS
    ]


@pytest.mark.parametrize(
    "text", ["id,name,description\n1,Ann,tall\n", "t,v\n1,2.5\n2,2.7\n", "one\ntwo\n"]
)
def test_other_tables_are_refused(read, text):
    with pytest.raises(NoteError, match="not a term list"):
        read(text, "a.csv")


def test_the_lines_of_a_title_page_are_no_facts(cited):
    beamer = r"""\begin{document}\subtitle{A seminar}\institute{Leeds}
    \begin{titlepage} Tectonics: by Ann Lee \end{titlepage}
    \begin{frame}{Mantle}{Part two}\framesubtitle{Again} It is hot.\end{frame}"""
    assert [text for *_, text in cited(beamer, "talk.tex")] == ["It is hot."]
    rest = "Battles\n=======\n\n:Author: Ann Lee\n\nHastings was one.\n\n:Date: 1066\n"
    assert [text for *_, text in cited(rest, "note.rst")] == ["Hastings was one.", "Date: 1066"]
