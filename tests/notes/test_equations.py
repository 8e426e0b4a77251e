import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from recite.notes.readers import html, word
from recite.questions.finders import candidates_in
from tests.notes.documents import texts


def signs(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


def construct(name, *parts, **settings):
    """Each part is its name, a colon and its content."""
    chosen = "".join(f'<m:{key} m:val="{value}"/>' for key, value in settings.items())
    named = (part.partition(":") for part in parts)
    inside = "".join(f"<m:{part}>{signs(text)}</m:{part}>" for part, _, text in named)
    return f"<m:{name}><m:{name}Pr>{chosen}</m:{name}Pr>{inside}</m:{name}>"


HALF = construct("f", "num:1", "den:2")
STACK = construct("f", "num:n+1", "den:k", type="noBar")
SQUARE = construct("sSup", "e:mv", "sup:2")
ROWS = "<m:m>" + construct("mr", "e:a", "e:b") + construct("mr", "e:c", "e:d") + "</m:m>"
STRUCK = "<m:r><w:rPr><w:strike/></w:rPr><m:t>3</m:t></m:r>"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "energy.docx"


def save(file, maths):
    source = docx.Document()
    paragraph = source.add_paragraph("The kinetic energy is ")
    paragraph._p.append(parse_xml(f"<m:oMath {nsdecls('m', 'w')}>{maths}</m:oMath>"))
    source.save(file)
    return file


@pytest.mark.parametrize(
    ("maths", "expected"),
    [
        (construct("d", f"e:{STACK}"), "C(n+1, k)"),
        (construct("d", f"e:{HALF}"), "(1/2)"),
        (HALF + SQUARE, "(1/2)mv^2"),
        (signs("2") + HALF, "2 1/2"),
        (SQUARE + signs("y"), "mv^2 y"),
        (construct("sSup", f"e:{construct('d', 'e:a+b')}", "sup:n-1"), "(a+b)^(n-1)"),
        (construct("rad", "deg:3", "e:V"), "∛V"),
        (construct("rad", "deg:n", "e:a+b"), "(a+b)^(1/n)"),
        (construct("rad", "deg:7", "e:2", degHide="1"), "√2"),
        (construct("acc", "e:x", chr="\u0305"), "x\u0304"),
        (construct("bar", "e:A+B", pos="top"), "bar(A+B)"),
        (construct("func", "fName:sin", "e:x+1"), "sin (x+1)"),
        (
            construct("func", f"fName:{construct('limLow', 'e:lim', 'lim:x→0')}", "e:y"),
            "lim_(x→0) y",
        ),
        (construct("nary", "sub:i=1", "sup:n", "e:i", chr="∑"), "∑_(i=1)^n i"),
        (construct("sPre", "sub:6", "sup:14", "e:C"), "¹⁴₆C"),
        (signs("P") + construct("d", "e:A", "e:B"), "P(A|B)"),
        (construct("d", f"e:{ROWS}", begChr="[", endChr="]"), "[a, b; c, d]"),
        (construct("eqArr", "e:x&amp;=1", "e:y&amp;=2"), "x=1; y=2"),
        (STRUCK + f"<w:del>{signs('5')}</w:del><w:ins>{signs('4')}</w:ins>", "4"),
    ],
)
def test_a_word_equation_reads_as_it_is_shown(file, maths, expected):
    document = word.extract(save(file, maths))
    assert texts(document) == [f"The kinetic energy is {expected}"]
    assert document.blocks[0].is_legible


@pytest.mark.parametrize(
    "maths",
    [
        STACK,
        construct("d", f"e:{STACK}", begChr="{", endChr="}"),
        construct("groupChr", "e:heat", chr="→"),
        construct("borderBox", "e:x", strikeBLTR="1"),
        construct("f", f"num:{construct('novelty', 'e:x')}", "den:2"),
    ],
)
def test_an_unknown_construct_is_kept_but_never_asked(read, file, maths):
    note = read(save(file, signs("E=") + maths).read_bytes(), file.name)
    assert texts(note.document)[0].startswith("The kinetic energy is E=")
    assert not note.document.blocks[0].is_legible
    assert not [each for passage in note.passages for each in candidates_in(note, passage)]


@pytest.mark.parametrize(
    ("maths", "expected", "is_legible"),
    [
        ("<msup><mn>10</mn><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></msup>", "10^(n+1)", True),
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac><msqrt><mi>x</mi></msqrt>", "(1/2)√x", True),
        (
            "<mo>(</mo><mfrac linethickness=0><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>",
            "C(n, k)",
            True,
        ),
        ("<menclose><mi>x</mi></menclose>", "x", False),
    ],
)
def test_mathml_reads_as_it_is_shown(tmp_path, maths, expected, is_legible):
    (tmp_path / "page.html").write_text(f"<p>It is <math>{maths}</math>", "utf-8")
    document = html.extract(tmp_path / "page.html")
    assert texts(document) == [f"It is ${expected}$"]
    assert document.blocks[0].is_legible is is_legible
