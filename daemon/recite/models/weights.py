"""Turning a publisher's safetensors into the weights file that a shipped graph points into.

`tools/export_graphs.py` writes each graph with a recipe: which tensor goes at which offset, and
in which form. Tensors are converted a slab at a time, so this takes seconds and little memory.
"""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from safetensors import safe_open

WEIGHTS_FILE = "weights.bin"

# Seven bits: on processors without VNNI, products of full 8-bit weights overflow.
_LARGEST = {"matrix": 63, "table": 127}
_SLAB_ROWS = 4096


def write_weights(safetensors: Path, recipe: Path, destination: Path) -> None:
    steps = json.loads(recipe.read_text(encoding="utf-8"))
    with safe_open(safetensors, "numpy") as tensors, destination.open("wb") as file:
        for step in steps:
            tensor = tensors.get_slice(step["tensor"])
            file.seek(step["at"])
            if step["form"] == "float":
                file.write(np.asarray(tensor[:], np.float32).tobytes())
            else:
                _write_quantised(tensor, step, file)


def _write_quantised(tensor: Any, step: dict[str, Any], file: BinaryIO) -> None:
    """A scale for each row. A table is looked up by row; a matrix is stored transposed."""
    is_matrix, rows = step["form"] == "matrix", tensor.get_shape()[0]
    slab, scales = rows if is_matrix else _SLAB_ROWS, []
    for start in range(0, rows, slab):
        values = np.asarray(tensor[start : min(start + slab, rows)], np.float32)
        scale = np.maximum(np.abs(values).max(axis=1), 1e-12) / _LARGEST[step["form"]]
        whole = np.rint(values / scale[:, None]).astype(np.int8)
        file.write((whole.T if is_matrix else whole).tobytes())
        scales.append(scale.astype(np.float32))
    file.seek(step["scales_at"])
    file.write(np.concatenate(scales).tobytes())
