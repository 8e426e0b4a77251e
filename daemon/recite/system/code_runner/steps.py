"""Programs and tests as the steps of a run. Either may be typed at the `>>>` prompt."""

import ast
import doctest
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

_PROMPT = re.compile(r"^>>> ", re.MULTILINE)
# Python's parser warns of escapes such as "\d", under the name that it is given.
FILE = "<notes>"
warnings.filterwarnings("ignore", module=FILE)


@dataclass(frozen=True)
class CodeStep:
    """A piece of source to run: a program, a test, or what is typed at one prompt."""

    source: str
    is_typed: bool = False
    """At the prompt, where an expression shows its value."""
    want: str | None = None
    """What it must show."""
    raises: str | None = None
    """The name of the error that it must raise."""
    is_test: bool = False
    is_heard: bool = False
    """Whether what it prints is the run's output."""

    def typed(self) -> str:
        """As it stands at the prompt, without what it shows."""
        return ">>> " + self.source.replace("\n", "\n... ")

    def written(self) -> str:
        if not self.is_typed:
            return self.source
        shown = re.sub(r"(?m)^$", "<BLANKLINE>", self.want.rstrip()) if self.want else ""
        return f"{self.typed()}\n{shown}".rstrip()


def parsed(source: str) -> ast.Module | None:
    try:
        return ast.parse(source, FILE)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def steps_in(text: str) -> list[CodeStep]:
    """A script, a transcript, or a script and then a transcript."""
    if parsed(text) or not (prompt := _PROMPT.search(text)):
        return [CodeStep(text)]
    script, transcript = text[: prompt.start()].rstrip(), text[prompt.start() :]
    examples = examples_in(transcript)
    return [*([CodeStep(script)] if script else []), *examples] if examples else [CodeStep(text)]


def examples_in(text: str) -> list[CodeStep]:
    """What is typed at the prompt, in a transcript or a docstring."""
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError:
        return []
    return [
        CodeStep(
            each.source.rstrip(),
            is_typed=True,
            want=each.want.replace("<BLANKLINE>", ""),
            raises=each.exc_msg and each.exc_msg.partition(":")[0].strip().rpartition(".")[2],
        )
        for each in examples
    ]


def statements(step: CodeStep) -> Iterator[CodeStep]:
    """A script's statements, each with its decorators and the comments on its lines."""
    tree = None if step.is_typed else parsed(step.source)
    if not tree:
        yield step
        return
    lines, start, end = step.source.split("\n"), 0, 0
    for node in tree.body:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        if first > end:
            if end:
                yield CodeStep("\n".join(lines[start:end]))
            start = first - 1
        end = node.end_lineno or first
    if end:
        yield CodeStep("\n".join(lines[start:end]))


def printing(program: str) -> list[CodeStep]:
    """Of a transcript, only the last step is heard."""
    *before, last = (replace(each, want=None, raises=None) for each in steps_in(program))
    return [*before, replace(last, is_heard=True)]


def testing(solution: str, tests: Iterable[str]) -> list[CodeStep]:
    checks = (each for test in tests for step in steps_in(test) for each in statements(step))
    return [CodeStep(solution, is_heard=True), *(replace(each, is_test=True) for each in checks)]


def tidy_output(text: str) -> str:
    """White space at the ends of lines, and blank lines round the whole, cannot be seen."""
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
