import sys
from pathlib import Path

import psutil
import pytest

from recite.system.code_runner import steps
from recite.system.code_runner.inspection import reaches
from recite.system.code_runner.runner import RunLimits, run
from tests.support import wait_for

TESTS = ["assert double(2) == 4\nassert double(3) == 6", ">>> double('a')\n'aa'"]


def printed(program, **options):
    return run(steps.printing(program), **options)


def test_it_runs_in_an_empty_folder_with_nothing_of_the_daemons(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    program = "import os\nprint(os.getcwd())\nprint(os.listdir())\nprint(dict(os.environ))"
    folder, files, environment = printed(program).output.split("\n")
    assert (files, Path(folder).exists()) == ("[]", False)
    assert "secret" not in environment
    assert "RECITE_HOME" not in environment
    assert "ModuleNotFoundError" in printed("import recite").fault


@pytest.mark.parametrize(
    ("program", "fault"),
    [
        ("while True: pass", "it was still running after 1 s"),
        ("while True: print('a' * 99)", "it printed too much"),
        ("x = b'a' * 2**29\nwhile True: pass", "it used too much memory"),
        ("input()", "it raised EOFError on line 1: EOF when reading a line"),
    ],
)
def test_a_runaway_is_stopped(program, fault):
    seconds = 1 if "running" in fault else 20
    assert printed(program, caps=RunLimits(seconds, memory=2**27)).fault == fault


@pytest.mark.parametrize("ending", ["", "while True: print()"])
def test_what_it_started_is_ended_with_it(ending):
    sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(30)"]
    program = f"import subprocess\nprint(subprocess.Popen({sleeper!r}).pid)\n{ending}"
    pid = int(printed(program, caps=RunLimits(output=999)).output)

    def has_ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_for(has_ended, 5)


@pytest.mark.parametrize(
    ("solution", "complaint"),
    [
        ("def double(x): return 4", "It fails `assert double(3) == 6`: it gave 4, not 6."),
        ("def double(x): return 2 * x if x != 'a' else x", "`double('a')`: it gave 'a', not 'aa'."),
        ("def double(x):\n  return y", "NameError on line 2: name 'y' is not defined."),
        ("def double(x)\n  return x", "did not run through: it raised SyntaxError on line 1"),
        ("import sys; sys.exit(0)", "it exited before the end"),
        ("import os\ndef double(x): os._exit(0)", "`assert double(2) == 4`: it exited before"),
        ("print('passed')", "name 'double' is not defined"),
    ],
)
def test_only_the_tests_can_pass_a_solution(solution, complaint):
    result = run(steps.testing(solution, TESTS))
    assert result.fault
    assert complaint in result.complaint()


def test_a_test_function_is_called_and_an_example_may_expect_an_error():
    tests = [
        "def test_it():\n    assert f(1) == 1",
        ">>> f(0)\nTraceback (most recent call last):\nZeroDivisionError: no",
    ]
    faults = [
        run(steps.testing(f"def f(x): return {each}", tests)).fault for each in ("1 / x", "2", "1")
    ]
    assert faults == [None, "it raised AssertionError", "it raised no ZeroDivisionError"]


@pytest.mark.parametrize(
    ("program", "names"),
    [
        ("print(open('a').read())", ["open"]),
        ("def f():\n    return input()", ["input"]),
        ("import math, socket\nfrom os import path", ["os", "socket"]),
        (">>> import random\n>>> random.choice([1])", ["random"]),
        ("import typing\ntyping.sys", ["sys"]),
        ("open = open\nprint(().__class__.__bases__)", ["__bases__", "open"]),
        ("from collections import deque\ndef f(input, id):\n    return input + id", []),
    ],
)
def test_what_does_more_than_compute_is_seen_without_running_it(program, names):
    assert reaches(program) == names
