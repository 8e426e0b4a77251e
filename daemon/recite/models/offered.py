"""Which language model to offer: the student's own, or the best one that fits the machine."""

from dataclasses import dataclass

from recite.core.config import WriterConfig
from recite.models.privacy import is_on_this_machine

_GIB = 2**30


@dataclass(frozen=True)
class LibraryModel:
    """A model in Ollama's library that follows instructions, and does not think aloud unasked."""

    name: str
    download_bytes: int
    least_memory: int
    """In bytes, for the whole machine: the loaded model, Recite's own models and the system."""


# The best first. An "8 GB" or "6 GB" laptop reports less, since its graphics take a share.
OFFERED = (
    LibraryModel(WriterConfig().model, 2_500_000_000, int(6.5 * _GIB)),
    LibraryModel("granite3.3:2b", 1_500_000_000, int(4.5 * _GIB)),
)


def model_to_offer(config: WriterConfig, memory: int) -> str | None:
    """None if the choice is Recite's, and the machine has too little memory for any."""
    if "model" in config.model_fields_set or not is_on_this_machine(config.url):
        return config.model
    return next((each.name for each in OFFERED if each.least_memory <= memory), None)


def download_size(model: str) -> int | None:
    """In bytes, if it is one of those offered."""
    return next((each.download_bytes for each in OFFERED if each.name == model), None)


def too_little_memory(memory: int) -> str:
    return (
        f"This computer has {memory / _GIB:.1f} GB of memory, too little to run a language model "
        f"beside Recite: the smallest on offer needs {OFFERED[-1].least_memory / _GIB:g} GB. To "
        "try a smaller one, or one on another computer, name it in Settings as writer.model."
    )
