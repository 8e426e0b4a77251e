"""An answer's marks, point by point, each with the lines that settle it."""

from dataclasses import replace

from recite.core.note import Fact
from recite.core.question import Question
from recite.core.schemas.answers import PointResult
from recite.core.verdict import AnswerKey, Finding, MarkedPoint, PointVerdict, Verdict
from recite.grading.feedback import listed_points
from recite.grading.keys import key_to
from recite.questions.rubrics import lines_of

_BY_VERDICT = {Verdict.CORRECT: PointVerdict.RECALLED, Verdict.UNSURE: PointVerdict.UNSURE}


def with_every_point(finding: Finding, key: AnswerKey) -> Finding:
    """If the grader judged a key of several points as a whole, each takes the whole's verdict."""
    listed = listed_points(key)
    if not listed or len(finding.points) == len(listed):
        return finding
    # Of a partial answer, some points were made, and nothing says which.
    is_open = finding.verdict is Verdict.PARTIAL
    verdict = PointVerdict.UNSURE if is_open else _of_the_whole(finding)
    return replace(finding, points=tuple(MarkedPoint(text, verdict) for text in listed))


def point_results(question: Question, fact: Fact, finding: Finding) -> list[PointResult]:
    """Never empty. Where the rubric is no list of things to say, the key is the one point."""
    key = key_to(question, fact)
    if listed_points(key):
        verdicts = [each.verdict for each in with_every_point(finding, key).points]
    elif len(question.rubric) == 1 and not (key.statement or key.is_code):
        verdicts = [_of_the_whole(finding)]
    else:  # a statement's rubric may be the very thing that is false, and code rests on every line
        return [PointResult(question.answer, _of_the_whole(finding), fact.citation)]
    return [
        PointResult(point.text, verdict, lines_of(point, fact).citation)
        for point, verdict in zip(question.rubric, verdicts, strict=True)
    ]


def _of_the_whole(finding: Finding) -> PointVerdict:
    return _BY_VERDICT.get(finding.verdict, PointVerdict.MISSED)
