"""A key goes to its own server, and nowhere else."""

import json
import threading
import traceback
from contextlib import closing

import pytest
from keyring.errors import KeyringLocked
from typer.testing import CliRunner

from recite.clients.cli.commands import app
from recite.core import config
from recite.core.config import Config, RoleConfig, WriterConfig, keys
from recite.core.errors import ConfigError, ModelError
from recite.core.schemas.usage import Purpose
from recite.models.language import LanguageModel, schema_of
from tests.fake_openai import FakeOpenAI, Raw, refusal
from tests.support import write

KEY = "sk-test/4f9Qx7LmZ2pW8vTn"


@pytest.fixture
def writer(fake_openai):
    fake_openai.says("{}")
    return WriterConfig(provider="openai", url=fake_openai.url, model="fake")


def ask(model):
    return model.ask(
        [{"role": "user", "content": "Hi"}], schema_of(), Purpose.ASKING, lambda: False
    )


def test_the_writers_key_reaches_only_the_writers_server(writer, fake_openai, monkeypatch):
    monkeypatch.setenv("RECITE_API_KEY", f"{KEY}\n")
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another")
    with closing(FakeOpenAI()) as other:
        other.says("{}")
        roles = {"asking": RoleConfig(url=other.url), "second_opinion": RoleConfig(model="big")}
        settings = Config(writer=writer, **roles)
        ask(LanguageModel(settings.asking_server))
        ask(LanguageModel(settings.second_opinion_server))
    assert (fake_openai.keys, other.keys) == ({f"Bearer {KEY}"}, {None})


def test_a_stored_key_is_used_at_once_and_only_for_its_address(writer, fake_openai):
    model = LanguageModel(writer)
    fake_openai.says(refusal(401, "No key."), "{}")
    with pytest.raises(ModelError, match=r"wants a key.*recite key.*RECITE_API_KEY"):
        ask(model)
    stored = CliRunner().invoke(app, ["key", f"{writer.url}/v1"], input=f"{KEY}\n")
    assert stored.exit_code == 0
    assert KEY not in stored.output
    ask(model)
    assert fake_openai.keys == {None, f"Bearer {KEY}"}
    assert keys.ApiKey(WriterConfig(url="https://models.example")).get() == ""

    removed = CliRunner().invoke(app, ["key", writer.url, "--remove", "--json"])
    assert json.loads(removed.output)["key"] == "removed"
    assert keys.ApiKey(writer).get() == ""


def test_a_key_given_as_an_argument_is_refused_and_not_repeated(fake_keyring):
    result = CliRunner().invoke(app, ["key", KEY])
    assert (result.exit_code, fake_keyring.kept) == (2, {})
    assert KEY not in result.output


@pytest.mark.parametrize(
    "reply",
    [
        refusal(401, f"Incorrect API key provided: {KEY}"),
        refusal(400, f"Bad key {KEY[:4]}****{KEY[-8:]}."),
        refusal(500, "x " * 92 + KEY),
        Raw(400, json.dumps({"detail": [{"input": KEY}]}).replace("/", "\\/")),
        Raw(200, f"data: {json.dumps({'error': f'Bearer {KEY}'})}\n\n"),
        f"Your key is {KEY}",
    ],
)
def test_a_key_that_the_server_echoes_goes_no_further(writer, fake_openai, monkeypatch, reply):
    monkeypatch.setenv("RECITE_API_KEY", KEY)
    fake_openai.says(reply)
    with pytest.raises(ModelError) as caught:
        ask(LanguageModel(writer))
    told = "".join(traceback.format_exception(caught.value)) + str(vars(caught.value))
    assert KEY[:10] not in told
    assert KEY[-8:] not in told


def test_a_key_that_cannot_be_sent_is_not_quoted(writer, fake_openai, monkeypatch):
    monkeypatch.setenv("RECITE_API_KEY", f"{KEY}\nmore")
    with pytest.raises(ModelError, match="line break") as caught:
        ask(LanguageModel(writer))
    assert KEY not in str(caught.value)


@pytest.mark.parametrize("hangs", [False, True])
def test_a_broken_keyring_matters_only_if_a_key_is_wanted(
    writer, fake_openai, fake_keyring, monkeypatch, hangs
):
    is_over = threading.Event()

    def fail(*_):
        is_over.wait(60 * hangs)
        raise KeyringLocked

    fake_keyring.get_password = fail
    monkeypatch.setattr(keys, "_LOOKUP_SECONDS", 0.05)
    monkeypatch.setattr(keys, "_TYPING_A_PASSWORD_SECONDS", 0.05)
    fake_openai.says("{}", refusal(401, "No key."))
    model = LanguageModel(writer)
    assert ask(model).data == {}
    with pytest.raises(ModelError, match="wants a key, and the system keyring is missing, locked"):
        ask(model)
    with pytest.raises(ConfigError, match="Unlock it"):
        keys.remove_key(writer.url)
    is_over.set()


@pytest.mark.parametrize(
    "line",
    [
        f'api_key = "{KEY}"',
        f'key_variable = "{KEY}"',
        f'url = "https://me:{KEY}@models.example"',
        f'url = "https://models.example/v1?key={KEY}"',
    ],
)
def test_a_key_put_in_the_configuration_is_refused_and_not_repeated(tmp_path, line):
    with pytest.raises(ConfigError, match="key") as caught:
        config.load(write(tmp_path / "config.toml", f"[writer]\n{line}"))
    assert KEY[:10] not in str(caught.value)
