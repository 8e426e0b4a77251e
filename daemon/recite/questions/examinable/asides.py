"""What nobody is examined on: logistics, contents, links, exercises and worked examples."""

import re

from recite.grounding.terms import words
from recite.notes.document import Style
from recite.notes.note import Fact
from recite.questions.examinable.line import title, unnumbered

_ASIDE = re.compile(
    r"""
      ^(?:(?:an?|another|more|some|simple|full|worked|detailed)\ )*
        (?:examples?(?!\ of)|e\.?g|ex|problems?(?!\ (?:of|with))|solution|answers?|questions?|
           calculations?|setup|demo|apparatus|precautions?|procedure|diagram|proof(?!\ by)|hint|
           beispiele?|bsp|aufgaben?|übung(?:en)?|lösung)
        (?:$|\W*\d|\ ?[:.(])
    | \b(?:practice|exercises?|homework|walk-?through|worksheet|past\ papers?|to-?dos?|
           logistics|admin(?:istrivia)?|announcements?|office\ hours|deadlines?|syllabus|agenda|
           contents|questions(?<!key\ questions)$|bibliography|further\ reading|credits|acknowledg\w+|
           (?:more|relevant|useful|further|other)\ (?:resources|materials|links)|see\ also|
           about\ (?:me|the\ author|this)|how\ to\ (?:use|contribute)|exam\ (?:tips|info\w*)|
           problem\ (?:set|solving)|quiz|midterm|inhaltsverzeichnis|literatur)\b
    | ^(?:contents|references|resources|links|readings?|sources|grading|schedule|experiment)\b\W*(?:$|:|\d|data)
    | ^experiment:
    | ^(?:part|q|question)?\W*\d[\d.\ ]*(?:and[\d.\ ]+)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOT_A_FACT = re.compile(
    r"""
      https?://|www\.|\S@\S|\*\*|[{}]\ *$|\?\?|^\[[\ x]\]|\b(?:todo|tbd|fixme)\b
    | ^(?:suppose|assume|imagine|consider|say|given|let|see|for\ (?:example|instance)|e\.?g)\b
    | \b(?:(?:in|for)\ (?:this|our)\ (?:course|class|module|guide|example|problem|case)|
           (?:is|are)\ due\b(?!\ to)|due\ (?:on|by|date)|office\ hours|on\ the\ (?:exam|test|final)|
           (?:mon|tues|wednes|thurs|fri)day|\d\ ?[ap]m|next\ (?:week|lecture|time)|
           homework|midterm|coursework|slides?|lectures?|textbook|chapter\ \d|page\ \d|
           (?:figure|fig\.|table|diagram)\ \d|shown|pictured|illustrat\w+)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_aside(fact: Fact) -> bool:
    """By what it stands under, or by what it says."""
    passage, sentence = fact.passage, fact.sentence
    file_name = fact.note.path.rpartition("/")[2].rpartition(".")[0]
    opening = passage.block_of(sentence).sentences[0].text
    above = [file_name, *passage.headings, *passage.context_of(sentence), _label(opening)]
    return (
        any(_ASIDE.search(title(each)) for each in above if each and len(words(each)) < 16)
        or _NOT_A_FACT.search(unnumbered(sentence.text)) is not None
        or _is_a_link(fact)
        or not passage.block_of(sentence).is_legible
    )


def _label(text: str) -> str:
    label, colon, _ = text.partition(":")
    return label if colon else ""


def _is_a_link(fact: Fact) -> bool:
    """A line of contents: a link, with a few words on where it leads."""
    links = [span for style, span in fact.sentence.marks if style is Style.LINK]
    text = fact.sentence.text
    return bool(links) and links[0].start == 0 and text[links[0].end :][:1] in {"", ":", "."}
