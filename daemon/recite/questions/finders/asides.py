"""What nobody is examined on: logistics, contents, links, exercises and worked examples."""

import re

from recite.core.document import Style
from recite.core.note import Fact
from recite.notes.text.word_lists import one_of
from recite.questions.finders.line import title, unnumbered

# A longer title is a line of the syllabus or a sentence, in which these words mean other things.
_LONGEST_TITLE = 100
_WORKING = one_of("""
    examples?, e\\.?g, ex, problems?, solution, answers?, questions?, calculations?, setup, demo,
    experiment( data)?, apparatus, precautions?, procedure, diagram, proof, hint,
    references, resources, links, readings?, sources, grading, schedule, hw,
    beispiele?, bsp, aufgaben?, übung(en)?, lösung, exemples?, exercices?, corrigé, esempi?o?,
    eserciz\\w+, ejemplos?, ejercicios?, exemplos?, voorbeeld(en)?, remarques?, td, tp, 例题?, 练习
""")
_HOUSEKEEPING = one_of("""
    practice, exercises?, homework, walk-?through, worksheet, past papers?, problem (set|solving),
    experimental data, quiz, ^midterm, exam (tips|info\\w*), to-?dos?, logistics, admin(istrivia)?,
    announcements?, office hours, deadlines?, syllabus, agenda, contents, bibliography,
    further reading, see also, (more|relevant|useful|further|other) (resources|materials|links),
    credits, acknowledg\\w+, about (me|the author|this), how to (use|contribute),
    prerequisites?, inhaltsverzeichnis, literatur, klausur\\w*, sommaire, pré-?requis,
    bibliogra\\w+, indice, índice
""")
_ASIDE = re.compile(
    rf"^{one_of('an?, another, more, some, simple, full, worked, detailed')}? ?"
    rf"{_WORKING}(?:$|\W*\d| ?[:.(])"
    r"|^(?:example|exemple|beispiel|esempio|ejemplo) (?!of )"
    rf"|\b{_HOUSEKEEPING}\b"
    r"| questions$",
    re.IGNORECASE,
)
# In a note, a bare number is that of an exercise. As a file's name, it is that of a lecture.
_BARE_NUMBER = re.compile(r"^q?\W*\d[\d. ]*(?:and[\d. ]+)?$", re.IGNORECASE)
_SUPPOSING = one_of("""
    suppose, assume, imagine, consider, say, let, let's, see, look, sei, soit, soient, sia
""")
_ELSEWHERE = one_of("""
    todo, tbd, (in|for) (this|our) (course|class|module|guide|example|problem), office hours,
    (is|are) due(?! to), due (on|by|date), on the (exam|test|final), (mon|tues|wednes|thurs|fri)day,
    \\d ?[ap]m, next (week|lecture|time), homework, midterm, coursework, lectures?, textbook,
    (chapter|page|pg|figure|fig\\.|table|diagram) \\d+, à rendre, abgabe(frist|termin)
""")
_NOT_A_FACT = re.compile(
    rf"^{_SUPPOSING}[ ,.:]|\b{_ELSEWHERE}\b|https?://|www\.|\S@\S|\*\*|[{{}}] *$|\?\?",
    re.IGNORECASE,
)
_ILLUSTRATING = one_of("""
    given, think, for example, e\\.?g, par exemple, zum beispiel, ad esempio, por ejemplo
""")
_POINTING = one_of(r"(in|for) (this|our) case, slides?, shown, pictured, illustrat\w+")
_NEEDS_ITS_CONTEXT = re.compile(rf"^{_ILLUSTRATING}[ ,.:]|\b{_POINTING}\b", re.IGNORECASE)
_TO_DO = re.compile(r"\[[ xX]\] ")


def is_aside(fact: Fact) -> bool:
    """Whether it makes no question: it teaches nothing, or is unclear when quoted alone."""
    return teaches_nothing(fact) or bool(_NEEDS_ITS_CONTEXT.search(unnumbered(fact.sentence.text)))


def teaches_nothing(fact: Fact) -> bool:
    """By what it stands under, or by what it says."""
    passage, sentence = fact.passage, fact.sentence
    block = passage.block_of(sentence)
    start = block.sentences[0].span.start
    file_name = fact.note.path.rpartition("/")[2].rpartition(".")[0]
    label, colon, _ = block.sentences[0].text.partition(":")
    above = [*passage.lines_over(sentence), label if colon else ""]
    titles = [title(each) for each in above if len(each) <= _LONGEST_TITLE]
    return (
        any(map(_ASIDE.search, [title(file_name), *titles]))
        or any(map(_BARE_NUMBER.search, titles))
        or _NOT_A_FACT.search(unnumbered(sentence.text)) is not None
        or _TO_DO.search(fact.note.text, max(0, start - 8), start + 4) is not None
        or _is_a_link(fact)
        or not block.is_legible
    )


def _is_a_link(fact: Fact) -> bool:
    """A line of contents: a link, with a few words on where it leads."""
    links = [span for style, span in fact.sentence.marks if style is Style.LINK]
    text = fact.sentence.text
    return bool(links) and links[0].start == 0 and text[links[0].end :][:1] in {"", ":", "."}
