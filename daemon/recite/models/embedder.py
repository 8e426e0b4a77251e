"""The sentence embedder on ONNX Runtime. Only the encoder worker imports this."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation
from tqdm import tqdm

from recite.errors import ModelError
from recite.models.pins import EmbedderPin

Progress = Callable[[int, int], None]


class Embedder:
    def __init__(self, pin: EmbedderPin, **download: Any) -> None:
        def fetch(name: str) -> str:
            return str(
                hf_hub_download(
                    pin.repository, name, revision=pin.revision, token=False, **download
                )
            )

        self._tokenizer = Tokenizer.from_file(fetch(pin.tokenizer)).compile()
        self._truncation = Truncation(pin.longest)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            fetch(pin.weights), options, providers=["CPUExecutionProvider"]
        )

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, one at a time: in a quantised batch, each text shifts its neighbours'."""
        encoded = self._tokenizer.encode_batch(texts, padding=None, truncation=self._truncation)
        vectors = np.stack([self._mean_state(np.array([each.ids], np.int64)) for each in encoded])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _mean_state(self, ids: NDArray[np.int64]) -> Any:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return self._session.run(None, inputs)[0][0].mean(axis=0)


def load(pin: EmbedderPin, report: Progress) -> Embedder:
    """From the user's cache without touching the network; downloaded when absent or damaged."""
    # The hub, the tokenizer and the runtime each raise types of their own, with no common base.
    with suppress(Exception):
        return Embedder(pin, local_files_only=True)
    report(0, 0)
    try:
        return Embedder(pin, force_download=True, tqdm_class=_bar(report))
    except Exception as error:
        raise ModelError(
            f"The search model {pin.repository} could not be downloaded: {_root_cause(error)}.",
            "Check your connection to huggingface.co. Recite will try again by itself, and until "
            "then searches by keyword and grades by exact matching.",
        ) from error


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
