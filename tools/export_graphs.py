"""Write the weightless graphs in `recite/models/graphs`, and check each against PyTorch.

    pip install torch transformers onnx onnxruntime huggingface-hub safetensors
    PYTHONPATH=daemon python tools/export_graphs.py [NAME...]

Only a maintainer runs this, when a pin changes. A student's machine downloads the publisher's
weights and follows the recipe written here, with no need of PyTorch.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import

import numpy as np
import onnx
import onnxruntime
import torch
import transformers
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper

from recite.models.pins import GRAPHS, PINS, PinnedModel
from recite.models.weights import WEIGHTS_FILE, write_weights

_CLASSES = {
    "embed": transformers.AutoModel,
    "rerank": transformers.AutoModelForSequenceClassification,
    "entail": transformers.AutoModelForSequenceClassification,
    "read": transformers.AutoModelForQuestionAnswering,
}
_INPUTS = ["input_ids", "token_type_ids"]
_ALIGNMENT = 4096
_LARGEST_ERROR = 0.2


class _OneOutput(torch.nn.Module):  # type: ignore[misc]
    """Texts are never padded, so there is no attention mask."""

    def __init__(self, pin: PinnedModel, *, as_published: bool = False) -> None:
        super().__init__()
        self.task = pin.task
        self.is_trimmed = pin.task == "entail" and not as_published
        self.model = _CLASSES[pin.task].from_pretrained(
            pin.repository, revision=pin.revision, attn_implementation="eager", dtype=torch.float32
        )

    def forward(self, input_ids: Any, token_type_ids: Any) -> Any:
        if self.is_trimmed:
            _only_distances_within(input_ids.size(1), self.model.deberta.encoder)
        output = self.model(input_ids=input_ids, token_type_ids=token_type_ids)
        return torch.stack(output[:2], dim=-1) if self.task == "read" else output[0]


def _only_distances_within(length: Any, encoder: Any) -> None:
    """Each DeBERTa layer projects all 512 relative positions, most of a short text's cost."""
    everything, middle = type(encoder).get_rel_embedding(encoder), encoder.position_buckets
    encoder.get_rel_embedding = lambda: everything[middle - length : middle + length]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = length


class _Rewriter:
    """Points a graph's parameters into one weights file, with the large ones as 8-bit integers."""

    def __init__(self, graph: Any, shapes: dict[str, list[int]], *, scale_each_token: bool) -> None:
        self._scale_each_token = scale_each_token
        self.recipe: list[dict[str, object]] = []
        self._graph = graph
        self._shapes = shapes
        self._size = 0

    def rewrite(self) -> None:
        graph = self._graph
        parameters = {each.name for each in graph.input} - set(_INPUTS)
        transposed = {
            node.output[0]: node.input[0]
            for node in graph.node
            if node.op_type == "Transpose" and node.input[0] in parameters
        }
        nodes = []
        for node in graph.node:
            if node.op_type == "MatMul" and node.input[1] in transposed:
                nodes += self._multiply(node, transposed[node.input[1]])
            elif node.op_type == "Gather" and "word_embeddings" in node.input[0]:
                nodes += self._look_up(node)
            elif node.output[0] not in transposed:
                nodes.append(node)
        for name in sorted(parameters.intersection(each for node in nodes for each in node.input)):
            at = self._place(name, TensorProto.FLOAT, self._shapes[name])
            self.recipe.append({"tensor": _published(name), "form": "float", "at": at})
        inputs = [each for each in graph.input if each.name in _INPUTS]
        for field, kept in ((graph.node, nodes), (graph.input, inputs)):
            del field[:]
            field.extend(kept)

    def _multiply(self, node: Any, name: str) -> list[Any]:
        rows, columns = self._shapes[name]
        weights = self._quantised(name, "matrix", [columns, rows], [rows])
        given, product = node.input[0], node.output[0]

        def multiply(left: str, result: str) -> Any:
            return helper.make_node(
                "DynamicQuantizeMatMul", [left, *weights], [result], domain="com.microsoft"
            )

        if not self._scale_each_token:
            return [multiply(given, product)]
        size, peak, level, scaled = (
            f"{product}.{each}" for each in ("size", "peak", "level", "scaled")
        )
        return [
            helper.make_node("Abs", [given], [size]),
            helper.make_node("ReduceMax", [size], [peak], axes=[-1]),
            helper.make_node("Div", [given, peak], [level]),
            multiply(level, scaled),
            helper.make_node("Mul", [scaled, peak], [product]),
        ]

    def _look_up(self, node: Any) -> list[Any]:
        name, ids = node.input
        table, scales = self._quantised(
            name, "table", self._shapes[name], [self._shapes[name][0], 1]
        )
        return [
            helper.make_node("Gather", [table, ids], ["word.rows"]),
            helper.make_node("Gather", [scales, ids], ["word.scales"]),
            helper.make_node("Cast", ["word.rows"], ["word.floats"], to=TensorProto.FLOAT),
            helper.make_node("Mul", ["word.floats", "word.scales"], node.output),
        ]

    def _quantised(self, name: str, form: str, shape: list[int], scales: list[int]) -> list[str]:
        names = [f"{name}.int8", f"{name}.scales"]
        if any(step["tensor"] == _published(name) for step in self.recipe):  # shared weights
            return names
        at = self._place(names[0], TensorProto.INT8, shape)
        scales_at = self._place(names[1], TensorProto.FLOAT, scales)
        self.recipe.append(
            {"tensor": _published(name), "form": form, "at": at, "scales_at": scales_at}
        )
        return names

    def _place(self, name: str, kind: int, shape: list[int]) -> int:
        at = self._size
        length = int(np.prod(shape)) * helper.tensor_dtype_to_np_dtype(kind).itemsize
        self._size += length + -length % _ALIGNMENT
        tensor = self._graph.initializer.add(
            name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL
        )
        for key, value in {"location": WEIGHTS_FILE, "offset": at, "length": length}.items():
            tensor.external_data.add(key=key, value=str(value))
        return at


def _published(name: str) -> str:
    return name.removeprefix("model.")


def export(pin: PinnedModel, scratch: Path) -> None:
    module = _OneOutput(pin).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(pin.repository, revision=pin.revision)

    def inputs(*pair: str) -> tuple[Any, ...]:
        encoded = tokenizer(*pair, return_tensors="pt", return_token_type_ids=True)
        return tuple(encoded[name] for name in _INPUTS)

    torch.onnx.export(
        module,
        inputs("What is it?", "An example."),
        scratch / "model.onnx",
        input_names=_INPUTS,
        dynamic_axes={name: {1: "tokens"} for name in _INPUTS},
        export_params=False,
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(scratch / "model.onnx")
    shapes = {name: list(tensor.shape) for name, tensor in module.state_dict().items()}
    # In DeBERTa a few tokens have huge activations, which ruin a scale shared with the rest.
    rewriter = _Rewriter(model.graph, shapes, scale_each_token=pin.task == "entail")
    rewriter.rewrite()
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    graph, recipe = GRAPHS / f"{pin.name}.onnx", GRAPHS / f"{pin.name}.json"
    for file in (graph, scratch / "model.onnx"):
        file.write_bytes(model.SerializeToString())
    recipe.write_text("[\n" + ",\n".join(map(json.dumps, rewriter.recipe)) + "\n]\n", "utf-8")

    weights = hf_hub_download(pin.repository, pin.weights, revision=pin.revision)
    write_weights(Path(weights), recipe, scratch / WEIGHTS_FILE)
    trial = inputs("Who built the bridge?", "The bridge over the Avon was built by Brunel in 1864.")
    session = onnxruntime.InferenceSession(scratch / "model.onnx")
    given = dict(zip(_INPUTS, trial, strict=True))
    ours = session.run(None, {i.name: given[i.name].numpy() for i in session.get_inputs()})[0]
    theirs = _OneOutput(pin, as_published=True).eval()(*trial).detach().numpy()
    error = float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))
    print(f"{pin.name}: differs from PyTorch by {error:.1%}")
    if error > _LARGEST_ERROR:
        sys.exit("That is too much.")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or [name for name, pin in PINS.items() if pin.has_own_graph]:
        with tempfile.TemporaryDirectory() as folder:
            export(PINS[wanted], Path(folder))
