"""Whatever a student does to the folder, file events alone bring the index and citations to it."""

import hashlib
import random
import shutil
import time
from contextlib import suppress

import pytest

from recite.models.registry import ModelRegistry
from recite.server.jobs import indexer
from tests.fuzzing import ROUNDS
from tests.questions.banking import put
from tests.server.editors import SAVES
from tests.support import wait_for, write

RESTARTS, BURSTS = 3, 12
FACTS = {
    "Human somatic cells have 46 chromosomes.": "How many chromosomes have human somatic cells?",
    "The Bastille was stormed in 1789.": "In which year was the Bastille stormed?",
    "A byte is made of 8 bits.": "How many bits is a byte made of?",
    "An English sonnet runs to 14 lines.": "How many lines does an English sonnet run to?",
}
MISTAKES = [fact.replace("4", "5").replace("8", "9") for fact in FACTS]
NAMES = ["a", "b", "a b", "é", "100%"]


def notes_in(root):
    files = (*root.rglob("*.md"), *root.rglob("*.txt"))
    return sorted(each for each in files if ".trash" not in each.parts)


def lines_of(note):
    return note.read_text(encoding="utf-8").split("\n")


class Student:
    """Few names are in use, so that files often land where others are, or have just been."""

    def __init__(self, root, seed):
        self.root = root
        self.random = random.Random(seed)
        self.history = []
        self.elsewhere = root.with_name("Elsewhere")

    def work(self):
        actions = [self.create, self.edit, self.edit, self.edit, self.move, self.cut_and_paste]
        actions += [self.delete, self.swap, self.move_folder, self.take_out_or_bring_in]
        actions += [self.edit, self.create, self.make_folder, self.remake_folder]
        actions = [*actions, *actions, self.restore_from_a_copy]
        for action in self.random.choices(actions, k=self.random.choice([1, 1, 2, 5])):
            with suppress(IndexError):  # there is nothing of that kind to choose from
                self.history.append((action.__name__, action()))
                time.sleep(self.random.choice([0, 0, 0.02, 0.07]))

    def create(self):
        return write(self._place(), "\n\n".join(self._paragraph() for _ in range(3)))

    def edit(self):
        note, save = self._note(), self.random.choice(SAVES)
        paragraphs = list(filter(None, lines_of(note)))
        at = self.random.randint(0, len(paragraphs))
        paragraphs[at : at + self.random.randrange(2)] = [self._paragraph()]
        save(note, "\n\n".join(paragraphs))
        return note, save.__name__

    def cut_and_paste(self):
        source, target = self._note(), self._note()
        first, *rest = lines_of(source)
        write(source, "\n".join(rest))
        return source, write(target, "\n".join([*lines_of(target), "", first]))

    def move(self):
        return (note := self._note()), note.replace(self._place())

    def swap(self):
        one, other = self._note(), self._note()
        if one != other:
            aside = one.rename(self.root / "aside.md")
            other.rename(one)
            aside.rename(other)
        return one, other

    def delete(self):
        note, trash = self._note(), self.root / ".trash"
        trash.mkdir(exist_ok=True)
        self.random.choice([note.unlink, lambda: note.replace(trash / note.name)])()
        return note

    def make_folder(self):
        return write(self._place("") / "deep" / "new.md", self._paragraph())

    def remake_folder(self):
        shutil.rmtree(folder := self.random.choice(self._folders()))
        return self.random.random() < 0.5 and write(folder / "a.md", self._paragraph())

    def move_folder(self):
        folder, place = self.random.choice(self._folders()), self._place("")
        return not (place.exists() or place.is_relative_to(folder)) and folder.rename(place)

    def take_out_or_bring_in(self):
        if not self.elsewhere.exists():
            return self.random.choice(self._folders()).rename(self.elsewhere)
        return not (place := self._place("")).exists() and self.elsewhere.rename(place)

    def restore_from_a_copy(self):
        copy = shutil.copytree(self.root, self.root.with_name("Copy"))
        shutil.rmtree(self.root)
        copy.rename(self.root)
        return self.create()

    def _paragraph(self):
        filler = f"Page {self.random.randrange(10**6)} is worth reading again."
        return self.random.choice([*FACTS, *FACTS, *MISTAKES, "# Revision", *[filler] * 6])

    def _note(self):
        return self.random.choice(notes_in(self.root))

    def _folders(self):
        return sorted(each for each in self.root.rglob("[!.]*") if each.is_dir())

    def _place(self, suffix=None):
        suffix = self.random.choice([".md", ".txt"]) if suffix is None else suffix
        parent = self.random.choice([self.root, *self._folders()])
        return parent / f"{self.random.choice(NAMES)}{suffix}"


def differences(parts, root, asked):
    """Judged from the files' own bytes and lines, with none of Recite's readers."""
    files = {each.relative_to(root).as_posix(): each for each in notes_in(root)}
    digests = {path: hashlib.sha256(file.read_bytes()).hexdigest() for path, file in files.items()}
    yield from digests.items() ^ {
        (each.path, each.digest) for each in parts.store.catalogue.records()
    }

    written = {line for file in files.values() for line in lines_of(file) if line.endswith(".")}
    yield from written ^ {
        text.rpartition("\n")[2] for text in parts.searching.table.texts().values()
    }
    yield from parts.searching.table.keys() ^ parts.store.catalogue.keys()

    for fact, question_id in asked.items():
        question = parts.store.bank.get(question_id)
        if (question.state in {"active", "held"}) != (fact in written):
            yield fact, question.state
    for citation in (each.citation for each in parts.store.bank.active()):
        lines = lines_of(files[citation.path]) if citation.path in files else []
        if lines[citation.line_start - 1 : citation.line_end] != [citation.quote]:
            yield citation


def assert_converges(parts, student, asked):
    with suppress(AssertionError):
        wait_for(lambda: not list(differences(parts, student.root, asked)), seconds=30)
        return
    pytest.fail(f"{list(differences(parts, student.root, asked))} after {student.history[-6:]}")


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_index_and_citations_converge_on_the_folder(open_home, notes, monkeypatch, seed):
    monkeypatch.setattr(indexer, "_QUIET_SECONDS", 0.03)  # so that it often reads in mid-change
    monkeypatch.setattr(
        ModelRegistry, "close", lambda self: None
    )  # the encoders outlive each restart
    write(notes / "biology/cells.md", "\n\n".join(FACTS))
    student, asked = Student(notes, seed), {}
    with open_home() as parts:
        parts.work.indexer.sweep()
        for fact, question in FACTS.items():
            key = "".join(filter(str.isdigit, fact))
            asked[fact] = put(parts, "biology/cells.md", fact, question, key)
            parts.study.quiz.answer(asked[fact], key)

    for _ in range(RESTARTS):
        student.work()
        with open_home() as parts, parts.running():
            for _ in range(BURSTS):
                assert_converges(parts, student, asked)
                student.work()
            assert_converges(parts, student, asked)
            assert [parts.store.progress.cards()[each].reviews for each in asked.values()] == [
                1
            ] * 4
            student.work()  # too late to be noticed
