"""Another person's server on Ollama's port."""

import os
import socket
import sys
from types import SimpleNamespace

import pytest

from recite.clients.doctor.models import servers
from recite.core.config import Config, WriterConfig
from recite.models import port_owner
from recite.models.port_owner import other_person_at
from recite.server.roles import ModelRoles
from tests.support import configure

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's table of sockets")

SAM = 43210


def give(listener, uid):
    if os.geteuid():
        pytest.skip("only root can give a socket to another account")
    os.fchown(listener.fileno(), uid, -1)


@pytest.fixture
def sams_ollama(fake_ollama):
    give(fake_ollama.socket, SAM)
    return fake_ollama


@pytest.mark.parametrize(
    ("uid", "name", "person"),
    [
        (0, "root", None),
        (997, "ollama", None),
        (1002, "ollama", None),
        (33, "www-data", None),
        (61500, "llm", None),
        (65534, "nobody", None),
        (1001, "sam", "sam"),
        (1_234_567, "s1234567", "s1234567"),
    ],
)
def test_only_a_persons_account_counts(monkeypatch, uid, name, person):
    monkeypatch.setattr("pwd.getpwuid", lambda _: SimpleNamespace(pw_name=name))
    with socket.create_server(("127.0.0.1", 0)) as server:
        give(server, uid)
        port = server.getsockname()[1]
        for host in ("127.0.0.1", "localhost", "0.0.0.0"):
            assert other_person_at(f"http://{host}:{port}") == person
        assert other_person_at(f"http://127.0.0.2:{port}") is None
        monkeypatch.setattr(port_owner, "sys", SimpleNamespace(platform="darwin"))
        assert other_person_at(f"http://127.0.0.1:{port}") is None  # this process is the owner


@pytest.mark.skipif(sys.byteorder != "little", reason="the table is in the machine's byte order")
@pytest.mark.parametrize(
    ("sockets", "person"),
    [
        ({"00000000": SAM}, str(SAM)),
        ({"0" * 32: SAM}, str(SAM)),
        ({"0000000000000000FFFF00000100007F": SAM}, str(SAM)),
        ({"0" * 32: SAM, "0100007F": 0}, None),
        ({"00000000000000000000000001000000": SAM}, None),
    ],
)
def test_it_is_the_socket_that_would_answer_that_counts(monkeypatch, tmp_path, sockets, person):
    rows = [f"0: {address}:2CAA 0:0 0A 0:0 0:0 0 {uid} 0 1" for address, uid in sockets.items()]
    (tmp_path / "tcp").write_text("\n".join(["headings", *rows]))
    monkeypatch.setattr(port_owner, "_SOCKET_TABLES", [tmp_path / "tcp", tmp_path / "tcp6"])
    assert other_person_at("http://127.0.0.1:11434") == person


def test_auto_sends_it_nothing_in_any_role_and_says_why(sams_ollama, parts, home):
    writer = {"provider": "auto", "url": sams_ollama.url, "model": "fake"}
    configure(home, writer=writer, asking={"model": "small"})
    said = parts.server.status.full("")
    assert said.writer == "builtin"
    assert f"another person's account ({SAM})" in said.writer_advice
    assert parts.searching.roles.composer(parts.store.config()) is None
    check = next(servers(Config(writer=writer)))
    assert (check.state, "another person's account" in check.detail) == ("warning", True)
    assert sams_ollama.requests == []


def test_a_student_may_choose_it(sams_ollama):
    assert (
        ModelRoles()
        .choose(WriterConfig(provider="ollama", url=sams_ollama.url, model="fake"))
        .model
    )
