"""The exact models that Recite downloads, and where it keeps them once they are prepared."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from huggingface_hub.constants import HF_ASSETS_CACHE

GRAPHS = Path(__file__).parent / "graphs"


@dataclass(frozen=True)
class PinnedModel:
    """A local model at a fixed revision: what it is for, and where it is downloaded from."""

    name: str
    purpose: str
    """As a student is told of it."""
    task: Literal["embed", "rerank", "read", "entail"]
    repository: str
    revision: str
    weights: str
    """A whole ONNX model, or safetensors for the graph of this name in `graphs/`."""
    longest: int
    """How many tokens it is given at most."""
    edition: int = 1
    """Raise it when the graph changes, so that the model is prepared again."""

    @property
    def identity(self) -> str:
        """Vectors are comparable only when this is the same."""
        return f"{self.name}-{self.revision[:12]}-{self.edition}"

    @property
    def has_own_graph(self) -> bool:
        return self.weights.endswith(".safetensors")

    @property
    def folder(self) -> Path:
        return Path(HF_ASSETS_CACHE) / "recite" / self.identity


EMBEDDER = PinnedModel(
    name="embedder",
    purpose="the search model",
    task="embed",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model_quantized.onnx",
    longest=256,
)
MULTILINGUAL_EMBEDDER = PinnedModel(
    name="multilingual",
    purpose="the multilingual search model",
    task="embed",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    weights="model.safetensors",
    longest=256,
)
RERANKER = PinnedModel(
    name="reranker",
    purpose="the ranking model",
    task="rerank",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    weights="model.safetensors",
    longest=384,
)
READER = PinnedModel(
    name="reader",
    purpose="the reading model",
    task="read",
    repository="deepset/tinyroberta-squad2",
    revision="12b287c9df677e28b07f0a023850dba68c997dbf",
    weights="model.safetensors",
    longest=384,
)
ENTAILER = PinnedModel(
    name="entailer",
    purpose="the grading model",
    task="entail",
    repository="MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    revision="b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    weights="model.safetensors",
    longest=256,
)
MULTILINGUAL_ENTAILER = PinnedModel(
    name="multilingual-entailer",
    purpose="the checking model for other languages",
    task="entail",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    weights="model.safetensors",
    longest=256,
)
PINS = {
    pin.name: pin
    for pin in (EMBEDDER, MULTILINGUAL_EMBEDDER, RERANKER, READER, ENTAILER, MULTILINGUAL_ENTAILER)
}
