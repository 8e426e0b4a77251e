"""The tables that name a model server."""

from typing import Literal

from pydantic import Field

from recite.core.config.values import Address, AddressOrNone, Table, Variable, origin_of


class WriterConfig(Table):
    """The language model that writes questions, and its server."""

    provider: Literal["auto", "builtin", "ollama", "openai"] = "auto"
    """Who writes questions: "builtin", "ollama", "openai" for any OpenAI-compatible server, or
    "auto" for Ollama when it answers and has the model, and the built-in writer otherwise."""
    model: str = Field(default="qwen3:4b-instruct", min_length=1)
    """The model. Choose one that does not think aloud: thinking takes most of each call. If this
    is not set and the machine has little memory, set-up downloads a smaller one and sets it."""
    url: Address = "http://127.0.0.1:11434"
    """Where the server listens. An OpenAI-compatible one may be given with or without /v1."""
    allow_remote: bool = False
    """Allow an address or a model that is not on this machine. Passages of your notes are then
    sent there."""
    key_variable: Variable = "RECITE_API_KEY"
    """The environment variable that holds an OpenAI-compatible server's key. If it is not set, the
    key is looked for in the system keyring, where `recite key` puts it."""
    timeout_seconds: float = Field(default=120, gt=0, le=3600)
    """How long to wait for one reply, loading the model and waiting for a busy server included."""
    parallel_requests: int = Field(default=0, ge=0, le=32)
    """How many questions are written at once. 0 means four on an OpenAI-compatible server that is
    not on this machine, and otherwise one."""

    _table: str = "writer"

    @property
    def table(self) -> str:
        """Where in the file this server is set, for a remedy to name."""
        return self._table


class RoleConfig(Table):
    """The language model for another task, where it is not the writer's."""

    provider: Literal["writer", "ollama", "openai"] = "writer"
    """The kind of server: "ollama", "openai" for any OpenAI-compatible one, or "writer" for the
    same kind as the writer's."""
    model: str = ""
    """The model. Left empty, it is the writer's."""
    url: AddressOrNone = ""
    """Where the server listens. Left empty, it is the writer's."""
    allow_remote: bool = False
    """Allow an address or a model that is not on this machine. The writer's permission covers only
    the writer's server."""
    key_variable: Variable = ""
    """The environment variable that holds this server's key. The writer's key goes only to the
    writer's server."""

    def server(self, table: str, writer: WriterConfig) -> WriterConfig:
        """This table with its gaps filled from the writer's."""
        if self == RoleConfig():
            return writer
        is_openai = (writer.provider if self.provider == "writer" else self.provider) == "openai"
        usual = writer if is_openai else ollama_beside(writer)
        url = self.url or usual.url
        is_the_writers = origin_of(url) == origin_of(writer.url)
        is_inherited = self.provider == "writer" and not self.url and writer.provider == "auto"
        server = WriterConfig(
            provider=writer.provider if is_inherited else "openai" if is_openai else "ollama",
            model=self.model or usual.model,
            url=url,
            allow_remote=self.allow_remote or (is_the_writers and writer.allow_remote),
            key_variable=self.key_variable or (writer.key_variable if is_the_writers else ""),
            timeout_seconds=writer.timeout_seconds,
        )
        server._table = table
        return server


def ollama_beside(writer: WriterConfig) -> WriterConfig:
    """The writer's server if that is Ollama, and otherwise Ollama at its usual address."""
    if writer.provider == "openai":
        return WriterConfig(timeout_seconds=writer.timeout_seconds)
    return writer
