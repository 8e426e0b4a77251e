import json

from recite.core.question import IMPORT
from tests.hosting import hosted
from tests.sharing.bundling import questions_in, rebuilt, student

NOTES = {
    "Notes/python/lists.md": """\
# Lists

**Slicing** is the taking of a run of items from a sequence.

```python
sizes = [3, 1, 2]
sizes.sort()
print(sizes[0] + sizes[-1])
```
"""
}
RUNS_CODE = {"python": {"run_code": True}}


def test_imported_code_is_not_run_until_the_student_confirms_it(tmp_path, workers, monkeypatch):
    file, started = tmp_path / "python.recite", []
    with student(tmp_path / "teacher", workers, NOTES, subjects=RUNS_CODE) as teacher:
        teacher.work.batch_writer.top_up()
        teacher.server.courses.export("python", file)
    questions = questions_in(file)
    (code,) = (each for each in questions if each["solution"])
    smuggled = [each | {"solution": code["solution"]} for each in questions]
    other = rebuilt(file, tmp_path / "other", {"questions.json": json.dumps(smuggled).encode()})

    with student(tmp_path / "friend", workers, subjects=RUNS_CODE) as friend:
        with monkeypatch.context() as patch:
            patch.setattr("subprocess.Popen", lambda *arguments, **_: started.append(arguments))
            result = friend.server.courses.add(other)
            friend.work.batch_writer.top_up()
        assert (result.accepted, result.waiting, started) == (1, 1, [])
        assert [each.solution for each in friend.store.bank.all()] == [""]

        with hosted(friend) as recite:
            assert recite.run("code", "confirm", typed="y\n").stdout.count("sizes.sort()") == 1
        _, banked = friend.store.bank.all()
        assert (banked.source, banked.answer, banked.citation.folder) == (IMPORT, "4", "python")
