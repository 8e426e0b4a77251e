"""The exact models that Recite downloads."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EmbedderPin:
    repository: str
    revision: str
    weights: str
    tokenizer: str
    dimensions: int
    longest: int
    """How many tokens the model was trained to read."""

    @property
    def identity(self) -> str:
        """Vectors are comparable only when this is the same."""
        return f"{self.repository}@{self.revision}/{self.weights}"


EMBEDDER = EmbedderPin(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model_quantized.onnx",
    tokenizer="tokenizer.json",
    dimensions=384,
    longest=256,
)
