"""The student's own cards, from the file to the question."""

import json

import pytest

from recite.core.document import fingerprint
from recite.questions.finders import FactShape, candidates_in

LONG = "Which organelle of a plant cell turns the energy of sunlight into sugar"
MEANT = "What is meant by “{}”?".format


@pytest.fixture
def cards(read):
    def asked(*file):
        note = read(*file)
        found = (each for passage in note.passages for each in candidates_in(note, passage))
        return [(each.question, each.key) for each in found if each.shape is FactShape.PAIR]

    return asked


@pytest.fixture
def searched(read):
    return lambda *file: [fact.text for fact in read(*file).facts()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who wrote Emma?\n?\nJane Austen\n\nMore prose.", [("Who wrote Emma?", "Jane Austen")]),
        (f"{LONG}\n?\nthe chloroplast", [(LONG, "the chloroplast")]),
        ("Name the poles.\n?\n- north\n- south\n\nProse.", [("Name the poles.", "north, south")]),
        ("Think of Peru.\nIts capital?\n?\nLima", [("Think of Peru. Its capital?", "Lima")]),
        ("Which is a gas?\n- tin\n- neon\n?\nneon", [("Which is a gas? tin, neon", "neon")]),
        ("One?\n?\nUno\nTwo?\n?\nDos", [("One?", "Uno"), ("Two?", "Dos")]),
        ("> Who wrote Emma?\n> ?\n> Austen", [("Who wrote Emma?", "Austen")]),
        ("Who wrote Emma?\n\n?\n\nAusten", [("Who wrote Emma?", "Austen")]),
        ("Sum?\n?\n```\na + b\n```", [("Sum?", "a + b")]),
        ("perro\n??\ndog", [(MEANT("perro"), "dog"), (MEANT("dog"), "perro")]),
        ("perro:::dog", [(MEANT("perro"), "dog"), (MEANT("dog"), "perro")]),
        (
            "foot ::: the unit of metre in verse",
            [
                (MEANT("foot"), "the unit of metre in verse"),
                ("What is the term for “the unit of metre in verse”?", "foot"),
            ],
        ),
        ("Who wrote Emma?::Austen\n<!--SR:!2024-05-01,4,270-->", [("Who wrote Emma?", "Austen")]),
        ("Capital of Peru::Lima", [(MEANT("Capital of Peru"), "Lima")]),
        (
            "7 x 8::56\n\nIt is {{c1::tin::metal}}.",
            [(MEANT("7 x 8"), "56"), ("It is _____. [metal]", "tin")],
        ),
        ("#flashcards\nJavaScript::a language", [(MEANT("JavaScript"), "a language")]),
        ("la casa::the house #spanish", [(MEANT("la casa"), "the house")]),
        (f"{LONG}::plastid\nperro::dog", [(LONG, "plastid"), (MEANT("perro"), "dog")]),
        ("#flashcards/es\n\nperro:: dog", [(MEANT("perro"), "dog")]),
        ("---\ntags: [flashcards]\n---\nHastings:: 1066", [(MEANT("Hastings"), "1066")]),
        ("#flashcards Who wrote Emma?::Austen", [("Who wrote Emma?", "Austen")]),
        ("Caesura:: a pause in a line", [(MEANT("Caesura"), "a pause in a line")]),
        ("Status:: done\n\nstatus :: rank", [(MEANT("status"), "rank")]),
        ("What is `std::map`? :: a tree", [("What is std::map?", "a tree")]),
        (f"{LONG}? #card\nthe chloroplast", [(f"{LONG}?", "the chloroplast")]),
        ("Who wrote Emma? #flashcard #lit\n\nAusten\n\nProse.", [("Who wrote Emma?", "Austen")]),
        ("Who wrote Emma?\n#card\nAusten", [("Who wrote Emma?", "Austen")]),
        ("One? #card\nUno\nTwo? #card\nDos", [("One?", "Uno"), ("Two?", "Dos")]),
        ("## Who wrote Emma? #card\n\nAusten\n\n## Next\n\nText", [("Who wrote Emma?", "Austen")]),
        ("perro #card-reverse\ndog", [(MEANT("perro"), "dog"), (MEANT("dog"), "perro")]),
        ("- Poles? #card\n  id:: 7\n\t- north\n\t- south\n- Next", [("Poles?", "north, south")]),
        ("- #card Who wrote Emma?\n\t- Austen", [("Who wrote Emma?", "Austen")]),
        ("- Who wrote Emma? #[[card]]\n\t- Austen", [("Who wrote Emma?", "Austen")]),
        ("- A? #card\n\t- Yes\n- ~~B? #card~~\n\t- No", [("A?", "Yes")]),
        ("Peru?\n?\n~~Quito~~\nLima", [("Peru?", "Lima")]),
        ("Define tin #card\nA metal\n^1612345678901", [("Define tin", "A metal")]),
        (
            "Ion:: an atom with a charge\nTin:: a metal\nGene:: a unit of heredity",
            [
                (MEANT("Ion"), "an atom with a charge"),
                (MEANT("Tin"), "a metal"),
                (MEANT("Gene"), "a unit of heredity"),
            ],
        ),
        ("Peru? #card\n~~Quito~~ Lima", [("Peru?", "Lima")]),
        (
            "{{c1::Lima::city}} is in {{c2::Peru}}.",
            [("_____ is in Peru. [city]", "Lima"), ("Lima is in _____.", "Peru")],
        ),
        ("{{c1::Tin}} is {{c1::Tin}} too.", [("_____ is _____ too.", "Tin")]),
        ("See Peru. It has {{c1::Lima}}.", [("See Peru. It has _____.", "Lima")]),
        ("Half is {{c1::$\\frac{1}{2^{1}}$}}.", [("Half is _____.", "$\\frac{1}{2^{1}}$")]),
        ("- Lima is in {{cloze Peru}} #card", [("Lima is in _____", "Peru")]),
        ("#flashcards\n\nLima is in ==Peru==.", [("Lima is in _____.", "Peru")]),
        (
            "It is {{c1::in {{c2::Peru}}}} now.",
            [("It is _____ now.", "in Peru"), ("It is in _____ now.", "Peru")],
        ),
    ],
)
def test_a_card_is_asked_as_written_and_searched_without_markup(cards, searched, text, expected):
    assert sorted(cards(text)) == sorted(expected)
    shown = " ".join(searched(text)).replace("std::", "")
    assert not any(sign in shown for sign in ("::", "{{c", "#card", "#flashcard", "??"))


@pytest.mark.parametrize(
    "text",
    [
        "Call Stack::push to add one.",
        "std::map",
        "#flashcards\n\nUse std::map here.",
        "Foo::bar\n\nIt calls std::sort(a).",
        "The address is fe80::1",
        "Write `{{c1::text}}` or `a :: b` for a card.",
        "```\nWho?\n?\nMe\n```",
        "Style #card with a border.\nThen reload.",
        "Lima is in ==Peru== and {{name}} is a template.",
        "- Who wrote Emma? #card\n- The next topic",
        "A doubtful claim.\n\n?\n\nAnother claim.",
        "Who wrote Emma? #card\n\n# Next\n\nText",
        "Intro line.\n~~Who?~~\n?\nMe",
        "What is this?\n![[cell.png]]\n?\nA cell",
        "Draw a cell.\n?\n![[cell.png]]\n\nOther prose.",
        "Who? #card\n~~Me~~\n\nOther prose.",
        "Next step:: read the chapter again\n\nDoubt:: need to go over this",
        "~~Peru? :: Quito~~",
    ],
)
def test_what_only_looks_like_a_card_is_none(cards, text):
    assert cards(text) == []


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Status:: In progress\nLecturer:: Dr Example\nRelated:: [[A]], [[B]]\n\nText", ["Text"]),
        ("Mood:: tired\n**Venue**:: Main Hall\n- Room:: 4\n\nText", ["Text"]),
        ("Status::done\nTags::#bio\n\nText", ["Text"]),
        ("#flashcards\nStatus:: done\n\nText", ["Text"]),
        (f"- {LONG}\n  owner:: one of the many people\n\t- Child", [LONG, "Child"]),
        ("- Read\n  :LOGBOOK:\n  CLOCK: [2024-05-01 Wed 10:00]\n  :END:\n- Next", ["Read", "Next"]),
        ("- Read\n  SCHEDULED: <2024-05-01 Wed>", ["Read"]),
        ("Read it [due:: 2024-05-01] [who:: [[Ann]]]", ["Read it"]),
        ("Tin is a metal (seen:: week 4).", ["Tin is a metal."]),
        ("The capital is [city:: Lima].", ["The capital is Lima."]),
        ("Summary:: tin is a soft and silvery metal", ["tin is a soft and silvery metal"]),
        ("```\nStatus:: done\n```", ["Status:: done"]),
    ],
)
def test_properties_and_fields_are_neither_content_nor_cards(cards, searched, text, left):
    assert (searched(text), cards(text)) == (left, [])


def test_a_long_list_of_short_pairs_is_vocabulary(cards):
    assert len(cards("\n".join(f"Wort{n}:: word {n}" for n in range(8)))) == 8


def test_a_card_keeps_the_fingerprint_of_its_written_form(read):
    (fact,) = read("caesura :: a pause").facts()
    assert fact.text == "caesura: a pause"
    assert fact.fingerprint == fingerprint("caesura :: a pause")


def test_a_card_is_cited_from_its_front_to_its_back(read):
    note = read("Intro.\n\nWho wrote Emma?\n?\nAusten\n\nMore.")
    (card,) = (each for passage in note.passages for each in candidates_in(note, passage))
    assert card.fact.citation.quote == "Who wrote Emma?\n?\nAusten"


def test_plain_text_and_notebooks_hold_cards_too(cards):
    text = "Who wrote Emma?\n?\nAusten\n\nLima is in {{c1::Peru}}."
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": text}]})
    expected = [("Who wrote Emma?", "Austen"), ("Lima is in _____.", "Peru")]
    assert cards(text, "a.txt") == cards(notebook, "a.ipynb") == expected


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chien\tdog\nchat\tcat\n", [(MEANT("chien"), "dog"), (MEANT("chat"), "cat")]),
        ("Why?\tIt is hot\nand dry\nWho?\tMe", [("Why?", "It is hot and dry"), ("Who?", "Me")]),
        (f"{LONG}\tplastid\nWho?\tMe", [(LONG, "plastid"), ("Who?", "Me")]),
        ("#separator:tab\n#html:true\nWho?,<B>Ann</B>", [("Who?", "Ann")]),
        ("#html:true\nWhat?\t<b>water</b>&nbsp;in it<br>", [("What?", "water in it")]),
        ("#separator:tab\n#html:false\nBold?\t<b>x</b>", [("Bold?", "<b>x</b>")]),
        ("#separator:Semicolon\nWho?;Ann, Bo;an example", [("Who?", "Ann, Bo")]),
        ("#html:true\nWho?\t<ul><li>ann</li><li>bo</li></ul>[sound:a.mp3]", [("Who?", "ann, bo")]),
        ("#html:true\nMass?\t<s>6</s> 10<sup>22</sup> &lt; \\(x\\)", [("Mass?", "10²² < $x$")]),
        ('#html:true\nWho?\t"<span class=""a"">Ann\nLee</span>"', [("Who?", "Ann Lee")]),
        ("#html:true\nWhat is this? <img src=a.png>\ta cell\nWho?\tMe", [("Who?", "Me")]),
        ("Who?\t<div>Ann</div>\nWhat?\ttin&nbsp;foil", [("Who?", "Ann"), ("What?", "tin foil")]),
        (
            "#separator:tab\n#guid column:1\n#notetype column:2\n#tags column:5\n"
            "x#1\tCloze\tLima is in {{c1::Peru}}.\t\tgeo\ny2\tBasic\tWho?\tMe\tgeo\n",
            [("Lima is in _____.", "Peru"), ("Who?", "Me")],
        ),
    ],
)
def test_exports_of_anki_and_quizlet_are_cards(cards, name, text, expected):
    assert cards(text, name) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Cells\n\tWall\n\t\tCellulose\n\tNucleus",
        "\tCells\thave walls\n\tAtoms\thave shells",
        "1.\tMix the flour\n2.\tAdd water\n3.\tBake it",
        "•\tMix the flour\n•\tAdd water",
        "Ann\tHello\nBo\tHi\nAnn\tWell?\nBo\tYes",
        "09:00\tLecture\n10:00\tSeminar",
        "Cells divide.\nThey grow\tfirst.\nThen they rest.\nSome die.",
    ],
)
def test_text_that_only_has_tabs_is_no_term_list(cards, searched, text):
    assert cards(text, "a.txt") == []
    assert searched(text, "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "English word,Meaning in French\ncat,chat\nbread,pain",
        "Country,Capital\nPeru,Lima\nChad,N'Djamena",
        "Beast,Noise\ncow,moo\nduck,quack",
        "Battle,Fought\nHastings,1066\nWaterloo,1815",
        "Prompt,Say\nWho wrote Emma?,Austen\nWho wrote Kim?,Kipling",
        "Mine,Theirs\nCat,кот\nBread,хлеб",
        "Hormone,What it does\nInsulin,Lowers blood sugar\nGlucagon,Raises it",
        "Name,Postcode\nAnn,N1\nBo,E2",
        "English word,Meaning in French,Remarks\ncat,chat,easy\nbread,pain,hard",
        "French,English,Seen\nchat,cat,May\npain,bread,June",
        "Term,Meaning\ncat\tmore,chat\nbread,pain",
        "col_a,col_b\ncat,chat\nbread,pain",
        "français,english\nchat,cat\npain,bread",
    ],
)
def test_a_header_is_no_card(cards, text):
    assert len(cards(text, "a.csv")) == 2


@pytest.mark.parametrize(
    "text",
    [
        "cat,chat\nbread,pain\nbook,livre",
        "Peru,Lima\nChad,N'Djamena\nMali,Bamako",
        "word,mot de passe\nbread,pain\nbook,livre",
        "la réponse,answer\nle pain,bread\nle livre,book",
        "Monday,lundi\nbread,pain\nbook,livre",
        "Element,A pure substance of one atom\nion,an atom with a charge\nmole,an amount of stuff",
        "Who wrote Emma?,Austen\ncat,chat\nbread,pain",
        "DNA,Deoxyribonucleic acid\nGene,A unit of heredity\nAllele,One version of a gene",
    ],
)
def test_a_list_without_a_header_keeps_its_first_card(cards, text):
    assert len(cards(text, "a.csv")) == 3
