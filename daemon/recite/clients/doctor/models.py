"""The doctor's checks of the models and their servers. Nothing is downloaded or mended here.

They run in a child process because they must work without the daemon, and a broken runtime may
bring down whatever loads it.
"""

from collections.abc import Iterator

from recite.clients.doctor.check import Check
from recite.core import config
from recite.core.config import Config
from recite.core.errors import ConfigError
from recite.models import pins
from recite.models.choice import ModelChoice
from recite.models.runtime import RuntimeUnusableError, require_runtime
from recite.server.jobs.model_download import next_step
from recite.server.roles import ModelRoles
from recite.system.paths import Home


def local_models(settings: Config) -> Iterator[Check]:
    try:
        require_runtime()
    except RuntimeUnusableError as error:
        yield Check.of("models", error)
        return
    wanted = [pins.EMBEDDER, pins.ENTAILER, pins.RERANKER, pins.READER]
    if settings.search.embedder == "multilingual":
        wanted.append(pins.MULTILINGUAL_EMBEDDER)
    absent = [pin for pin in wanted if not pin.folder.exists()]
    damaged = [pin for pin in wanted if pin not in absent and not _loads(pin)]
    for pin in damaged:
        yield Check.failed(
            "models",
            f"{pin.purpose.capitalize()} in {pin.folder} does not load.",
            "Delete that folder. Then `recite stop` and `recite start` download it again.",
        )
    if absent:
        yield Check.warning(
            "models",
            f"Not downloaded yet: {', '.join(pin.purpose for pin in absent)}.",
            "Recite fetches them while it runs and is online. `recite sync` tries now.",
        )
    if not (absent or damaged):
        yield Check.ok("models", f"All {len(wanted)} are downloaded, and load.")


def servers(settings: Config) -> Iterator[Check]:
    roles = ModelRoles()
    yield _server(roles.recent(settings.writer), "writing")
    for role, choice in roles.own_servers(settings).items():
        yield _server(choice, role)
    if settings.embedding_server:
        yield _server(roles.recent(settings.embedding_server), "search")
    for each in roles.destinations(settings):
        yield Check.warning("privacy", each.notice, "To keep them here, turn allow_remote off.")


def _server(choice: ModelChoice, role: str) -> Check:
    config, problem = choice.config, choice.problem
    name = "server" if config.provider == "openai" else "ollama"
    if problem and choice.may_fall_back and config.table == "writer":
        cause = f"{problem.cause} The built-in writer is used instead."
        return Check.warning(name, cause, next_step(config, problem))
    if problem:
        return Check.of(name, problem)
    if choice.model:
        return Check.ok(name, f"{config.url} answers. The model for {role} is {config.model}.")
    return Check.ok(name, "Not asked to write: the built-in writer is chosen.")


def _loads(pin: pins.PinnedModel) -> bool:
    from recite.models.network import Network  # only once the runtime is known to work

    try:
        Network(pin)
    except Exception:  # the tokenizer and the runtime raise types of their own
        return False
    return True


def checks() -> list[Check]:
    try:
        settings = config.load(Home.locate().config_file)
    except ConfigError:
        unknown = "Not checked, since the configuration cannot be read.", "Mend that first."
        return [*local_models(Config()), Check.warning("ollama", *unknown)]
    return [*local_models(settings), *servers(settings)]
