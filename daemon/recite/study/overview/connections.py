"""The sentences in which one theme links to another, or mentions it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recite.core.schemas.topics import ThemeConnection
from recite.notes.text.terms import has_run, terms
from recite.study.overview.statements import Statement, ThemeText, singular_words
from recite.study.topics.links import LinkResolver, links_in, slug

_TO_A_THEME = 2
# A word that more than this share of the themes use says nothing about any two of them.
_COMMON = 0.35
_LONG_WORD, _OFTEN = 8, 4
_JOINT = re.compile(r" & |, (?:and )?| and | und |: ")
_BY_A_LINK, _BY_ITS_NAME, _BY_A_TERM = 3.0, 2.0, 1.0


class _Mention(NamedTuple):
    """A link, name or term in a sentence, and the theme that it refers to."""

    target: ThemeText
    through: str
    strength: float


def connections(themes: Sequence[ThemeText], others: Sequence[ThemeText]) -> list[ThemeConnection]:
    """The clearest, with one of the themes at either end. No pair or sentence comes twice."""
    everything = [*themes, *others]
    finder = _MentionFinder(everything)
    found = [
        (source, statement, mention)
        for source in everything
        for statement in source.statements
        for mention in finder.mentions_in(statement)
        if mention.target.name != source.name and statement is not mention.target.summary
        if source in themes or mention.target in themes
    ]
    found.sort(key=lambda each: -(each[2].strength + each[1].clarity))
    used: set[object] = set()
    turns: Counter[ThemeText] = Counter()
    chosen = []
    for source, statement, (target, through, _) in found:
        claims = {frozenset((source, target)), statement.fact.text}
        own = [each for each in (source, target) if each in themes]
        if used.isdisjoint(claims) and min(turns[each] for each in own) < _TO_A_THEME:
            used |= claims
            turns.update(own)
            fact = statement.fact
            chosen.append(
                ThemeConnection(source.name, target.name, through, fact.text, fact.citation)
            )
    order = [each.name for each in everything]
    return sorted(chosen, key=lambda each: order.index(each.source))


class _MentionFinder:
    """Finds the themes that a sentence's links and words refer to."""

    def __init__(self, themes: Sequence[ThemeText]) -> None:
        self._at: dict[str, dict[str, ThemeText]] = defaultdict(dict)
        for theme in themes:
            for fact in (each.fact for each in theme.statements):
                for heading in ("", *fact.passage.headings):
                    self._at[fact.note.path].setdefault(slug(heading), theme)
        self._resolver = LinkResolver(self._at)
        self._by_first_word: dict[str, list[tuple[list[str], _Mention]]] = defaultdict(list)
        for phrase, mention in _phrases(themes):
            self._by_first_word[phrase[0]].append((phrase, mention))

    def mentions_in(self, statement: Statement) -> Iterator[_Mention]:
        fact = statement.fact
        for link in links_in(fact.span.of(fact.note.text)):
            if path := self._resolver.follow(link, fact.note.path):
                yield _Mention(
                    self._at[path].get(link.anchor, self._at[path][""]), link.label, _BY_A_LINK
                )
        if statement.clarity > 0:
            for word in dict.fromkeys(statement.singulars):
                candidates = self._by_first_word.get(word, [])
                yield from (
                    mention
                    for phrase, mention in candidates
                    if has_run(statement.singulars, phrase)
                )


def _phrases(themes: Sequence[ThemeText]) -> Iterator[tuple[list[str], _Mention]]:
    """The names and the defined terms that belong to one theme alone."""
    claims: dict[tuple[str, ...], list[_Mention]] = defaultdict(list)
    for theme in themes:
        for name in dict.fromkeys([theme.name, *_JOINT.split(theme.name)]):
            claims[tuple(singular_words(name))].append(_Mention(theme, name, _BY_ITS_NAME))
        uses = Counter(word for each in theme.statements for word in set(each.singulars))
        for term in dict.fromkeys(filter(None, (each.defined for each in theme.statements))):
            # One ordinary word may mean something else in another theme.
            first, *more = singular_words(term)
            if more or term.isupper() or (len(term) >= _LONG_WORD and uses[first] >= _OFTEN):
                claims[tuple(singular_words(term))].append(_Mention(theme, term, _BY_A_TERM))
    users = Counter(word for m in themes for word in {w for s in m.statements for w in s.singulars})
    for phrase, rivals in claims.items():
        best = max(mention.strength for mention in rivals)
        mentions = [mention for mention in rivals if mention.strength == best]
        is_common = len(phrase) == 1 and users[phrase[0]] > max(3, _COMMON * len(themes))
        if (
            terms(mentions[0].through)
            and not is_common
            and len({each.target for each in mentions}) == 1
        ):
            yield list(phrase), mentions[0]._replace(strength=best + 0.5 * (len(phrase) > 1))
