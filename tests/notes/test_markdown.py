import pytest

from recite.core.document import BlockKind, Style
from recite.core.errors import NoteError
from recite.notes.readers import markdown


def test_a_quote_is_one_sentence_with_its_markup(cited):
    assert cited("First one. **Second** is [linked](a.md). *Third.* End") == [
        (1, "First one.", "First one."),
        (1, "**Second** is [linked](a.md).", "Second is linked."),
        (1, "*Third.*", "Third."),
        (1, "End", "End"),
    ]


def test_text_that_also_appears_in_a_links_target_is_placed_after_it(cited):
    assert [quote for _, quote, _ in cited("[a](<. Then b>). Then b")] == [
        "[a](<. Then b>).",
        "Then b",
    ]


def test_a_wrapped_sentence_in_a_quotation_spans_its_lines(read):
    note = read(
        "# T\n\n> The first sentence is long enough to have been wrapped\n> by an editor. Next.\n"
    )
    first, second = (fact.citation for fact in note.facts())
    assert (first.line_start, first.line_end) == (3, 4)
    assert first.quote.endswith("wrapped\n> by an editor.")
    assert (second.line_start, second.quote) == (4, "Next.")


def test_jottings_on_lines_of_their_own_are_separate_facts(cited):
    text = "**A:** maps a name to an address, and is the commonest of all\n**NS:** names a server"
    assert [line for line, *_ in cited(text)] == [1, 2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Use a base, e.g. Sodium hydroxide, as in Fig. 3 of Dr. Wu.",
        "Pi is 3.14 or so.",
        "Call `a. B()` and solve $x. Y$ now.",
        "It was shown by John F. Nash in Princeton.",
    ],
)
def test_a_full_stop_does_not_always_end_a_sentence(read, sentence):
    assert [fact.citation.quote for fact in read(f"{sentence} Next.").facts()] == [
        sentence,
        "Next.",
    ]


def test_chinese_sentences_end_without_a_space(cited):
    assert [quote for _, quote, _ in cited("叶片吸收阳光。根吸收水分。")] == [
        "叶片吸收阳光。",
        "根吸收水分。",
    ]


@pytest.mark.parametrize(
    ("source", "clean"),
    [
        ("See [[Cells#Parts|the parts]] and ![[pic.png]] [[Osmosis]]", "See the parts and Osmosis"),
        ("A ![diagram](x.png) b &amp; c \\*d\\*", "A b & c *d*"),
        ('A ![](x.png){width="3in"\nheight="2in"} set {width=2}', "A set {width=2}"),
        ("A List<String> is <b>typed</b>", "A List<String> is typed"),
        ("About 10<sup>3</sup> cells", "About 10³ cells"),
        ("Costs $5 or $6, and $a_1 * b_2$", "Costs $5 or $6, and $a_1 * b_2$"),
    ],
)
def test_students_and_models_see_clean_text(cited, source, clean):
    assert cited(source) == [(1, source, clean)]


def test_marks_point_into_the_clean_text(read):
    *_, fact = read("Skip this.  A   **big [deal](x)** in `code`.").facts()
    shown = {mark.style: mark.span.of(fact.sentence.text) for mark in fact.sentence.marks}
    assert shown == {Style.STRONG: "big deal", Style.LINK: "deal", Style.CODE: "code"}


def test_headings_form_a_path_under_the_front_matters_title(read):
    note = read(
        '---\ntitle: "Bio"\ntags: [a\n---\n# Cells\n## Walls\nOne.\n## Pumps\nTwo.\n# DNA\nThree.'
    )
    assert [(fact.citation.heading, fact.citation.line_start) for fact in note.facts()] == [
        ("Bio › Cells › Walls", 7),
        ("Bio › Cells › Pumps", 9),
        ("Bio › DNA", 11),
    ]


def test_a_table_row_is_one_fact_and_keeps_its_header(cited):
    assert cited("| Ion | Charge |\n|--|--|\n| Na | +1 |\n") == [
        (3, "| Na | +1 |", "Ion: Na; Charge: +1")
    ]


def test_a_hash_inside_code_is_no_heading(read):
    *_, last = read("# Real\n```\n# comment\n```\nAfter.").facts()
    assert (last.citation.heading, last.citation.line_start) == ("Real", 5)


def test_backticks_opened_and_closed_on_one_line_are_no_fence(cited):
    assert cited("```x = 1```\n\nCells divide.")[-1] == (3, "Cells divide.", "Cells divide.")


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntags: [a, b]\n---\n",
        "---\ntags: [a\n: : oops\nno key here\n---\n",
        "---\ndate: 2025\n\n# a comment\ntags:\n  - a\n...\n",
        "\n---\n\ntags: a\n---\n",
        "+++\ndraft = true\n[params]\n+++\n",
        "---\n---\n",
        "---\nauthor: Never closed\ntags:\n- a\n\n",
    ],
)
def test_front_matter_gives_no_text_and_moves_no_line(cited, matter):
    line = matter.count("\n") + 1
    assert cited(f"{matter}Cells divide.\n\n---\n") == [(line, "Cells divide.", "Cells divide.")]


def test_prose_between_two_rules_is_not_front_matter(cited):
    assert [line for line, *_ in cited("---\n\nOsmosis: water moves.\n\n---\nTwo.")] == [3, 6]


def test_a_rule_under_a_sentence_does_not_make_it_a_heading(cited):
    assert cited("Cells divide.\n---\n") == [(1, "Cells divide.", "Cells divide.")]


@pytest.mark.parametrize(
    "source",
    [
        "%% secret %% Cells divide. <!-- secret -->",
        "%%\nsecret\n\n# secret\n```\n%%\nCells divide.",
        "<!--\nsecret\n\n- secret\n-->\nCells divide.",
        "Cells divide. %% secret\n\nsecret %%",
        "Cells divide.\n\n%% secret, and never closed\n\nsecret",
        "> [!tip]-\n> Cells divide.",
        "- [x] Cells divide. ^a1b2c3",
        "#biology #exam/june\n\nCells divide. #flashcard",
        '{{< tab "Q1" >}}\nCells divide.\n{{< /tab >}}',
        "{% hint style='info' %}\nCells divide.\n{% endhint %}",
        "<aside>\nCells divide.\n</aside>\n<style>\np { color: red }\n</style>",
        '<iframe\n  src="a"\n>\n</iframe>\n\nCells divide.',
        "****Cells divide.****",
        "Cells divide.[^why]\n\n[^why]:",
        "[^1]: Cells divide.",
        "```ad-note\ntitle: Hint\nCells divide. %% secret %%\n```",
        "```dataview\nLIST FROM #bio\n```\nCells divide.",
        "Parts ![[a.png]]\n===\n\n        Cells divide.",
    ],
)
def test_comments_labels_and_debris_are_neither_read_nor_quoted(cited, source):
    line = source[: source.index("Cells")].count("\n") + 1
    assert cited(source) == [(line, "Cells divide.", "Cells divide.")]


@pytest.mark.parametrize(
    ("source", "clean"),
    [
        ("Cells divide**.**", "Cells divide."),
        ("Cells %% really? %%divide", "Cells divide"),
        ("Use `%%a%%` or `<!-- b -->`", "Use %%a%% or <!-- b -->"),
        ("So a == b == c, 2**3 + 4**5 and [^abc]", "So a == b == c, 2**3 + 4**5 and [^abc]"),
        ("So 2*3 + n*(n-1) is *small*", "So 2*3 + n*(n-1) is small"),
        ("See [[Cells#^a1b2c3]] and [[Cells#Walls]]", "See Cells and Walls"),
        ("Cells divide^[by *mitosis* mostly] daily", "Cells divide (by mitosis mostly) daily"),
        (r"Area \(\pi r^2\) \(roughly\)", r"Area $\pi r^2$ (roughly)"),
    ],
)
def test_only_real_markup_is_removed(cited, source, clean):
    assert cited(source) == [(1, source, clean)]


@pytest.mark.parametrize(
    ("source", "term"),
    [
        ("An ==*active* site== binds", "active site"),
        ("An <mark>active site</mark> binds", "active site"),
        ("**Active site: **where it binds", "Active site: "),
        ("**Active**** site** binds", "Active site"),
        ("**叶片：**吸收阳光", "叶片："),
    ],
)
def test_highlights_and_exported_bold_are_strong(read, source, term):
    (fact,) = read(source).facts()
    strong = [span for style, span in fact.sentence.marks if style is Style.STRONG]
    assert [span.of(fact.sentence.text) for span in strong] == [term]
    assert "*" not in fact.sentence.text


def test_markup_between_chinese_sentences_stays_with_what_it_wraps(cited):
    quotes = [quote for _, quote, _ in cited("**叶片吸光。**根吸水。**茎**运输。")]
    assert quotes == ["**叶片吸光。**", "根吸水。", "**茎**运输。"]


def test_indented_prose_is_prose_and_indented_code_is_code():
    text = "Toggle\n    - a bullet\n\t\t\t- under it\n\nSo\n\n    The wall is rigid\n\n    x = f(1)"
    assert [(block.kind, block.depth) for block in markdown.read(text)] == [
        (BlockKind.PARAGRAPH, 0),
        (BlockKind.ITEM, 1),
        (BlockKind.ITEM, 2),
        (BlockKind.PARAGRAPH, 0),
        (BlockKind.PARAGRAPH, 0),
        (BlockKind.CODE, 0),
    ]


def test_an_indented_list_keeps_its_items_apart(cited):
    assert cited("So\n\n    - one\n    - two")[1:] == [(3, "one", "one"), (4, "two", "two")]


def test_code_is_quoted_without_its_fence_and_keeps_its_percent_signs(cited):
    assert cited("```r\n5 %% 2 %% 1\n```") == [(2, "5 %% 2 %% 1", "5 %% 2 %% 1")]


def test_a_drawing_has_no_text():
    assert markdown.read("---\n\nexcalidraw-plugin: parsed\n---\nSwitch to the drawing.") == []


@pytest.mark.parametrize("marker", ["> ", "- "])
def test_nesting_past_the_limit_is_refused_and_not_dropped(marker):
    assert markdown.read(marker * 40 + "Deep.")
    with pytest.raises(NoteError, match="nested more than"):
        markdown.read(marker * 500 + "Deep.")
