"""What a local model's worker runs: loading the model, and then its task."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from recite.models.pins import PinnedModel
from recite.models.runtime import require_runtime, runtime_failure

if TYPE_CHECKING:
    from recite.models.network import Network

_task: Callable[..., Any]


def load(pin: PinnedModel, report: Callable[[int, int], None]) -> None:
    """Load the model. It is downloaded only if it is absent or damaged."""
    global _task  # noqa: PLW0603 - the process exists to hold it
    _task = getattr(_network(pin, report), pin.task)


def run(request: Mapping[str, object]) -> Any:
    return _task(**request)


def _network(pin: PinnedModel, report: Callable[[int, int], None]) -> "Network":
    require_runtime()
    from recite.models.network import Network

    # Marks a copy that did not load even when it was new, so that another would do no better.
    never_loaded = pin.folder / "never-loaded"
    if pin.folder.exists() and not never_loaded.exists():
        with suppress(Exception):  # the tokenizer and the runtime raise types of their own
            return Network(pin)
        shutil.rmtree(pin.folder, ignore_errors=True)
    if not pin.folder.exists():
        from recite.models.preparing import prepare  # slow, and needed once

        prepare(pin, report)
    try:
        network = Network(pin)
    except Exception as error:
        never_loaded.touch()
        raise runtime_failure(error) from error
    never_loaded.unlink(missing_ok=True)
    return network
