"""How notes name things: terms, labels and bold."""

import re

from recite.core.document import Sentence, Span, Style
from recite.notes.text.spoilers import wordings
from recite.notes.text.terms import UNSPACED, content_words, stem, terms, words
from recite.notes.text.vocabulary import FUNCTION_WORDS, NEGATIONS
from recite.notes.text.word_lists import one_of

NAME = r"(?:[^\W\d_]|\d+-?[^\W\d_])[\w'’/+*& -]{0,45}?(?: ?\([^()]{1,40}\))?"
LABEL = re.compile(rf"(?P<term>{NAME})(?: ?: | [-–—=] )(?P<meaning>\S.*)")
NAMING = re.compile(
    rf"\b{one_of('called, known as, termed, referred to as, hei(ß|ss)(t|en), nennt man')} "
    rf"(?:an? |the |its |eine?n? )?[“„\"']?(?P<term>{NAME})[”“\"']?"
    r"(?=[.,;:](?: |$)|$| (?:and|or|which|that|because|if|when|in|to|is|are)\b)"
)

_LONGEST_TERM = 4
_FILLERS = one_of("""
    In general, Generally, Typically, Usually, Basically, Essentially, Formally, Informally,
    Simply put, In short, By definition, However, Also, Additionally, Finally, Furthermore,
    Moreover, Intuitively, In fact, In addition, In practice, On the other hand, In contrast
""")
_FILLER = re.compile(rf"^(?:{_FILLERS}, |(?:Note|Recall|Remember) that |= )")
# Labels that say what kind of line follows, in any subject, instead of naming a thing.
_SIGNPOSTS = set(
    terms(
        """
        note notice nb ps aside example eg answer ans question solution problem exercise step
        working hint tip trick warning caution caveat summary overview introduction intro
        prerequisite basics takeaway tldr idea goal aim purpose reason motivation result finding
        evidence
        conclusion observation evaluation eval method procedure apparatus precaution setup proof
        claim assumption definition theorem lemma corollary equation formula advantage disadvantage
        pro con benefit drawback issue case option part important remember recall todo edit added
        source reference figure table diagram use explanation description intuition approach
        attempt input output first second third last next main key good bad best worst optimal only
        following thing way point difference fig lecture week homework reading date beispiel bsp
        upshot takehome moral lesson insight implication consequence gist recap context background
        remark comment thought update status verdict outcome catch gotcha pitfall mnemonic analogy
        rationale significance importance limitation criticism strength weakness bottom line
        hinweis achtung merke aufgabe lösung antwort frage
        """
    )
)


_SECTIONS = set(terms("example summary overview definition notes"))


def is_term(text: str, *, is_bold: bool = False) -> bool:
    """Whether it reads as the name of a thing: short, and free of grammar.

    One that is set in bold may have a little, like "hold and wait".
    """
    joints = {"of", "and", "on", "to"} if is_bold else {"of"}
    name = bare(text)
    found = words(name)
    return (
        re.fullmatch(NAME, text) is not None
        and 0 < len(found) <= _LONGEST_TERM
        and len(name) > 1
        and all(word in joints or word not in FUNCTION_WORDS | NEGATIONS for word in found)
        and not found[-1].endswith("lly")
        and joints.isdisjoint((found[0], found[-1]))
        and not re.search(r"\b\d{4}\b", name)
        and not is_signpost(name)
    )


def is_signpost(label: str) -> bool:
    """Like "Example 2" or "Main idea", but not "Golgi apparatus" or "Central limit theorem"."""
    if re.search(f"[{UNSPACED}]", label):  # each character counts as a word
        return False
    said = (re.sub(r"(?<=\D{3})\d+$", "", word) for word in content_words(label))  # week4, IPv6
    named = [stem(word) for word in said if word.isalpha() and word[1:]]
    named = [each for each in named if not each.endswith("day")]
    if _SIGNPOSTS.issuperset(named):
        return True
    return named[-1] in _SECTIONS or (named[0] in _SIGNPOSTS and " of " in label)


def bare(term: str) -> str:
    """Without the bracket after it."""
    return wordings(term)[:2][-1]


def without_filler(text: str) -> str:
    return _FILLER.sub("", text)


def named_in(sentence: Sentence) -> list[str]:
    """What the sentence says that something is called."""
    return [found["term"] for found in NAMING.finditer(sentence.text)]


def bold_in(sentence: Sentence) -> list[Span]:
    """Without the punctuation that students leave inside their bold."""
    text, spans = sentence.text, (m.span for m in sentence.marks if m.style is Style.STRONG)
    cut = (Span(s.start, s.start + len(s.of(text).rstrip(" .,:;!"))).trimmed(text) for s in spans)
    return [span for span in cut if span.start < span.end]


def opens_in_bold(sentence: Sentence) -> bool:
    filler = len(sentence.text) - len(without_filler(sentence.text))
    return any(0 <= span.start - filler <= len("The ") for span in bold_in(sentence))
