"""Downloading a pinned model and making it ready to load. Only a worker imports this."""

import io
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from tqdm import tqdm

from recite.core.errors import ModelError
from recite.models.pins import GRAPHS, PinnedModel
from recite.models.weights import WEIGHTS_FILE, write_weights
from recite.system.locks import locked

Progress = Callable[[int, int], None]

_HEARTBEAT_SECONDS = 5.0


def prepare(pin: PinnedModel, report: Progress) -> None:
    """Create `pin.folder` in one step, unless another home has done so meanwhile."""
    try:
        pin.folder.parent.mkdir(parents=True, exist_ok=True)
        while not pin.folder.exists():
            report(0, 0)
            with locked(pin.folder.with_suffix(".lock"), _HEARTBEAT_SECONDS) as is_ours:
                if is_ours and not pin.folder.exists():
                    _build(pin, report)
    except Exception as error:  # the hub and the file formats raise types with no common base
        raise ModelError(
            f"Recite could not download {pin.purpose}, {pin.repository}: {_root_cause(error)}.",
            "Check your connection to huggingface.co, and the room on your disk. Recite will try "
            "again by itself, and until then goes by keywords and exact matching.",
        ) from error


def _build(pin: PinnedModel, report: Progress) -> None:
    draft, downloads = pin.folder.with_suffix(".draft"), pin.folder.with_suffix(".download")

    def fetch(name: str) -> Path:
        wanted: dict[str, Any] = {"filename": name, "revision": pin.revision, "token": False}
        with suppress(OSError):  # another program may have it in the shared cache already
            return Path(hf_hub_download(pin.repository, local_files_only=True, **wanted))
        bar = _bar(report)
        return Path(hf_hub_download(pin.repository, local_dir=downloads, tqdm_class=bar, **wanted))

    draft.mkdir(exist_ok=True)
    tokenizer, weights = fetch("tokenizer.json"), fetch(pin.weights)
    try:
        shutil.copyfile(tokenizer, draft / "tokenizer.json")
        if pin.has_own_graph:
            write_weights(weights, GRAPHS / f"{pin.name}.json", draft / WEIGHTS_FILE)
        graph = GRAPHS / f"{pin.name}.onnx" if pin.has_own_graph else weights
        shutil.copyfile(graph, draft / "model.onnx")
        draft.rename(pin.folder)
    finally:
        shutil.rmtree(downloads, ignore_errors=True)  # four times the size of what is kept


def _bar(report: Progress) -> Any:
    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def display(self, *_: Any, **__: Any) -> None:
            report(int(self.n), int(self.total or 0))

    return Bar


def _root_cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
