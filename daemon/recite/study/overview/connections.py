"""The sentences in which one theme links to another, or mentions it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recite.core.citation import Citation
from recite.notes.text.terms import has_run, terms
from recite.study.overview.telling import Matter, Statement, singular_words
from recite.study.topics.links import Directory, links_in, slug

_TO_A_THEME = 2
# A word that more than this share of the themes use says nothing about any two of them.
_COMMON = 0.35
_LONG_WORD, _OFTEN = 8, 4
_JOINT = re.compile(r" & |, (?:and )?| and | und |: ")
_BY_A_LINK, _BY_ITS_NAME, _BY_A_TERM = 3.0, 2.0, 1.0


@dataclass(frozen=True)
class Connection:
    """A sentence under `source` that links to `target`, or names it or one of its terms."""

    source: str
    target: str
    through: str
    """The link's text, the name or the term."""
    text: str
    citation: Citation


class _Lead(NamedTuple):
    target: Matter
    through: str
    strength: float


def connections(themes: Sequence[Matter], others: Sequence[Matter]) -> list[Connection]:
    """The clearest, with one of the themes at either end. No pair or sentence comes twice."""
    everything = [*themes, *others]
    leads = _Leads(everything)
    found = [
        (source, statement, lead)
        for source in everything
        for statement in source.statements
        for lead in leads.out_of(statement)
        if lead.target.name != source.name and statement is not lead.target.telling
        if source in themes or lead.target in themes
    ]
    found.sort(key=lambda each: -(each[2].strength + each[1].clarity))
    used: set[object] = set()
    turns: Counter[Matter] = Counter()
    chosen = []
    for source, statement, (target, through, _) in found:
        claims = {frozenset((source, target)), statement.fact.text}
        own = [each for each in (source, target) if each in themes]
        if used.isdisjoint(claims) and min(turns[each] for each in own) < _TO_A_THEME:
            used |= claims
            turns.update(own)
            fact = statement.fact
            chosen.append(Connection(source.name, target.name, through, fact.text, fact.citation))
    order = [each.name for each in everything]
    return sorted(chosen, key=lambda each: order.index(each.source))


class _Leads:
    """Where a sentence's links and words lead."""

    def __init__(self, matters: Sequence[Matter]) -> None:
        self._at: dict[str, dict[str, Matter]] = defaultdict(dict)
        for matter in matters:
            for fact in (each.fact for each in matter.statements):
                for heading in ("", *fact.passage.headings):
                    self._at[fact.note.path].setdefault(slug(heading), matter)
        self._directory = Directory(self._at)
        self._by_first_word: dict[str, list[tuple[list[str], _Lead]]] = defaultdict(list)
        for phrase, lead in _phrases(matters):
            self._by_first_word[phrase[0]].append((phrase, lead))

    def out_of(self, statement: Statement) -> Iterator[_Lead]:
        fact = statement.fact
        for link in links_in(fact.span.of(fact.note.text)):
            if path := self._directory.follow(link, fact.note.path):
                yield _Lead(
                    self._at[path].get(link.anchor, self._at[path][""]), link.label, _BY_A_LINK
                )
        if statement.clarity > 0:
            for word in dict.fromkeys(statement.singulars):
                candidates = self._by_first_word.get(word, [])
                yield from (
                    lead for phrase, lead in candidates if has_run(statement.singulars, phrase)
                )


def _phrases(matters: Sequence[Matter]) -> Iterator[tuple[list[str], _Lead]]:
    """The names and the defined terms that belong to one theme alone."""
    claims: dict[tuple[str, ...], list[_Lead]] = defaultdict(list)
    for matter in matters:
        for name in dict.fromkeys([matter.name, *_JOINT.split(matter.name)]):
            claims[tuple(singular_words(name))].append(_Lead(matter, name, _BY_ITS_NAME))
        uses = Counter(word for each in matter.statements for word in set(each.singulars))
        for term in dict.fromkeys(filter(None, (each.defined for each in matter.statements))):
            # One ordinary word may mean something else in another theme.
            first, *more = singular_words(term)
            if more or term.isupper() or (len(term) >= _LONG_WORD and uses[first] >= _OFTEN):
                claims[tuple(singular_words(term))].append(_Lead(matter, term, _BY_A_TERM))
    users = Counter(
        word for m in matters for word in {w for s in m.statements for w in s.singulars}
    )
    for phrase, rivals in claims.items():
        best = max(lead.strength for lead in rivals)
        leads = [lead for lead in rivals if lead.strength == best]
        is_common = len(phrase) == 1 and users[phrase[0]] > max(3, _COMMON * len(matters))
        if terms(leads[0].through) and not is_common and len({each.target for each in leads}) == 1:
            yield list(phrase), leads[0]._replace(strength=best + 0.5 * (len(phrase) > 1))
