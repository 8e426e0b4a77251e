"""The child's side of a run. It is started as a script, with only the standard library in reach.

It writes its report last of all, so code that ends the process leaves none and cannot pass.
"""

import ast
import contextlib
import io
import json
import signal
import sys
import traceback
import types
from pathlib import Path
from typing import Any

_PROGRAM = "<program>"
_LONGEST_SHOWN = 300


class _WrongResultError(Exception):
    """A step ran, but did not give what was wanted."""


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
    _cap(job["seconds"], job["memory"], job["output"])
    module = sys.modules[job["name"]] = types.ModuleType(job["name"])
    report: dict[str, Any] = {"step": None, "fault": None}
    for number, step in enumerate(job["steps"]):
        (folder / "step").write_text(str(number), encoding="utf-8")
        try:
            _take(step, vars(module))
        except BaseException as error:
            report = {"step": number, "fault": _described(error)}
            break
    (folder / "report.json").write_text(json.dumps(report), encoding="utf-8")


def _take(step: dict[str, Any], names: dict[str, Any]) -> None:
    source, file = step["source"], "<test>" if step["is_test"] else _PROGRAM
    if step["is_test"] and not step["is_typed"]:
        _check(ast.parse(source), names)
        return
    code = compile(f"{source}\n", file, "single" if step["is_typed"] else "exec")
    if step["is_heard"]:
        exec(code, names)
        return
    want, shown = step["want"], io.StringIO()
    with contextlib.redirect_stdout(shown):
        try:
            exec(code, names)
        except Exception as error:
            if type(error).__name__ != step["raises"]:
                raise
            return
    if step["raises"]:
        raise _WrongResultError(f"it raised no {step['raises']}")
    if want is not None and _lines(shown.getvalue()) != _lines(want):
        got = _short(shown.getvalue().rstrip()) or "nothing"
        raise _WrongResultError(f"it gave {got}, not {_short(want.rstrip()) or 'nothing'}")


def _check(test: ast.Module, names: dict[str, Any]) -> None:
    """An `assert` of equality says what it got, and a test function is called."""

    def value(node: ast.expr) -> Any:
        return eval(compile(ast.Expression(node), "<test>", "eval"), names)

    match test.body:
        case [ast.Assert(ast.Compare(left, [ast.Eq()], [right]))]:
            got, wanted = value(left), value(right)
            if not got == wanted:
                raise _WrongResultError(f"it gave {_short(repr(got))}, not {_short(repr(wanted))}")
        case [ast.FunctionDef(name)] if name.startswith("test"):
            exec(compile(test, "<test>", "exec"), names)
            names[name]()
        case _:
            exec(compile(test, "<test>", "exec"), names)


def _described(error: BaseException) -> str:
    if isinstance(error, _WrongResultError):
        return str(error)
    if isinstance(error, SystemExit):
        return "it exited before the end"
    if isinstance(error, MemoryError):
        return "it used too much memory"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == _PROGRAM]
    message = str(error)
    if isinstance(error, SyntaxError):
        message, lines = error.msg, [error.lineno] if error.lineno else []
    where = f" on line {lines[-1]}" if lines else ""
    return f"it raised {type(error).__name__}{where}{message and ': '}{_short(message)}"


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().split("\n")]


def _short(text: str) -> str:
    text = text.encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


if sys.platform == "win32":

    def _cap(_seconds: int, memory: int, _output: int) -> None:
        """Join a job that caps memory, and ends all its processes when this one ends."""
        import ctypes
        from ctypes import wintypes

        class Limits(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            _fields_ = (
                ("times", ctypes.c_int64 * 2),
                ("flags", wintypes.DWORD),
                ("working_set", ctypes.c_size_t * 2),
                ("processes", wintypes.DWORD),
                ("affinity", ctypes.c_size_t),
                ("classes", wintypes.DWORD * 2),
                ("io", ctypes.c_uint64 * 6),
                ("memory", ctypes.c_size_t * 4),
            )

        caps_job_memory, kills_on_close, extended_limits = 0x200, 0x2000, 9
        limits = Limits(flags=caps_job_memory | kills_on_close, memory=(0, memory, 0, 0))
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, extended_limits, ctypes.byref(limits), size)
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(-1))  # -1 is this process

else:

    def _cap(seconds: int, memory: int, output: int) -> None:
        """The parent watches too. These hold between its looks, and if it dies."""
        import resource

        signal.alarm(seconds + 2)
        for kind, most in (
            (resource.RLIMIT_CPU, seconds + 2),
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, 2 * output),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError, OSError):  # macOS has no cap on memory
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
