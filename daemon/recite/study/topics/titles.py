"""Turning a heading or a file's name into a short title, if it names anything."""

import re
from collections import Counter
from collections.abc import Collection

from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import UNSPACED, content_words, stem, terms
from recite.notes.text.word_lists import one_of
from recite.study.topics.cleaning import MONTH, WEEKDAY, clean_file_name, clean_heading

_MOST_WORDS = 7
_MOST_CHARACTERS = 55
_LONGEST_ABBREVIATION = 4
_TIMES_FOR_A_PHRASE = 2

_DIVISION = one_of("""
    chapters?, ch, lectures?, lec, lessons?, weeks?, wks?, unit, topic, section, appendix, part,
    module, session, disc(ussion)?, tutorial, day, lab, sheet, kapitel, vorlesung, woche, teil,
    chapitre, partie, cours, séance, semaine, cm, td, tp
""")
_NUMBERING = re.compile(
    rf"""^(?: (?i:{_DIVISION})\.?(?:\ ?\d+|\ (?:[A-Z]|[IVX]+)\b)(?:\ ?[-–&.]\ ?\d+)*
            | \(?(?:\d+[a-z]?|[A-Za-z]|[ivxIVX]+)(?:\)|\.(?=\ ))
            | \d+(?:[-./]\d+)+\b | \d\d?\b(?=[\ :]) | [A-Z]{{2,}}\ ?\d{{3,}}\w*
         )[\ :.,–—-]*""",
    re.VERBOSE,
)
# How a syllabus, or a lecturer, leads up to the subject matter.
_LEAD_UP = re.compile(
    r"(?i)^(?:(?:know|understand(?:ing)?|describe|explain|recall|use|calculate|identify)"
    r"(?: and \w+)? (?=(?:the|how|that|why|an?)\b)(?:that\b ?)?(?:the |an? )?"
    r"|(?:intro(?:duction)? to|notes on|moving on ?to|more (?:work )?on|summing up|copy of"
    r"|einführung in|introduction [aà]) (?:the )?)"
)
_BRACKET = re.compile(r"(?:(?:^| )\(| ?\[)[^()\[\]]*[)\]]?$")
_BREAK = re.compile(r"\s*:\s+|\s+[-–—|]+\s+")
_ORNAMENT = re.compile(r"^[^\w(\"“'¿]+|[^\w)\"”'+#*?]+$")
_TALK = re.compile(
    r"""(?i:^(?:welcome|hi|hello|misc\w*|introduction\ for|notes|copyright|(?:that|it|let)['’]s)\b)
      | (?i:^(?:ex[ae]mple|beispiel)s?\b(?!\ (?:of|d[eu']|für)))
      | \b(?:I\ [a-z]+|[Ww]e|[Mm]y|[Yy]our?)\b
      | \w\.(?:com|org|edu|net)\b""",
    re.VERBOSE,
)
_UNREADABLE = re.compile(r"[\\{}]|\[[^\]]*$|\]\]")
_CLAUSE = re.compile(r"(?i)(?:that|how|why) ")
# Besides the signposts: what is said of a note, or of the course, in any subject.
_EMPTY = frozenset(
    terms(
        """
        index readme untitled other more extra general basic info content table stuff leftover
        appendix review recap revision test quiz exam midterm final practice lab agenda announcement
        today class session tutorial recitation discussion slide relevant material resource link
        license notice code word term brief covered before after again continued topic chapter unit
        section page scan img relationship einleitung einführung zusammenfassung überblick nachtrag
        sonstiges notizen lernzettel klausur organisation definitionen literatur labor
        montag dienstag mittwoch donnerstag freitag presentation handout pasted screenshot
        textbook rappel résumé suite poursuite cm td tp
        """
    )
)
_SHORT_WORD = re.compile(r"\b[^\W\d_]{2,5}\b")
_LONG_WORD = re.compile(r"\b[^\W\d_]{5,20}\b")
_TWO_WORDS = re.compile(r"\b(?=([^\W\d_]{4,20} [^\W\d_]{4,20})\b)")
_LINE_OF_CODE = re.compile(r"(?m)^.*(?:[{}=]|\(\)|;$).*")
# Units, dates and what is counted name nothing beside a number, though "Mars" alone is a title.
_COUNTED = re.compile(
    rf"(?i)\w\w?|(?:{MONTH}|{WEEKDAY}|{_DIVISION}|file|doc(?:ument)?|image|copy|draft)\d*"
)


def title_from(heading: str) -> str:
    """Empty for "Introduction", "Lecture 4", a date or a whole sentence."""
    whole = _bare(clean_heading(heading))
    parts = [_bare(each) for each in _BREAK.split(whole)]
    if all(map(_says_something, parts)) and _is_short(whole) and not _is_a_code(parts[0]):
        return _capitalised(whole)
    fitting = [each for each in parts if _says_something(each) and _is_short(each)]
    return _capitalised(min(fitting, key=_is_a_code, default=""))


def title_from_name(name: str) -> str:
    """The same for a file or a folder."""
    return title_from(clean_file_name(name))


def abbreviations(text: str) -> tuple[str, ...]:
    """The short words that a note mostly writes in capitals."""
    counts = Counter(_SHORT_WORD.findall(text))
    return tuple(w for w, count in counts.items() if w.isupper() and count > counts[w.lower()] + 1)


def with_capitals(title: str, capitals: Collection[str]) -> str:
    """So that `dns.md` is about DNS."""
    return _SHORT_WORD.sub(lambda w: w[0].upper() if w[0].upper() in capitals else w[0], title)


def key_phrase(text: str) -> str:
    """What a text keeps mentioning, outside its code: two words together, or else one."""
    prose = _LINE_OF_CODE.sub("", text)
    for pattern, least in ((_TWO_WORDS, _TIMES_FOR_A_PHRASE), (_LONG_WORD, 1)):
        found = pattern.findall(prose)
        spelling = {each.casefold().removesuffix("s"): each for each in reversed(found)}
        counts = Counter(each.casefold().removesuffix("s") for each in found)
        for phrase, count in counts.most_common():
            if count >= least and all(map(_says_something, phrase.split())):
                return _capitalised(spelling[phrase])
    return ""


def _bare(heading: str) -> str:
    before = None
    while heading != before:
        before = heading
        heading = _BRACKET.sub("", _ORNAMENT.sub("", _NUMBERING.sub("", heading)))
        heading = _LEAD_UP.sub("", heading)
    return heading


def _says_something(title: str) -> bool:
    if _TALK.search(title) or _UNREADABLE.search(title):
        return False
    found = [word for word in content_words(title) if word[0].isalpha()]
    if re.search(r"\d", title):
        found = [word for word in found if not _COUNTED.fullmatch(word)]
    spelled = (word.rstrip("0123456789") for word in found)
    named = [word for word in spelled if stem(word) not in _EMPTY]
    has_abbreviation = not title.isupper() and any(map(_is_a_code, title.split()))
    return (
        has_abbreviation
        or (bool(named) and not is_signpost(" ".join(named)))
        or _is_unspaced(title)
    )


def _is_unspaced(title: str) -> bool:
    """In Chinese or Japanese, whose empty words are not known here."""
    return re.search(f"[{UNSPACED}]{{2}}", title) is not None


def _is_short(title: str) -> bool:
    most = _MOST_WORDS - 2 if _CLAUSE.match(title) else _MOST_WORDS
    return len(title.split()) <= most and len(title) <= _MOST_CHARACTERS


def _is_a_code(part: str) -> bool:
    """Like the "DS" of "DS - Diskrete Strukturen"."""
    return part.isupper() and part.isalpha() and 1 < len(part) <= _LONGEST_ABBREVIATION


def _capitalised(title: str) -> str:
    if title.isupper() and any(word[_LONGEST_ABBREVIATION + 1 :] for word in title.split()):
        return title.capitalize()
    first = title.partition(" ")[0]
    return title[:1].upper() + title[1:] if first.islower() else title
