"""A restore after damage, with real questions, marks and mock tests."""

from recite.core.schemas.quiz import Session
from recite.storage.backups import restoring
from recite.storage.backups.later_history import Restored
from tests.study.studying import MORE
from tests.support import write


def written(parts):
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    return {question.answer: question.id for question in parts.store.bank.all()}


def test_every_answer_to_a_question_of_the_backup_comes_back(open_home, home, notes, clock):
    with open_home() as parts:
        old = written(parts)
        parts.study.quiz.answer(old["ATP"], "water")
        parts.store.storage.check_and_back_up()
        clock.advance(minutes=5)
        parts.study.quiz.mark(old["ATP"], right=True)
        write(notes / "bones.md", MORE["Year2/Anatomy/bones.md"])
        parts.study.quiz.answer(max(written(parts).values()), None)
        parts.study.quiz.answer(old["Ribosome"], "ribosome")
        parts.store.memories.add("Mixes up the organelles.", None, clock())
    home.bank.write_bytes(b"rubbish" * 1000)

    clock.advance(days=3)
    with open_home() as parts:
        anew = written(parts)
        assert not {*anew.values()} & {*old.values()}
        parts.study.quiz.answer(anew["Ribosome"], "ribosome")
        parts.study.quiz.answer(anew[min(anew.keys() - old.keys())], None)
        mock = parts.study.mocks.start(Session(subject="biology"), 4)
        parts.study.mocks.save(mock.id, anew["Lysosome"], "lysosome")
        parts.study.mocks.finish(mock.id)
        restoring.prepare(home, clock())

    with open_home() as parts:
        restored = Restored.read(home.restored)
        assert (restored.questions, restored.answers, restored.answers_set_aside) == (4, 4, 2)
        parts.work.indexer.sweep()
        cards = parts.planning.planner.state().cards
        reviews = {key: cards[each].reviews for key, each in old.items() if each in cards}
        assert reviews == {"ATP": 1, "Ribosome": 2, "Lysosome": 1}
        assert [each.recalled for each in parts.store.progress.reviews_of(old["ATP"])] == [True]
        marked = [each for each in parts.study.mocks.papers.latest().entries if each.answer_id]
        assert [(each.question_id, each.text) for each in marked] == [(old["Lysosome"], "lysosome")]
        answer = parts.store.progress.first_try(marked[0].question_id, marked[0].answer_id)
        assert answer.text == "lysosome"
        assert parts.store.storage.progress.value("SELECT text FROM memories").startswith("Mixes")
