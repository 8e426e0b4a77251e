"""What a question must be told of its place in the notes, so that it stands alone."""

import re
from functools import partial
from pathlib import PurePosixPath

from recite.core.note import Fact, Note
from recite.notes.text.naming import is_signpost, is_term
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import coverage, stems, terms
from recite.questions.finders.candidate import AFTER_A_TOPIC
from recite.questions.finders.line import NoteLine, title

_LONGEST_WORDS = 7
_LONGEST_TOPIC = 72
_SHORT_KEY_TERMS = 4
_SAYS_ENOUGH = 7
# What sorts files and sections: `02-`, `d-`, `Week 4`, `Ch5`.
_FILING = re.compile(
    r"^(?:\d+|[a-z])[-_. ]+(?=\w)|^\d[a-z]\. |[- ]\d\d?$(?<![a-z] \d)"
    r"|(?i:\b(?:ch|day|week|part|lec\w*) ?\d+\b(?: ?[-–:.] )?)"
)
_SYLLABUS = re.compile(
    r"(?i)^(?:understand|describe|explain|know|recall|distinguish between|introduction to) "
    r"(?:the (?:concept|idea) of )?|^the terms? |^d[ée]fini\w+ ?: |, including$"
    r"| - (?:presentation|introduction|part\w* \w+)$"
)
_SAYS_WHAT_IT_IS = re.compile(r"d[ée]fini[tzcç]\w+|info|定义", re.IGNORECASE)
_NO_NAME = re.compile(r"[?!]$|://|^(?i:(?:that|how|why|what|and|notes) )|[a-z][A-Z]\w+[A-Z]")
# These say what kind of document it is, and nothing of its subject.
_KINDS_OF_NOTE = frozenset(
    stems(
        """
        notes lectures textbook slides presentation index readme untitled misc other vocabulary
        glossary terms background history review class intro introduction today cm td tp ch
        info summary module values vorlesung notizen cours lezione appunti apuntes
        """
    )
)


def topic_for(fact: Fact, asked: str, key: str) -> str:
    """The note's subject and the nearest name over the fact, unless said already or secret."""
    names, helps = _names_over(fact), partial(_helps, asked, key)
    # A heading that would tell gives way to the next. So does one that the question names, since
    # "Drawbacks" may stand under several.
    nearest = next(filter(helps, reversed(names[1:])), "")
    wanted = [each for each in dict.fromkeys([*names[:1], nearest]) if each and helps(each)]
    is_too_much = len(" ".join(wanted)) > _LONGEST_TOPIC
    if wanted[1:] and (is_too_much or coverage(wanted[0], by=wanted[1]) == 1):
        del wanted[0]
    is_terse = len(terms(asked)) < _SAYS_ENOUGH
    if is_terse and not wanted and not any(coverage(each, by=asked) == 1 for each in names):
        wanted = list(filter(helps, _folder_names(fact)))[-1:]
    return " › ".join(wanted)


def name_of_section(fact: Fact) -> str:
    """Its heading's name or, under one like "Definition", that of the heading or file above."""
    headings = fact.passage.headings
    if headings and not _SAYS_WHAT_IT_IS.fullmatch(title(headings[-1])):
        return name_in(headings[-1])
    above = (_spaced(PurePosixPath(fact.note.path).stem), *headings)[-2:-1]
    return name_in(above[0]) if above else ""


def under_its_topic(fact: Fact, asked: str, key: str) -> str:
    """A question in natural words, with its topic if it is terse and has no word of a heading."""
    is_placed = any(coverage(each, by=asked) for each in _names_over(fact))
    topic = "" if is_placed or len(terms(asked)) >= _SAYS_ENOUGH else topic_for(fact, asked, key)
    return f"{topic}{AFTER_A_TOPIC}{asked}" if topic else asked


def is_on_topic(line: NoteLine, text: str) -> bool:
    """Whether it has a word of the names over the line, or a term that the note is about."""
    above = " ".join([line.fact.note.path, *line.fact.passage.lines_over(line.fact.sentence)])
    return bool(coverage(text, by=above)) or line.glossary.has_key_term(text)


def _names_over(fact: Fact) -> list[str]:
    """From the note's own name down to the fact's parent bullet."""
    headings, file = fact.passage.headings, _spaced(PurePosixPath(fact.note.path).stem)
    if file.islower() and re.search(rf"\b{re.escape(file.upper())}\b", fact.note.text):
        file = file.upper()
    own = [] if headings and _has_a_title(fact.note) and name_in(headings[0]) else [file]
    parents = (each for each in fact.passage.context_of(fact.sentence) if _is_a_label(title(each)))
    return list(filter(None, map(name_in, [*own, *headings, *parents])))


def _is_a_label(text: str) -> bool:
    return is_term(text) or (len(text.split()) == 1 and text[0].isalpha())  # such as "Non-metals"


def _folder_names(fact: Fact) -> list[str]:
    folders = PurePosixPath(fact.note.path).parts[:-1]
    return [name for each in folders if (name := name_in(_spaced(each)))]


def _has_a_title(note: Note) -> bool:
    """Whether one heading stands over all of it."""
    return note.passages[0].headings[:1] == note.passages[-1].headings[:1]


def name_in(heading: str) -> str:
    """A heading as the name of a topic, or nothing for a number, a label or a sentence."""
    name = _SYLLABUS.sub("", _FILING.sub("", title(heading))).strip(" -–—:.")
    said = [each for each in terms(name) if each[0].isalpha()]
    is_a_name = len(name.split()) <= _LONGEST_WORDS and not _NO_NAME.search(name)
    if not is_a_name or _KINDS_OF_NOTE.issuperset(said) or is_signpost(name):
        return ""
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _spaced(file_name: str) -> str:
    return re.sub("_|-(?! )", " ", file_name) if " " not in file_name else file_name


def _helps(asked: str, key: str, name: str) -> bool:
    unshown = set(terms(key)) - set(terms(asked))
    hints_at_the_key = len(unshown) <= _SHORT_KEY_TERMS and not unshown.isdisjoint(terms(name))
    is_said = coverage(name, by=asked) == 1
    return not (is_said or hints_at_the_key or gives_away(f"{name} {asked}", key))
