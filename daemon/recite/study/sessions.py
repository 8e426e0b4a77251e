"""The kinds of session, and which questions each one asks."""

from collections.abc import Sequence

from recite.core.schemas.quiz import Selection, Session
from recite.storage.progress import Card
from recite.study.days import DAY
from recite.study.naming import named
from recite.study.planning.agenda import Agenda, AskedSentences, agenda, missed_in_recall, spread
from recite.study.planning.planner import Planner
from recite.study.planning.schedule import recall_on
from recite.study.planning.state import PlannedQuestion, StudyState
from recite.study.topics import topics_in

# Recall is near 100% just after any review, even a miss. A week on, the weak ones stand out.
_LOOK_AHEAD = 7 * DAY

EVERYTHING_DUE = Session()


def line_up(session: Session, planner: Planner) -> Agenda:
    state = planner.state_with_topics()
    if session.kind == "due" and session.is_everything:
        return planner.agenda()
    items = chosen(session, planner, state)
    if session.kind == "due":
        return agenda(state, items)
    order = _weak(items, state) if session.kind == "weak" else _cram(items, state)
    leading = [item.id for item in missed_in_recall(items, state)]
    return Agenda(list(dict.fromkeys([*leading, *(item.id for item in order)])))


def chosen(session: Selection, planner: Planner, state: StudyState) -> list[PlannedQuestion]:
    """The questions in scope that lie within the session's subject, topic and note."""
    items = list(state.items)
    topics = topics_in(state.groupings)
    if session.questions is not None:
        items = [each for each in items if each.id in session.questions]
    if session.subject is not None:
        subject = planner.subject_named(session.subject)
        planner.refuse_if_archived(subject)
        items = [each for each in items if each.subject == subject]
        topics = [each for each in topics if each.subject == subject]
    if session.topic is not None:
        name = named(session.topic, {each.name for each in topics}, "topic")
        wanted = {each for each in topics if each.name == name}
        items = [each for each in items if state.topic_of(each) in wanted]
    if session.note is not None:
        notes = {(each.folder.root, each.path) for each in planner.notes_named(session.note)}
        items = [each for each in items if (each.folder.root, each.path) in notes]
    return items


def _weak(items: Sequence[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    """What was missed lately or has faded, and then the unseen questions of the same topics."""

    def is_weak(card: Card) -> bool:
        day = state.today + _LOOK_AHEAD if card.misses else state.today
        return recall_on(card, day) < state.study.retention

    weak = [item for item in _weakest_first(items, state) if is_weak(state.cards[item.id])]
    topics = set(map(state.topic_of, weak))
    unseen = [i for i in items if i.id not in state.cards and state.topic_of(i) in topics]
    asked = AskedSentences(item for item in state.items if item.id in state.asked_today)
    room = state.study.new_per_day - len(state.begun_today)
    return asked.take(weak) + asked.take(spread(unseen, state), room)


def _cram(items: Sequence[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    """Everything. What has been missed comes first, then the unseen, then the rest."""
    seen = _weakest_first(items, state)
    missed = [item for item in seen if state.cards[item.id].misses]
    unseen = spread([item for item in items if item.id not in state.cards], state)
    return missed + unseen + [item for item in seen if not state.cards[item.id].misses]


def _weakest_first(items: Sequence[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    def strength(item: PlannedQuestion) -> tuple[bool, float]:
        card = state.cards[item.id]
        return not card.is_confident_mistake, recall_on(card, state.today + _LOOK_AHEAD)

    return sorted((item for item in items if item.id in state.cards), key=strength)
