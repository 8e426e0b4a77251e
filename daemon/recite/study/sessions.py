"""The kinds of session, and which questions each one asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from recite.core.config import subject_key
from recite.notes.scope import nearest, place_key
from recite.storage.catalogue import Record
from recite.storage.progress import Card
from recite.study.days import DAY
from recite.study.naming import named
from recite.study.planning.agenda import Agenda, Spans, agenda, spread
from recite.study.planning.planner import Planner
from recite.study.planning.schedule import recall_on
from recite.study.planning.scope import refuse_if_archived, subject_named
from recite.study.planning.stock import Item, Stock

# Recall is near 100% just after any review, even a miss. A week on, the weak ones stand out.
_LOOK_AHEAD = 7 * DAY


@dataclass(frozen=True)
class Session:
    kind: Literal["due", "weak", "cram"] = "due"
    """`weak` and `cram` ask questions whether or not they are due. Cram's answers are practice."""
    subject: str | None = None
    topic: str | None = None
    note: str | None = None
    """A file or folder, as a citation gives it, or only a file's name."""
    questions: frozenset[int] | None = None

    @property
    def title(self) -> str:
        return " › ".join(filter(None, (self.subject, self.topic, self.note))) or "All subjects"


EVERYTHING_DUE = Session()


def line_up(session: Session, planner: Planner) -> Agenda:
    stock = planner.stock_with_topics()
    if session == EVERYTHING_DUE:
        return planner.agenda()
    items = chosen(session, planner, stock)
    if session.kind == "due":
        return agenda(stock, items)
    order = _weak(items, stock) if session.kind == "weak" else _cram(items, stock)
    return Agenda([item.id for item in order])


def chosen(session: Session, planner: Planner, stock: Stock) -> list[Item]:
    """The questions in scope that lie within the session's subject, topic and note."""
    items, topics = list(stock.items), planner.topics.all()
    if session.questions is not None:
        items = [each for each in items if each.id in session.questions]
    if session.subject is not None:
        subject = subject_named(session.subject, planner)
        refuse_if_archived(subject, planner)
        items = [each for each in items if subject_key(each.subject) == subject_key(subject)]
        topics = [each for each in topics if subject_key(each.subject) == subject_key(subject)]
    if session.topic is not None:
        name = named(session.topic, {each.name for each in topics}, "topic")
        wanted = {each for each in topics if each.name == name}
        items = [each for each in items if stock.topic_of(each) in wanted]
    if session.note is not None:
        notes = {(each.folder.root, each.path) for each in _notes(session.note, planner)}
        items = [each for each in items if (each.folder.root, each.path) in notes]
    return items


def _notes(name: str, planner: Planner) -> list[Record]:
    key, records = place_key(name.replace("\\", "/").strip("/")), planner.notes()
    found = [each for each in records if nearest({key: True}, each.folder.name, each.path)] or [
        each
        for each in records
        if key in {(file := PurePosixPath(place_key(each.path))).name, file.stem}
    ]
    if not found:
        named(name, {each.path for each in records}, "note in your studies")
    return found


def _weak(items: Sequence[Item], stock: Stock) -> list[Item]:
    """What was missed lately or has faded, and then the unseen questions of the same topics."""

    def is_weak(card: Card) -> bool:
        day = stock.today + _LOOK_AHEAD if card.misses else stock.today
        return recall_on(card, day) < stock.study.retention

    weak = [item for item in _weakest_first(items, stock) if is_weak(stock.cards[item.id])]
    topics = set(map(stock.topic_of, weak))
    unseen = [i for i in items if i.id not in stock.cards and stock.topic_of(i) in topics]
    spans = Spans(item for item in stock.items if item.id in stock.asked_today)
    room = stock.study.new_per_day - sum(stock.is_today(c.first_day) for c in stock.cards.values())
    return spans.take(weak) + spans.take(spread(unseen, stock), room)


def _cram(items: Sequence[Item], stock: Stock) -> list[Item]:
    """Everything. What has been missed comes first, then the unseen, then the rest."""
    seen = _weakest_first(items, stock)
    missed = [item for item in seen if stock.cards[item.id].misses]
    unseen = spread([item for item in items if item.id not in stock.cards], stock)
    return missed + unseen + [item for item in seen if not stock.cards[item.id].misses]


def _weakest_first(items: Sequence[Item], stock: Stock) -> list[Item]:
    def strength(item: Item) -> tuple[bool, float]:
        card = stock.cards[item.id]
        return not card.is_confident_mistake, recall_on(card, stock.today + _LOOK_AHEAD)

    return sorted((item for item in items if item.id in stock.cards), key=strength)
