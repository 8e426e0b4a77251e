"""A prepared model on ONNX Runtime, and its tasks. Only a worker imports this."""

import os
from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from recite.core.vector import Vector
from recite.models.pins import PinnedModel

_LONGEST_QUESTION_TOKENS = 64
_LONGEST_ANSWER_TOKENS = 40
_MOST_THREADS = 8


class Network:
    """Each text goes through alone: in a quantised batch, each would shift its neighbours."""

    def __init__(self, pin: PinnedModel) -> None:
        self._longest = pin.longest
        self._tokenizer = Tokenizer.from_file(str(pin.folder / "tokenizer.json")).compile()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        threads = 1
        if pin.task == "embed":
            # It is given many texts, and a core for each beats all the cores on one.
            options.intra_op_num_threads, threads = 1, min(os.cpu_count() or 1, _MOST_THREADS)
        self._threads = ThreadPoolExecutor(threads)
        self._session = onnxruntime.InferenceSession(
            pin.folder / "model.onnx", options, providers=["CPUExecutionProvider"]
        )

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """A unit vector for each text."""
        vectors = np.stack([states.mean(axis=0) for states in self._run_each(texts)])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return [array("f", each.tobytes()) for each in vectors.astype(np.float32)]

    def rerank(self, query: str, texts: Sequence[str]) -> list[float]:
        return [float(logits[0]) for logits in self._run_each([(query, text) for text in texts])]

    def entail(self, pairs: Sequence[Sequence[str]]) -> list[list[float]]:
        """For each premise and claim, the chance of: follows, is left open, is contradicted."""
        odds = np.exp(np.array(self._run_each([tuple(pair) for pair in pairs]), np.float64))
        return [(each / each.sum()).tolist() for each in odds]

    def read(self, question: str, words: Sequence[str]) -> tuple[float, int, int]:
        """By how much the best answer beats "no answer", and the range of words that it covers.

        The tokenizer gives no offsets, so each word is encoded alone to learn where it lies.
        """
        asked = self._encode([question], _LONGEST_QUESTION_TOKENS)[0].ids
        pieces = self._encode(
            [f" {word}" for word in words], self._longest, add_special_tokens=False
        )
        room = self._longest - len(asked) - 2
        context = [token for piece in pieces for token in piece.ids][:room]
        separator = asked[-1]
        logits = self._run([*asked, separator, *context, separator])

        starts, ends = logits[len(asked) + 1 : -1].T
        spans = starts[:, None] + ends[None, :]
        allowed = np.triu(np.tril(np.ones_like(spans, bool), _LONGEST_ANSWER_TOKENS))
        best = np.unravel_index(np.where(allowed, spans, -np.inf).argmax(), spans.shape)
        word_ends = list(accumulate(len(piece.ids) for piece in pieces))
        first, last = np.searchsorted(word_ends, best, side="right")
        return float(spans[best] - logits[0].sum()), int(first), int(last) + 1

    def _encode(self, inputs: Sequence[Any], longest: int, **options: bool) -> list[Any]:
        return self._tokenizer.encode_batch(
            inputs, padding=None, truncation=Truncation(longest), **options
        )

    def _run_each(self, inputs: Sequence[Any]) -> list[Any]:
        encoded = self._encode(inputs, self._longest)
        return list(self._threads.map(lambda each: self._run(each.ids, each.type_ids), encoded))

    def _run(self, ids: Sequence[int], type_ids: Sequence[int] | None = None) -> Any:
        given = {
            "input_ids": ids,
            "attention_mask": [1] * len(ids),
            "token_type_ids": type_ids or [0] * len(ids),
        }
        inputs = {i.name: np.array([given[i.name]], np.int64) for i in self._session.get_inputs()}
        return self._session.run(None, inputs)[0][0]
