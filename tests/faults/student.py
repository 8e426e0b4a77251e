"""A student with endless notes, all of which the built-in writer can ask about."""

from itertools import count

from tests.support import wait_for, write

_SYLLABLES = ["bar", "cle", "dun", "fen", "gor", "hal", "kir", "lom", "mav", "nep", "pol", "sur"]
_KINDS = ["copper", "wooden", "hollow", "curved", "heavy", "woven", "glass", "narrow", "spiked"]
_TOOLS = ["hook", "basket", "wheel", "blade", "frame", "barrel", "ladder", "sieve", "hammer", "net"]
_USES = ["lifts", "dries", "crushes", "sorts", "weighs", "carries", "cools", "splits", "cleans"]
_GOODS = ["barley", "wool", "olives", "slate", "herring", "timber", "salt", "flax", "clay", "hops"]


class Student:
    """Remembers what the daemon has acknowledged, and the one answer that it has not."""

    def __init__(self, daemon):
        self.daemon = daemon
        self.verdicts, self.unacknowledged = {}, None
        self._names = (f"crafts/tools-{number}.md" for number in count())

    def write_notes(self, chance, how_many):
        for _ in range(how_many):
            write(self.daemon.notes / next(self._names), invented_note(chance))

    def shuffle_notes(self, chance):
        deleted, moved, *edited = chance.sample(sorted(self.daemon.notes.rglob("*.md")), 6)
        deleted.unlink()
        moved.rename(self.daemon.notes / next(self._names))
        for file in edited:
            write(file, invented_note(chance))
        self.write_notes(chance, 6)

    def generate(self, how_many):
        job = self.daemon.post("jobs", count=how_many)
        wait_for(lambda: self.daemon.get(f"jobs/{job['id']}")["done"], 300)

    def answer(self, chance):
        ticket = self.daemon.post("quiz/next", ahead=True)["ticket"]
        asked = chance.choice([q for q in self.daemon.get("questions") if q["state"] == "active"])
        self.unacknowledged = asked["id"], chance.choice([asked["answer"], None]), ticket
        self.send()

    def send(self):
        question_id, text, ticket = self.unacknowledged
        outcome = self.daemon.post(f"questions/{question_id}/answer", text=text, ticket=ticket)
        self.verdicts[ticket, question_id] = outcome["verdict"]
        self.unacknowledged = None


def invented_note(chance):
    sections = (
        f"## {_word(chance)}\n\n**{_word(chance)}** is a {chance.choice(_KINDS)} "
        f"{chance.choice(_TOOLS)} that {chance.choice(_USES)} {chance.choice(_GOODS)} "
        f"and {chance.choice(_USES)} {chance.choice(_GOODS)}.\n"
        for _ in range(5)
    )
    return f"# Tools of {_word(chance)}\n\n" + "\n".join(sections)


def _word(chance):
    return "".join(chance.sample(_SYLLABLES, 4)).title()
