"""Whether using a model takes notes off this machine, and whether the student has allowed it."""

import ipaddress
from urllib.parse import urlsplit

from recite.core.config import WriterConfig
from recite.core.errors import ModelError


def is_on_this_machine(url: str) -> bool:
    """No name but `localhost` is trusted, since what a name resolves to can change."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def destination(config: WriterConfig, alias_of: str | None = None) -> str | None:
    """Where notes would go, unless they stay here.

    `alias_of` is the host at which Ollama says that a model with a local name really runs.
    """
    if not is_on_this_machine(config.url):
        return config.url
    is_in_the_cloud = config.model.lower().endswith((":cloud", "-cloud"))
    return alias_of or ("Ollama's cloud" if is_in_the_cloud else None)


def permitted_destination(config: WriterConfig, alias_of: str | None = None) -> str | None:
    """As `destination`, but raises if notes would leave without the student's permission."""
    place = destination(config, alias_of)
    if not place or config.allow_remote:
        return place
    cause = f"The model {config.model} runs at {place}."
    if place == config.url:
        cause = f"{place} is not on this machine."
    raise ModelError(
        f"{cause} Your notes would be sent there.",
        f"Choose a local one, or set {config.table}.allow_remote = true if that is what you want.",
    )
