"""Sixty days in a student's life, half an hour at a time, on the daemon's real parts.

The term starts in London on Monday 4 March 2030. The clocks go forward there on day 27. From day 31
to day 39 the student is in Sydney, where they go back on day 34. The exam is on day 52.
"""

import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from random import Random

from recite.notes.sample import install_sample
from tests.support import configure, edit, write

FIRST_DAY, EXAM = date(2030, 3, 4), date(2030, 4, 25)
STEP = timedelta(minutes=30)
IGNORING = range(14, 21)

# In days since the term's first midnight in London.
_SLEEPS = [(4.8, 8.55), (23.3, 23.6), (30.4, 31.5), (39.1, 40.2), (44.9, 46.4)]
_DO_NOT_DISTURB = [(2.3, 2.55), (36.8, 37.1)]
_ZONES = [(0, "Europe/London"), (31, "Australia/Sydney"), (40, "Europe/London")]

_HISTORY = """\
# The feudal order

- **Fief**: land that a lord granted in return for military service.
- **Tithe**: a tenth of the harvest, which was paid to the church.
- **Serf**: a peasant who was bound to work on a manor.
- **Guild**: an association of craftsmen that controlled a trade in a town.
"""


def day_of(moment):
    """Worked out afresh, so as not to take Recite's word for it."""
    return (moment.replace(tzinfo=None) - timedelta(hours=4)).date()


@dataclass
class Diary:
    awake: list = field(default_factory=list)
    """Each moment at which the laptop was on, and whether do not disturb was."""
    popups: list = field(default_factory=list)
    files: list = field(default_factory=list)
    """The name of a digest's file, for each time that it was written."""
    answers: list = field(default_factory=list)
    topics: set = field(default_factory=set)
    late_topics: set = field(default_factory=set)
    """Those of a note that came two days before the exam."""
    seen_before_exam: set = field(default_factory=set)


class Term:
    def __init__(self, open_home, home, notes, clock, monkeypatch):
        self.diary, self.chance = Diary(), Random(6)
        self.open_home, self.home, self.notes = open_home, home, notes
        self.clock, self.monkeypatch = clock, monkeypatch
        self.running, self.written = ExitStack(), {}

    def live(self):
        late = install_sample(self.notes / "Biology") / "Membranes and transport.md"
        aside = late.rename(self.notes.parent / late.name)
        configure(
            self.home,
            study={"new_per_day": 1},  # too few to reach every topic, but for the exam
            notifications={"days": ["mon", "tue", "wed", "thu", "fri", "sun"]},
            digest={"time": "07:30"},  # inside the quiet hours
        )
        events = {
            0.5: self.restart,
            6.5: lambda: write(self.notes / "History/feudal.md", _HISTORY),  # during a sleep
            11.375: self.restart,  # an hour after a digest
            21.5: lambda: edit(self.notes / "History/feudal.md", "a tenth", "a ninth"),
            24.5: lambda: (self.notes / "Biology/Lab notes.txt").rename(
                self.notes / "Biology/Lab.txt"
            ),
            40.5: lambda: self.parts.planning.settings.set_exam("Biology", EXAM),
            50.25: lambda: aside.rename(late),  # new topics, two days before the exam
        }
        with self.running:
            for step in range(24, 60 * 48):
                day = step / 48
                self.set_clock(day)
                if event := events.get(day):
                    event()
                if not _within(day, _SLEEPS):
                    self.wake(day, has_news=bool(event) or _within(day - 1 / 48, _SLEEPS))
            self.look_back(late)
        return self.diary

    def set_clock(self, day):
        """As the system's clock does: an offset, with the zone known only to the C library."""
        self.monkeypatch.setenv("TZ", [zone for start, zone in _ZONES if start <= day][-1])
        time.tzset()
        midnight = datetime.combine(FIRST_DAY, datetime.min.time(), UTC)
        self.clock.now = (midnight + round(day * 48) * STEP).astimezone()

    def restart(self):
        self.running.close()
        self.parts = self.running.enter_context(self.open_home())

    def wake(self, day, has_news):
        parts, now, is_undisturbable = self.parts, self.clock.now, _within(day, _DO_NOT_DISTURB)
        if has_news:
            parts.work.indexer.sync()
            parts.planning.topics.wait_for_latest(30)
            parts.work.batch_writer.prepare()
        parts.study.daily_digest.write()
        self.notice_files()
        self.diary.awake.append((now, is_undisturbable))
        parts.study.notices.do_not_disturb = is_undisturbable
        if notice := parts.server.status.for_tray().notice:
            self.diary.popups.append((now, notice))
            if notice.kind == "quiz" and int(day) not in IGNORING:
                respond = [self.study, parts.study.notices.snooze, lambda: None]
                self.chance.choices(respond, weights=[6, 1, 3])[0]()

    def study(self):
        quiz, asked = self.parts.study.quiz, []
        while len(asked) < 5 and (prompt := quiz.next(asked)):
            asked.append(prompt.id)
            quiz.reveal(prompt.id)
            quiz.mark(prompt.id, right=self.chance.random() < 0.8)
            self.diary.answers.append((self.clock.now, prompt.id))
        self.parts.work.batch_writer.prepare()

    def notice_files(self):
        for file in self.home.digests.glob("*.md"):
            if self.written.get(file) != (stamp := file.stat().st_mtime_ns):
                self.written[file] = stamp
                self.diary.files.append(file.stem)

    def look_back(self, late):
        parts, diary = self.parts, self.diary
        diary.topics = {each for each in parts.planning.topics.all() if each.subject == "Biology"}
        diary.late_topics = {
            parts.planning.topics.of(q)
            for q in parts.store.bank.all()
            if q.citation.path.endswith(late.name)
        }
        early = {question for moment, question in diary.answers if day_of(moment) < EXAM}
        diary.seen_before_exam = {
            parts.planning.topics.of(parts.store.bank.get(each)) for each in early
        }


def _within(day, stretches):
    return any(start <= day < end for start, end in stretches)
