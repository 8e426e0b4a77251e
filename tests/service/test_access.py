import os
import stat

import httpx
import psutil
import pytest

from recite.service.access import Access
from recite.service.presence import Presence
from tests.support import Recite


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    recite = Recite(tmp_path_factory.mktemp("home"))
    recite.started = recite.json("start", "--sample", "--no-tray")
    yield recite
    recite.run("stop")


@pytest.fixture
def stranger(daemon):
    with httpx.Client(base_url=daemon.started["url"], trust_env=False) as client:
        yield client


@pytest.fixture
def token(daemon):
    return {"Authorization": f"Bearer {daemon.client.token}"}


def test_the_daemon_listens_on_loopback_alone(daemon):
    connections = psutil.Process(daemon.started["pid"]).net_connections()
    assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_token(daemon):
    assert stat.S_IMODE(Presence(daemon.home, "daemon").card_file.stat().st_mode) == 0o600


@pytest.mark.parametrize("path", ["/", "/quiz", "/static/page.js", "/api/status", "/open/guess"])
@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer guess"}])
def test_without_the_token_there_is_nothing(stranger, path, headers):
    assert stranger.get(path, headers=headers).status_code == 401


@pytest.mark.parametrize(
    "foreign",
    [{"Host": "site.example"}, {"Origin": "http://site.example"}, {"Origin": "http://127.0.0.1:1"}],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(stranger, token, foreign):
    assert stranger.get("/api/status", headers=token).status_code == 200
    assert stranger.get("/api/status", headers=token | foreign).status_code == 403


def test_a_link_signs_one_browser_in_once(daemon, stranger):
    link = daemon.run("open", "quiz", "--link").stdout.strip()
    assert daemon.client.token not in link
    page = stranger.get(link, follow_redirects=True)
    assert (page.url.path, page.status_code) == ("/quiz", 200)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert stranger.get("/api/status").headers["Cache-Control"] == "no-store"
    assert stranger.get("/api/status").status_code == 200
    assert stranger.get("/api/status", headers={"Sec-Fetch-Site": "same-site"}).status_code == 401
    assert stranger.get(link).status_code == 401


def test_a_link_expires():
    seconds = [0.0]
    access = Access(1, lambda: seconds[0])
    ticket = access.link("/").rpartition("/")[2]
    seconds[0] += 3600
    assert access.sign_in(ticket).status_code == 401


def test_an_oversize_request_is_refused(stranger, token):
    assert stranger.post("/api/search", content=b" " * 1_000_001, headers=token).status_code == 413


def test_a_malformed_request_is_told_what_is_wrong(stranger, token):
    reply = stranger.post("/api/search", json={"text": "cell", "limit": 0}, headers=token)
    assert (reply.status_code, "limit" in reply.json()["cause"]) == (422, True)
