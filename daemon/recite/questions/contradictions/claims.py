"""Which sentences assert something, what each is about, and where it is filed."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from zlib import crc32

from recite.core.document import BlockKind
from recite.core.note import Fact, Note
from recite.notes.text.language import is_foreign
from recite.notes.text.terms import terms, words
from recite.notes.text.vocabulary import POINTERS, QUESTION_WORDS
from recite.questions.contradictions.parsed_sentence import main_clause
from recite.questions.finders import is_aside
from recite.questions.finders.topics import name_in
from recite.storage.claims import Claim

LONGEST_NAME = 2
_LONGEST_WORDS = 45
# Enough to tell sentences apart, and few enough that a long sentence has about eight frames.
_TERMS_IN_A_FRAME = 4
_NO_SUBJECT = (POINTERS | QUESTION_WORDS) - {"there", "when", "where"}
# Slides and jottings do not fence their code.
_CODE = re.compile(r"\w\(['\"]|^(?:\$|>>>) ")
_YEAR_OR_ACRONYM = re.compile(r"\d{4}|[A-Z]{2}\w*\d")


def claims_of(note: Note, note_id: int) -> Iterator[Claim]:
    names = names_in(note.path)
    for passage in note.passages:
        for block in passage.blocks:
            is_row = block.kind is BlockKind.ROW
            for sentence in block.sentences if block.is_prose or is_row else ():
                if _asserts(sentence.text) and not is_aside(Fact(note, passage, sentence)):
                    setting = (*names, *passage.lines_over(sentence))
                    yield Claim(note_id, sentence.fingerprint, sentence.text, setting, is_row)


def names_in(path: str) -> list[str]:
    """What its folder and file say that a note is about: "2019" or "IPv6", but not "Lecture 5"."""
    file = PurePosixPath(path)
    names = (
        each if _YEAR_OR_ACRONYM.search(each) else name_in(each)
        for each in (file.parent.name, file.stem)
    )
    return list(filter(None, names))


def frames(claim: Claim) -> set[int]:
    """Two sentences that differ in their amounts, a "not" or one name share one of these.

    A frame stands for a sentence with a name left out: it is the lowest hashes of the other terms.
    """
    hashes = [crc32(term.encode()) for term in main_clause(claim.text).terms]
    shapes = {
        tuple(sorted({*hashes[:start], *hashes[start + gap :]})[:_TERMS_IN_A_FRAME])
        for gap in range(min(LONGEST_NAME, len(hashes) // 2) + 1)
        for start in range(len(hashes) - gap + 1)
    }
    return {crc32(repr(shape).encode()) for shape in shapes if shape}


def _asserts(text: str) -> bool:
    """A question or a lead-in does not, nor does a sentence about an unnamed "it"."""
    said = words(text)
    return (
        len(said) <= _LONGEST_WORDS
        and len(terms(text)) > 1
        and not text.endswith(("?", ":"))
        and not _CODE.search(text)
        and said[0] not in _NO_SUBJECT
    )


def topic_of(claim: Claim) -> list[str]:
    """The lines over a claim that add something to it."""
    said, topic = set(terms(claim.text)), []
    for line in claim.setting:
        if not said.issuperset(terms(line)):
            topic.append(line)
            said.update(terms(line))
    return topic


def may_share_a_subject(one: Claim, other: Claim) -> bool:
    """What a student sets side by side is meant to differ.

    That goes for the lines of a section, the sections of a note, and notes on one plan, such as
    "Sets › Features" and "Lists › Features".
    """
    is_one_note = one.note_id == other.note_id
    if is_one_note and (one.is_row or one.setting == other.setting):
        return False
    if not (_has_its_own_topic(one, other) and _has_its_own_topic(other, one)):
        return True
    ours, theirs = topic_of(one), topic_of(other)
    # The multilingual model overlooks headings, so that "Mitose" and "Méiose" are one to it.
    is_unreadable = is_foreign(" ".join([*ours, one.text, *theirs, other.text]))
    return not (is_one_note or ours[-1] == theirs[-1] or is_unreadable)


def _has_its_own_topic(claim: Claim, other: Claim) -> bool:
    shared = terms(" ".join([claim.text, other.text, *other.setting]))
    return not set(shared).issuperset(terms(" ".join(claim.setting)))
