"""The model servers in use, role by role: which take notes off this machine, and which fail."""

from collections import defaultdict
from dataclasses import dataclass

from recite.core.config import Config
from recite.models.choice import ModelChoice
from recite.server.writers import Writers


@dataclass(frozen=True)
class Destination:
    server: str
    roles: list[str]
    notice: str


def destinations(config: Config, writers: Writers) -> list[Destination]:
    servers = {
        "writing": config.writer,
        "asking": config.asking_server,
        "second opinions": config.second_opinion_server,
        "search": config.embedding_server,
    }
    roles: dict[str, list[str]] = defaultdict(list)
    for role, server in servers.items():
        if server and (place := writers.recent(server).destination):
            roles[place].append(role)
    return [
        Destination(
            place,
            each,
            f"Your notes leave this machine: they are sent to {place} for {_and(each)}.",
        )
        for place, each in roles.items()
    ]


def own_servers(config: Config, writers: Writers) -> dict[str, ModelChoice]:
    """For each role that has a server of its own, and so is not spoken for by the writer's."""
    servers = {"asking": config.asking_server, "second opinions": config.second_opinion_server}
    return {
        role: writers.recent(server)
        for role, server in servers.items()
        if server and server != config.writer
    }


def role_problems(config: Config, writers: Writers) -> list[str]:
    return [
        f"The model for {role} cannot be used. {choice.problem}"
        for role, choice in own_servers(config, writers).items()
        if choice.problem
    ]


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
