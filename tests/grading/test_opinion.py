import threading
from types import SimpleNamespace

from recite.core.threads import started
from recite.core.verdict import AnswerKey
from recite.grading.opinion import ReadAhead
from tests.support import wait_for


def test_a_slow_model_is_not_sent_the_questions_that_the_student_has_left_behind():
    ahead, sent, is_free = ReadAhead(), [], threading.Event()

    def read_slowly(messages, _purpose):
        sent.append(messages[-1]["content"].splitlines()[0])
        is_free.wait()

    def show(question):
        key = AnswerKey(question, "yes", "yes")
        sending = started(lambda: ahead.send(SimpleNamespace(read_ahead=read_slowly), key))
        wait_for(lambda: sent and ahead._wanted is key)
        return sending

    sendings = [show(each) for each in ("First?", "Second?", "Third?")]
    is_free.set()
    for each in sendings:
        each.result()
    assert sent == ["Question: First?", "Question: Third?"]
