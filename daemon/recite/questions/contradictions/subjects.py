"""What two claims are about, as far as their places in the notes show it."""

from recite.core.language import is_foreign
from recite.notes.text.terms import terms
from recite.storage.claims import Claim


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
