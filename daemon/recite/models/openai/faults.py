"""What a server's refusal means: whether to wait, and what to tell the student."""

import json
import math
import random
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from recite.core.config import WriterConfig

UNREACHABLE = 0
"""In place of a status, where the connection failed."""

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 15.0
_RETRIES_WHEN_BROKEN = 3
_BUSY = {408, 429, 502, 503, 504, 529}
_BROKEN = {UNREACHABLE, HTTPStatus.INTERNAL_SERVER_ERROR}
_LONGEST_COMPLAINT = 200
_TELLING_PART_OF_A_KEY = 6


@dataclass(eq=False)
class RefusalError(Exception):
    """A request that the server did not answer with success."""

    status: int
    complaint: str = ""
    """In the server's words, with the key taken out."""
    retry_after: float = 0.0

    @property
    def rejects_the_request(self) -> bool:
        return self.status in {HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY}

    @property
    def is_out_of_credit(self) -> bool:
        """OpenAI says so with a 429, which no wait will mend."""
        return self.status == HTTPStatus.PAYMENT_REQUIRED or "insufficient_quota" in self.complaint

    def pause(self, retries: int) -> float | None:
        """How long to wait after so many retries, or None if waiting is of no use."""
        is_busy = self.status in _BUSY and not self.is_out_of_credit
        if not (is_busy or (self.status in _BROKEN and retries < _RETRIES_WHEN_BROKEN)):
            return None
        backed_off = min(_FIRST_PAUSE_SECONDS * 2.0**retries, _LONGEST_PAUSE_SECONDS)
        # Spread out, or parallel requests would all come back at the same moment.
        return max(self.retry_after, backed_off * random.uniform(1, 1.25))

    def in_words(self, config: WriterConfig) -> tuple[str, str]:
        """What the server does, to follow its address in a sentence, and the remedy."""
        table = config.table
        said = textwrap.shorten(self.complaint, _LONGEST_COMPLAINT, placeholder="…")
        detail = f"({self.status}): {said}" if said else f"({self.status})"
        if self.status == UNREACHABLE:
            return (
                f"cannot be reached, or broke off: {said}",
                f"Start it, or check the connection and {table}.url.",
            )
        if HTTPStatus.MULTIPLE_CHOICES <= self.status < HTTPStatus.BAD_REQUEST:
            return (
                "redirects to another address, where Recite will not follow with your notes",
                f"Set {table}.url to the address at which it really answers.",
            )
        if self.is_out_of_credit:
            return "says that your credit is used up", "Top it up, or choose another server."
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            when = f"in {math.ceil(self.retry_after)} seconds" if self.retry_after else "later"
            return (
                "is limiting your requests",
                f"Try again {when}, or lower writer.parallel_requests.",
            )
        if self.status in _BUSY:
            return (
                f"is busy, or still waking {detail}",
                "Try again in a few minutes, or raise writer.timeout_seconds.",
            )
        if self.status == HTTPStatus.NOT_FOUND:
            return (
                f"does not have the model {config.model}, or has no chat at that address {detail}",
                f"Check {table}.model and {table}.url.",
            )
        return f"reported an error {detail}", f"Check {table}.model, and look at the server's log."


def complaint_in(body: str, key: str) -> str:
    """The message of an error's body, which servers nest in several ways."""
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"error": {"message": str(message), "code": str(code)}}:
                body = f"{message} ({code})"
            case {"error": {"message": str(message)} | str(message)} | {"message": str(message)}:
                body = message
    return without_key(body, key)


def without_key(text: str, key: str) -> str:
    """Any word with a part of the key goes, since a server may echo it shortened or escaped."""
    if not key:
        return text
    size = min(len(key), _TELLING_PART_OF_A_KEY)
    parts = {key[start : start + size] for start in range(len(key) - size + 1)}
    return re.sub(
        r"\S+", lambda word: "[key]" if any(part in word[0] for part in parts) else word[0], text
    )


def seconds_asked_for(retry_after: str) -> float:
    """The header gives either seconds or a date."""
    if re.fullmatch(r"\d{1,9}(\.\d+)?", retry_after):
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0.0
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return max(0.0, (moment - datetime.now(UTC)).total_seconds())
