"""Which language model a role has, or why it has none."""

from dataclasses import dataclass

from recite.core.config import WriterConfig
from recite.core.errors import ModelError
from recite.core.question import BUILTIN
from recite.models.language import LanguageModel


@dataclass(frozen=True)
class ModelChoice:
    """The model that a configuration names, if its server answers."""

    config: WriterConfig
    model: LanguageModel | None = None
    problem: ModelError | None = None
    """Why the model cannot be used."""
    identity: str = ""
    """Changes when the model does, even under the same name."""
    destination: str | None = None
    """Where notes go, now or as soon as the server answers, unless they stay on this machine."""

    @property
    def name(self) -> str:
        kind = "openai" if self.config.provider == "openai" else "ollama"
        return f"{kind}/{self.config.model}" if self.model else BUILTIN

    @property
    def may_fall_back(self) -> bool:
        return self.config.provider in {"auto", BUILTIN}
