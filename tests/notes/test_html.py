import pytest

from recite.core.document import BlockKind, Style
from recite.core.errors import NoteError
from recite.notes.readers import html


@pytest.fixture
def extract(tmp_path):
    def save_and_extract(content):
        file = tmp_path / "page.html"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return html.extract(file)

    return save_and_extract


def texts(document):
    return [sentence.text for block in document.blocks for sentence in block.sentences]


def test_a_page_gives_its_content_and_nothing_else(extract):
    document = extract(
        """<title>Bio</title><style>p {}</style><script>secret()</script><nav>Home</nav>
        <h2>Cells <a class="headerlink">#</a></h2><!-- secret --><p hidden>secret</p>
        <p>The <b>nucleus</b>
           is 10<sup>3</sup> nm &amp; round.<ul><li>Wall<ol><li>rigid</ol><li>Pump</ul>
        <pre>x = 1\n  y = 2</pre><footer>Imprint</footer>"""
    )
    assert [(b.kind, b.depth, b.sentences[0].span.of(document.text)) for b in document.blocks] == [
        (BlockKind.PARAGRAPH, 0, "The nucleus is 10³ nm & round."),
        (BlockKind.ITEM, 1, "Wall"),
        (BlockKind.ITEM, 2, "rigid"),
        (BlockKind.ITEM, 1, "Pump"),
        (BlockKind.CODE, 0, "x = 1\n  y = 2"),
    ]
    assert {block.headings for block in document.blocks} == {("Bio", "Cells")}
    assert document.blocks[0].sentences[0].marks == ((Style.STRONG, (4, 11)),)


def test_merged_cells_stay_under_their_headers(extract):
    rows = "<tr><th>Group<th>Ion<tr><td rowspan=2>One<td>Na<tr><td>K"
    assert texts(extract(f"<table>{rows}</table>")) == ["Group: One; Ion: Na", "Group: One; Ion: K"]


def test_a_description_keeps_its_term(extract):
    found = texts(extract("<dl><dt>Wall</dt> <dd><p>a layer</p></dd><dt>Gene<dd>a unit</dl>"))
    assert found == ["Wall: a layer", "Gene: a unit"]


def test_a_formula_is_given_once_as_its_source(extract):
    math = "<math><mi>x</mi><mn>2</mn><annotation>x^2</annotation></math>"
    assert texts(extract(f'Area {math}<span class="katex-html">x2</span>')) == ["Area $x^2$"]


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("koi8-r", "koi8-r", "Ядро"),
        ("gb2312", "gbk", "植物的叶片吸收阳光"),
        ("ISO-8859-1", "cp1252", "“Café”"),
        ("ISO-8859-1", "utf-8", "Café"),
        ("unheard-of", "utf-16", "Café"),
    ],
)
def test_the_declared_encoding_is_used_unless_it_is_wrong(extract, declared, saved, text):
    assert texts(extract(f'<meta charset="{declared}"><p>{text}'.encode(saved))) == [text]


def test_tags_that_are_never_closed_lose_no_text(extract):
    assert len(texts(extract("<div><font>Cells divide." * 2000))) == 2000


def test_a_page_that_scripts_fill_in_is_refused(extract):
    with pytest.raises(NoteError, match="loaded by scripts"):
        extract('<div id="app"></div><script src="app.js"></script>')


def test_a_subtitle_and_a_byline_are_found_but_not_asked(extract):
    document = extract(
        """<h1>Tectonics</h1><p class="c2 subtitle"><span>A seminar</span></p>
        <p class=author>Lecturer: Ann Lee</p><p>Crust: the outer layer</p>"""
    )
    assert [block.is_legible for block in document.blocks] == [False, False, True]
