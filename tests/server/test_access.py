import json
import os
import stat
from contextlib import closing
from http.client import HTTPConnection

import httpx
import psutil
import pytest
from PIL import Image

from recite.core.errors import RequestError
from recite.server.access import Access
from recite.server.web import Page
from recite.system.process_lock import ProcessLock
from tests.fake_ollama import FakeOllama
from tests.server.routing import every_route, routes_taking
from tests.server.web.browsing import sign_in
from tests.support import Recite, write

SECRET = "Dear diary, I owe the bank 4711 pounds."

READERS = {
    ("GET", "/api/source/note"): lambda place: {"params": place},
    ("GET", "/api/source/figure"): lambda place: {"params": place},
    ("POST", "/api/source/text"): lambda place: {"json": place},
    ("POST", "/api/source/open"): lambda place: {"json": place},
    ("POST", "/api/source/page"): lambda place: {"json": place | {"page": 1}},
    ("POST", "/api/source"): lambda place: {
        "json": {
            "citation": place
            | {"quote": "Dear diary", "heading": None, "page": None}
            | {"line_start": 1, "line_end": 1}
        }
    },
}
AT_ANY_PATH = {
    ("POST", "/api/anki"),
    ("POST", "/api/courses/export"),
    ("POST", "/api/courses/import"),
}
# These compare a path with those of the notes, or choose a notes folder. None returns a file.
NAMERS = {
    ("GET", "/api/bank"),
    ("POST", "/api/questions"),
    ("POST", "/api/scope/map"),
    ("POST", "/api/scope/search-only"),
    ("GET", "/api/folders/contents"),
    ("GET", "/api/folders/survey"),
    ("POST", "/api/folders"),
    ("POST", "/api/folders/forget"),
}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A notes folder, and files beside it and within it that are none of Recite's business."""
    desk = tmp_path_factory.mktemp("desk").resolve()
    for folder in (desk, desk / "Notes", desk / "Notes-old", desk / "Notes" / ".hidden"):
        write(folder / "diary.md", SECRET)
        Image.new("RGB", (8, 8)).save(folder / "photo.png")
    Image.new("RGB", (8, 8)).save(desk / "scan.pdf")
    write(desk / "Notes" / ".reciteignore", "ignored.md\nphoto.png")
    write(desk / "Notes" / "ignored.md", SECRET)
    return desk


@pytest.fixture(scope="module")
def daemon(desk, models):
    recite = Recite(desk / "home")
    with closing(FakeOllama()) as ollama:  # or a request that got through could reach a real one
        recite.configure(writer={"url": ollama.url})
        recite.started = recite.json("start", desk / "Notes", "--no-tray")
        yield recite
        recite.run("stop")


@pytest.fixture
def stranger(daemon):
    with httpx.Client(
        base_url=daemon.started["url"], trust_env=False, verify=False, timeout=120
    ) as client:
        yield client


@pytest.fixture
def token(daemon):
    return {"Authorization": f"Bearer {daemon.client.token}"}


@pytest.fixture
def window(daemon, stranger):
    sign_in(stranger, daemon.client.link("home"))
    return stranger


def not_refused(client, routes, status, **request):
    """The routes that answer with anything but this status and a reason."""
    replies = {route: client.request(*route, **request) for route in routes}
    assert len(replies) > 2
    return {
        route: reply.text[:100]
        for route, reply in replies.items()
        if reply.status_code != status or len(reply.text) > 150 or "set-cookie" in reply.headers
    }


def test_the_table_of_routes_has_the_api_the_pages_and_the_assets():
    assert {
        ("POST", "/api/stop"),
        ("POST", "/api/questions/1/answer"),
        ("GET", "/quiz"),
        ("GET", "/open/1"),
        ("GET", "/static/page.js"),
    } < set(every_route())


def test_the_daemon_listens_on_loopback_alone(daemon):
    connections = psutil.Process(daemon.started["pid"]).net_connections()
    assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_token_and_the_windows_key(daemon):
    for file in (ProcessLock(daemon.home, "daemon").announcement_file, daemon.home.window_key):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_without_a_credential_there_are_only_the_empty_pages_and_their_assets(daemon, stranger):
    public = {("GET", each) for each in ("/static/page.js", "/proof/1", *(p.path for p in Page))}
    key = json.loads(daemon.home.window_key.read_bytes())["key"]
    guesses = ["guess", key, *stranger.get("/proof/1").json().values()]
    for headers in ({}, *({"Authorization": f"Bearer {each}"} for each in guesses)):
        assert not_refused(stranger, {*every_route()} - public, 401, headers=headers) == {}
    for route in public:
        text = stranger.request(*route).raise_for_status().text
        assert [each for each in (key, "diary.md", "4711") if each in text] == []


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "site.example"},
        {"Origin": "http://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_gets_nothing_even_with_the_token(stranger, token, foreign):
    assert stranger.get("/api/status", headers=token).status_code == 200
    assert not_refused(stranger, every_route(), 403, headers=token | foreign) == {}


def test_a_window_cannot_name_a_file_to_write_or_command_the_daemon(window):
    commands = {("POST", f"/api/{each}") for each in ("stop", "retire", "links", "tray/poll")}
    assert not_refused(window, AT_ANY_PATH | commands, 403, json={}) == {}


def test_a_link_signs_one_browser_in_once(daemon, stranger):
    link = daemon.run("open", "quiz", "--link").stdout.strip()
    assert daemon.client.token not in link
    page = stranger.get(link).raise_for_status()
    assert ('data-page="quiz"' in page.text, page.headers["Cache-Control"]) == (True, "no-store")
    assert "set-cookie" not in page.headers
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert stranger.get("/api/status").headers["Cache-Control"] == "no-store"
    assert stranger.get(link).status_code == 401


def test_a_link_expires():
    seconds = [0.0]
    access = Access(1, lambda: seconds[0])
    ticket = access.link("/").rpartition("/")[2]
    seconds[0] += 3600
    assert access.redeem(ticket) is None


def test_every_route_that_takes_a_path_is_accounted_for():
    assert routes_taking("path", "file", "folder") == {*READERS, *AT_ANY_PATH, *NAMERS}


def test_no_route_reads_outside_the_notes(daemon, desk, window):
    def read(route, path, folder="Notes"):
        return window.request(*route, **READERS[route]({"folder": folder, "path": path}))

    daemon.client.post("sync")
    for route in [
        ("GET", "/api/source/note"),
        ("POST", "/api/source/text"),
        ("POST", "/api/source"),
    ]:
        assert "4711" in read(route, "diary.md").text
    assert read(("GET", "/api/source/figure"), "photo.png").is_success

    outside = [
        (f"{way}{name}", folder)
        for name in ("diary.md", "photo.png", "scan.pdf")
        for way, folder in [
            ("../", "Notes"),
            ("..\\", "Notes"),
            (".hidden/../../", "Notes"),
            ("../Notes-old/", "Notes"),
            (f"{desk}/", "Notes"),
            ("", ".."),
            ("", str(desk)),
        ]
    ]
    unread = [("ignored.md", "Notes"), (".hidden/diary.md", "Notes"), ("diary.md\0.png", "Notes")]
    replies = {(route, *at): read(route, *at) for route in READERS for at in outside + unread}
    assert [asked for asked, reply in replies.items() if reply.status_code != 400] == []


def test_the_assets_lead_nowhere_else(window):
    assert window.get("/static/page.js").is_success
    for way in ("%2e%2e/", "..%2f", "..%5c"):
        assert window.get(f"/static/{way}__init__.py").status_code == 404


@pytest.mark.parametrize(
    "framing", [("Content-Length", "1000001"), ("Transfer-Encoding", "chunked")]
)
def test_no_route_waits_for_a_body_that_may_be_oversize(daemon, token, framing):
    port = daemon.client.port
    for route in every_route():
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request(*route, headers=dict([*token.items(), framing]))
            assert connection.getresponse().status == 413, route


def test_whoever_sends_too_much_is_told_so(daemon, stranger, token):
    with pytest.raises(RequestError, match="too large"):
        daemon.client.post("search", {"text": "cell " * 4_000_000})
    chunks = (b" " * 100_000 for _ in range(20))
    assert "too large" in stranger.post("/api/search", content=chunks, headers=token).text


def test_a_malformed_request_is_told_what_is_wrong(stranger, token):
    reply = stranger.post("/api/search", json={"text": "cell", "limit": 0}, headers=token)
    assert (reply.status_code, "limit" in reply.json()["cause"]) == (422, True)
