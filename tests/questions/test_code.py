from dataclasses import replace

import psutil
import pytest

from recite.core.errors import RequestError
from recite.core.note import Folder
from recite.core.question import AGENT, IMPORT, State
from recite.core.schemas.bank import QuestionEdit, Submission
from recite.core.verdict import AnswerKey
from recite.grading.code import fenced, judge_solution
from recite.questions.batches.write_request import WriteRequest
from recite.questions.code.drafts import drafts_in
from recite.study.sessions import EVERYTHING_DUE
from tests.questions.python_notes import LOOP, NOTE, QUOTE, SUMMING, allow, generate
from tests.support import assert_cites_the_file, configure, edit, write


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path.resolve() / "Notes" / "cs" / "python.md", NOTE).parents[1]


@pytest.fixture
def runs(monkeypatch):
    """Every process that the runner starts."""
    started, real = [], psutil.Popen
    monkeypatch.setattr(psutil, "Popen", lambda *a, **k: started.append(a) or real(*a, **k))
    return started


def test_code_in_the_notes_is_asked_and_graded_only_while_that_is_on(parts, notes, runs):
    assert (generate(parts), runs) == ([], [])
    allow(parts)
    output, challenge = generate(parts)
    assert (output.answer, LOOP in output.text) == ("0\n1\n3\n6", True)
    assert_cites_the_file(vars(challenge.citation), notes)
    assert parts.questions.auditor.audit().failed == []

    def verdict(question, typed):
        return parts.study.quiz.answer(question.id, typed).verdict

    assert verdict(output, "0  \r\n1\n3\n6\n") == "correct"
    assert {verdict(output, each) for each in ("0 1 3 6", "0\n1\n3\n6.0")} == {"incorrect"}
    assert verdict(challenge, "def clamp(x, a, b):\n  return sorted([x, a, b])[1]") == "correct"
    miss = parts.study.quiz.answer(challenge.id, "def clamp(x, a, b): return b", may_retry=True)
    assert miss.feedback == "It fails `clamp(-1, 0, 3)`: it gave 3, not 0."

    runs.clear()
    with pytest.raises(RequestError, match="never run"):
        parts.study.quiz.answer(challenge.id, challenge.answer, by_agent=True)
    others = {each.id for each in parts.store.bank.all()} - {challenge.id}
    assert parts.study.quiz.next(others, ahead=True).id == challenge.id
    assert parts.study.quiz.next(others, ahead=True, by_agent=True) is None

    allow(parts, False)
    with pytest.raises(RequestError, match="running code is off"):
        parts.study.quiz.answer(challenge.id, challenge.answer)
    assert not any(each.type.is_code for each in parts.planning.planner.questions())
    assert parts.questions.submissions.submit(Submission(**SUMMING)).reason == "run_code_is_off"
    configure(parts.store.home, subjects={"maths": {"run_code": True}})
    with pytest.raises(RequestError, match="off for cs"):
        parts.work.batch_writer.runner.pipeline.code_writer.among(
            [], WriteRequest("cs", type=challenge.type), bool
        )
    assert (parts.questions.auditor.audit().failed, runs) == ([], [])


@pytest.mark.parametrize(
    ("body", "remark"),
    [
        ("print(x * x)", "`square` prints its result, but it must return it."),
        ("return 9", "`square` ignores its arguments, so it fits only these tests."),
        ("return x**2", ""),
    ],
)
def test_getting_past_the_tests_by_a_shortcut_is_no_pass(body, remark):
    key = AnswerKey("Write it.", "def square(n): return n * n", "", tests=(">>> square(3)\n9",))
    finding = judge_solution(key, f"def square(x): {body}")
    assert (finding.verdict, finding.remark) == ("incorrect" if remark else "correct", remark)


def test_a_mock_test_runs_its_answers_only_at_the_end(parts, runs):
    allow(parts)
    output, challenge = generate(parts)
    runs.clear()
    mock = parts.study.mocks.start(EVERYTHING_DUE, 10)
    parts.study.mocks.save(mock.id, output.id, "0\n1\n3")
    parts.study.mocks.save(
        mock.id, challenge.id, "def clamp(x, a, b):\n  return sorted([x, a, b])[1]"
    )
    assert runs == []
    results = {each.prompt.id: each.result for each in parts.study.mocks.finish(mock.id).questions}
    assert (results[output.id].right, results[challenge.id].right) == (False, True)
    assert "more lines" in results[output.id].feedback


def test_a_question_outlives_a_move_and_a_comment_but_not_a_change_of_indent(parts, notes):
    allow(parts)
    output, challenge = generate(parts)
    file = (notes / "cs" / "python.md").rename(notes / "cs" / "basics.md")
    edit(file, "total = 0", "total = 0  # so far")
    assert [each.id for each in generate(parts)] == [output.id, challenge.id]
    assert "# so far" in parts.store.bank.get(output.id).citation.quote

    edit(file, "    print(total)", "print(total)")
    assert [each.answer for each in generate(parts)] == [challenge.answer, "6"]
    assert parts.store.bank.get(output.id).state is State.STALE
    edit(file, "print(total)", "    print(total)")
    assert [each.id for each in generate(parts)] == [output.id, challenge.id]

    edit(file, "+=", "-=")
    assert [each.answer for each in generate(parts)] == [challenge.answer, "0\n-1\n-3\n-6"]
    assert parts.questions.auditor.audit().failed == []
    assert parts.questions.contradictions.unsettled() == []


def test_the_audit_runs_the_solution_again(parts):
    allow(parts)
    output, _ = generate(parts)
    parts.store.bank.respell(replace(output, answer="7"))
    assert [(e.id, e.reason) for e in parts.questions.auditor.audit().failed] == [
        (output.id, "wrong_answer_key")
    ]


def test_a_submission_is_proved_by_running_it(parts):
    allow(parts)
    printing = {"question": "What does this sum print?", "tests": ()}
    changes = [
        ({"solution": "def running(xs): return xs"}, "reference_solution_failed"),
        ({"solution": "def running(xs"}, "reference_solution_failed"),
        ({"tests": "assert not running([])"}, "tests_too_weak"),
        ({"question": "Write a function that gives each sum."}, "not_self_contained"),
        ({"quote": "Nothing of the kind is in there."}, "quote_not_found"),
        (printing | {"solution": "print(7 // 2)", "answer": "3.5"}, "wrong_answer_key"),
        (printing | {"solution": "print(7 // 2)  # 3"}, "gives_away_answer"),
        (printing | {"solution": "print({'a', 'b'})"}, "not_answerable"),
        (printing | {"solution": "print(7 // 2)  # \u202e"}, "not_answerable"),
        (printing | {"solution": "print(7, 2, sep=chr(9))"}, "not_answerable"),
        (printing | {"solution": "print(1 / 0)"}, "reference_solution_failed"),
        (printing | {"solution": "print(7 // 2)"}, None),
        (printing | {"solution": "print(7 % 4)"}, None),
        ({}, None),
        ({"question": "Write `running` again."}, "duplicate"),
    ]
    entries = [
        parts.questions.submissions.submit(Submission(**SUMMING | change)) for change, _ in changes
    ]
    assert [each.reason for each in entries] == [reason for _, reason in changes]
    assert "assert running([1, 2]) == [1, 3]" in entries[0].detail
    challenge = parts.store.bank.get(entries[-1].question_id)
    broken = QuestionEdit(answer="def running(xs): return []")
    assert parts.questions.submissions.edit(challenge, broken).reason == "reference_solution_failed"
    assert (
        parts.questions.submissions.edit(
            challenge, QuestionEdit(question="Sum up in `running`.")
        ).reason
        is None
    )
    assert parts.store.bank.get(challenge.id).tests == challenge.tests


@pytest.mark.parametrize("source", [AGENT, IMPORT])
def test_a_strangers_code_waits_unrun_until_that_very_code_is_confirmed(parts, runs, source):
    unconfirmed = parts.questions.waiting_code.unconfirmed
    other = SUMMING | {"solution": "def running(xs): return xs"}

    def send(fields):
        return parts.questions.submissions.submit(Submission(**fields), source=source).reason

    reworded = {"question": "Write `running`, for each running sum."}
    assert [send(each) for each in (SUMMING, SUMMING | reworded, other)] == [
        "needs_confirmation"
    ] * 3
    good, bad = unconfirmed.all()
    with pytest.raises(RequestError, match="still waiting"):
        parts.questions.waiting_code.confirm(good.id, good.checksum)
    allow(parts)
    with pytest.raises(RequestError, match="checksum"):
        parts.questions.waiting_code.confirm(bad.id, good.checksum)
    unconfirmed.reject(bad)
    assert (send(other | reworded), parts.store.bank.all(), runs) == ("duplicate", [], [])

    question = parts.store.bank.get(
        parts.questions.waiting_code.confirm(good.id, good.checksum).question_id
    )
    assert (question.source, question.citation.quote) == (source, QUOTE)
    assert runs
    assert (send(SUMMING), unconfirmed.all()) == ("duplicate", [])


def test_code_is_not_listed_while_its_lines_are_gone(parts, notes):
    parts.questions.submissions.submit(Submission(**SUMMING), source=AGENT)
    assert len(parts.questions.waiting_code.all()) == 1
    edit(notes / "cs" / "python.md", QUOTE, "")
    assert parts.questions.waiting_code.all() == []


def test_no_second_program_can_follow_the_one_that_is_confirmed(parts):
    """An edit of the wording would run it."""
    draft = next(drafts_in(parts.store.loader.read(parts.store.folders()[0], "cs/python.md")))
    trailed = replace(draft, source=IMPORT, text=f"{draft.text}\n\n{fenced('import os')}")
    assert parts.questions.gate.admit(trailed).reason == "not_answerable"


def test_the_code_in_an_imported_note_waits_too(parts, notes, runs):
    course = parts.store.home.courses / "cs"
    course.mkdir(parents=True)
    (notes / "cs" / "python.md").rename(course / "python.md")
    allow(parts)
    note = parts.store.loader.read(Folder(course, "cs"), "python.md")
    reasons = [parts.questions.gate.admit(each).reason for each in drafts_in(note)]
    assert (reasons, runs) == (["needs_confirmation"] * 2, [])
    parts.questions.gate.admit(replace(next(drafts_in(note)), source=IMPORT, answer="0\n1\n3\n6"))
    assert [each.answer[:3] for each in parts.questions.waiting_code.unconfirmed.all()] == [
        "0\n1",
        "def",
    ]
