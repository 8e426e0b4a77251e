"""Notes with Python in them."""

from tests.support import configure, wait_for

LOOP = """\
total = 0
for n in range(4):
    total += n
    print(total)"""

CLAMP = '''\
def clamp(x, low, high):
    """Keep x between low and high.

    >>> clamp(5, 0, 3)
    3
    >>> clamp(-1, 0, 3)
    0
    """
    return max(low, min(x, high))'''

QUOTE = "An accumulator keeps a running sum."

NOTE = f"""\
# Python

## Loops

{QUOTE}

```python
{LOOP}
```

## Functions

```python
{CLAMP}
```
"""

SUMMING = {
    "question": "Write `running(xs)`, which gives each running sum of a list.",
    "answer": "",
    "quote": QUOTE,
    "solution": "def running(xs):\n    return [sum(xs[: n + 1]) for n in range(len(xs))]",
    "tests": "assert running([]) == []\nassert running([1, 2]) == [1, 3]",
}


def allow(parts, is_on=True):
    configure(parts.store.home, subjects={"cs": {"run_code": is_on}})


def generate(parts):
    """The active code questions, once the writer has been through the notes as they are now."""
    parts.work.indexer.sweep()
    job = parts.work.batch_writer.job(parts.work.batch_writer.request(100))
    wait_for(lambda: job.done)
    assert not job.failure
    return [each for each in parts.store.bank.active() if each.type.is_code]
