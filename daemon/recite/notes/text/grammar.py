"""The shape of a piece of English: a name, a statement, an order.

The tagger is wrong about roughly one word in ten of technical notes, most often by taking a verb
for a plural. Each test here is put so that this loses a question, and does not spoil one.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from recite.core.caches import until_idle
from recite.system.worker import library_worker

_tagger = library_worker("recite.notes.text.tagger_worker")

_TOKEN = re.compile(r"\$[^$]+\$|\w+(?=n['’]t\b)|n['’]t\b|['’]s\b|\w+(?:[-+/.^]\w+)*\+*|\S")
# Tags are those of the British National Corpus.
_NOUNS = {"NN0", "NN1", "NN2", "NP0", "UNC", "ZZ0"}
_IN_A_NAME = _NOUNS | {"AJ0", "AJC", "AJS", "CRD", "ORD", "POS", "VVG", "VVN", "VVD"}
_OPENS_A_PHRASE = _IN_A_NAME | {"AT0", "DT0"}
_PRESENT = {"VBB", "VBZ", "VDB", "VDZ", "VHB", "VHZ", "VVB", "VVZ", "VM0"}
_PAST = {"VBD", "VDD", "VHD", "VVD"}
_SUBORDINATES = {"CJS", "CJT", "DTQ", "PNQ", "AVQ", "PNP"}
_NARROWS = {"PRF", "PRP", "CJT", "DTQ", "PNQ", "TO0"}
_CARRIES_A_VERB_ON = {"AV0", "AVP", "VBI", "VVI", "VVN", "PRP", "PRF"}
_LONGEST_SUBJECT = 6
_BEGINS_AN_OBJECT = {"AT0", "DT0", "DPS", "CRD", "AVQ"}


class Token(NamedTuple):
    """A word and its part of speech."""

    word: str
    tag: str


@until_idle
@lru_cache(maxsize=4096)
def tagged(text: str) -> tuple[Token, ...]:
    found = _TOKEN.findall(text)
    plain = ["X" if word.startswith("$") else word.replace("’", "'")[:40] for word in found]
    return tuple(map(Token, found, _tagger.call("tags", plain)))


def is_name(text: str) -> bool:
    """Like "seek time" or "Treaty of Verdun": it ends in a noun, and has no other grammar."""
    tags = [token.tag for token in tagged(f"the {text} is")[1:-1]]
    return (
        bool(tags)
        and set(tags) <= _IN_A_NAME | {"PRF"}
        and tags[-1] in _NOUNS | {"VVG", "CRD"}
        and not set(tags) <= {"CRD", "ORD", "ZZ0"}
    )


def is_plural(name: str) -> bool:
    return tagged(f"the {name.partition(' of ')[0]} of")[-2].tag == "NN2"


def is_noun_phrase(text: str) -> bool:
    """Like "the time that a request waits": a thing, with no verb of its own."""
    tokens = tagged(text)
    if not tokens or tokens[0].tag not in _OPENS_A_PHRASE - {"VVD"} or opens_with_verb(text):
        return False
    return not _main_verb(tagged(re.sub(r" \([^()]*\)", "", text)), _PRESENT | {"VBD", "VHD"})


def is_thing(text: str) -> bool:
    """A noun, narrowed by a word like "of" or "that". Without one, it is keywords or a value."""
    tags = [token.tag for token in tagged(text)]
    narrowed = next((at for at, tag in enumerate(tags) if tag in _NARROWS), 0)
    is_a_remark = re.match(r"(?i)(?:no|each|all|used)\b", text) or tags[:1] == ["VVN"]
    has_a_noun = not {*_NOUNS, "VVG"}.isdisjoint(tags[:narrowed])
    tells = tags[:1] == ["NP0"] and "VVD" in tags[:narrowed]
    # In "solid state drives store data in cells", the verb looks like one more noun.
    hides_a_verb = "NN2" in tags[: max(0, narrowed - 2)] and "PUN" not in tags[:narrowed]
    hides_a_verb |= any(a == "NN2" and b == "AT0" for a, b in pairwise(tags[:narrowed]))
    return has_a_noun and not (is_a_remark or tells or hides_a_verb) and is_noun_phrase(text)


def opens_with_subject(text: str) -> bool:
    """Or with a phrase like "in a gas" that sets the scene for one."""
    tags = [token.tag for token in tagged(text)[:1]]
    return set(tags) <= _IN_A_NAME | {"AT0", "PRP"} and not opens_with_verb(text)


def is_clause(text: str) -> bool:
    """It has a subject and then a verb."""
    tokens = tagged(text)
    return not is_order(text) and any(token.tag in _PRESENT | _PAST for token in tokens[1:])


class Clause(NamedTuple):
    """A plain statement, cut after its subject and after its verb."""

    subject: str
    verb: str
    rest: str

    @property
    def is_copula(self) -> bool:
        return self.verb in {"is", "are", "was", "were"}


def clause_of(text: str) -> Clause | None:
    """None unless it is a name, a verb and more. An opening phrase like "In winter," is passed."""
    text = re.sub(r"^(?:In|During|At|On|After|Under|Within) [^,]{3,40}, ", "", text)
    tokens = tagged(text)
    ends = [found.end() for found in _TOKEN.finditer(text)]
    verb = next((at for at, each in enumerate(tokens) if each.tag in _PRESENT | _PAST), 0)
    start = next((at for at in range(verb, 0, -1) if tokens[at - 1].tag != "AV0"), 0)
    if not 0 < start <= _LONGEST_SUBJECT or not is_noun_phrase(subject := text[: ends[start - 1]]):
        return None
    last = verb
    while tokens[last + 2 :] and tokens[last + 1].tag in _CARRIES_A_VERB_ON:
        last += 1
    if {"XX0", "PUN", "CJC"} & {each.tag for each in tokens[: last + 2]}:
        return None
    return Clause(subject, text[ends[start - 1] : ends[last]].strip(), text[ends[last] :].strip())


def is_order(text: str) -> bool:
    """Like "Repeat the experiment"."""
    tags = [token.tag for token in tagged(text)[:2]]
    if len(tags) == 2 and tags[1] in {"AT0", "DPS"}:
        return tags[0] in {"VVB", "VVI", "VDB", "NN1"}
    return tags[:1] in (["VVB"], ["VVI"], ["VDB"])


def opens_with_verb(text: str) -> bool:
    """Like "joins amino acids together", which lacks only its subject."""
    if not re.match(r"[A-Za-z][a-z-]+s\b", text):
        return False
    tags = [token.tag for token in tagged(text[:1].lower() + text[1:])[:2]]
    if len(tags) == 2 and tags[0] == "NN2":
        return tags[1] in _BEGINS_AN_OBJECT | {"NN1", "NN2", "AJ0"}
    return tags[:1] in (["VVZ"], ["VHZ"])


def is_word(word: str) -> bool:
    """Whether it is an ordinary word, and no one's name."""
    return tagged(f"{word} is")[0].tag != "NP0" and not re.search("['’]s$", word)


def is_person(name: str, description: str) -> bool:
    """A name in capitals that is a first name and more, or is described with "who"."""
    parts = name.split()
    if not parts[1:] or not (parts[0][0].isupper() and parts[-1][0].isupper()):
        return False
    is_named = all(
        token.tag == "NP0" for token in tagged(f"{name} is")[:-1] if token.word.istitle()
    )
    return is_named or re.search(r"\bwho(?:se)?\b", description) is not None


def names_someone(text: str) -> bool:
    """Whether it has the name of a person, a place or an event."""
    first, *rest = tagged(text) or [Token("", "")]
    return first.tag == "NP0" or any(token.word.istitle() and token.word[1:] for token in rest)


def _main_verb(tokens: tuple[Token, ...], tags: set[str]) -> Token | None:
    for token in tokens:
        if token.tag in _SUBORDINATES or token.word in {"that", "("}:
            break
        if token.tag in tags:
            return token
    return None
