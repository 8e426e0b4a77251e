"""A stand-in for an OpenAI-compatible server, with the faults and quirks of the real ones."""

import json
from contextlib import closing
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

import keyring
import keyring.backend
import pytest

from tests.fake_ollama import cooperate
from tests.fake_server import FakeServer

CHAT = "/v1/chat/completions"


@dataclass
class Raw:
    """Sent as it is. A status of None drops the connection."""

    status: int | None
    body: object = ""
    headers: dict = field(default_factory=dict)


def refusal(status, message, **headers):
    return Raw(status, {"error": {"message": message}}, headers)


def completion(text, finish_reason="stop", usage=True):
    """The events of a streamed reply."""
    events = [
        {"choices": [{"delta": {"content": text[i : i + 7]}}]} for i in range(0, len(text), 7)
    ]
    events.append({"choices": [{"delta": {}, "finish_reason": finish_reason}]})
    if usage:
        events.append({"choices": [], "usage": {"prompt_tokens": 120, "completion_tokens": 9}})
    lines = "".join(f"data: {json.dumps(each, ensure_ascii=False)}\r\n\r\n" for each in events)
    return Raw(200, f": waiting\n\n{lines}data: [DONE]\n\n")


def write_well(request):
    return cooperate(request | {"format": request["response_format"]["json_schema"]["schema"]})


class FakeOpenAI(FakeServer):
    def __init__(self):
        super().__init__(_Handler)
        self.pages = {"/v1/models": Raw(200, {"data": [{"id": "fake"}]})}
        self.reply = write_well

    def says(self, *replies):
        """Each in turn, and the last from then on."""
        left = list(replies)
        self.reply = lambda _: left.pop(0) if len(left) > 1 else left[0]

    @property
    def chats(self):
        return [body for path, _, body in self.requests if path == CHAT]

    @property
    def keys(self):
        return {headers["Authorization"] for _, headers, _ in self.requests}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(None)

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _answer(self, request):
        server = self.server
        server.requests.append((self.path, self.headers, request))
        reply = (
            server.reply(request) if self.path == CHAT else server.pages.get(self.path, Raw(404))
        )
        reply = completion(reply) if isinstance(reply, str) else reply
        if reply.status:
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            body = reply.body if isinstance(reply.body, str) else json.dumps(reply.body, indent=1)
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = 1

    def __init__(self):
        super().__init__()
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password

    def delete_password(self, service, username):
        del self.kept[service, username]


@pytest.fixture
def fake_keyring(monkeypatch):
    """No test may see the real keyring, or a real key."""
    monkeypatch.delenv("RECITE_API_KEY", raising=False)
    monkeypatch.setattr("keyring.core._keyring_backend", backend := MemoryKeyring())
    return backend


@pytest.fixture
def fake_openai(fake_keyring, monkeypatch):
    monkeypatch.setattr("recite.models.openai.faults._FIRST_PAUSE_SECONDS", 0.02)
    with closing(FakeOpenAI()) as server:
        yield server
