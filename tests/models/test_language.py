import os
import subprocess
import sys

import pytest

from recite.core.config import WriterConfig
from recite.core.errors import ModelError
from recite.models.language import LanguageModel
from recite.models.privacy import is_on_this_machine
from tests.support import free_port


def model(url, **settings):
    return LanguageModel(WriterConfig(url=url, **settings))


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.8.8", "localhost", "LOCALHOST", "[::1]"])
def test_loopback_is_this_machine(host):
    assert is_on_this_machine(f"http://{host}:11434")


@pytest.mark.parametrize(
    "host", ["192.0.2.7", "ollama.example", "localhost.example", "127.0.0.1@ollama.example"]
)
def test_nothing_else_is(host):
    assert not is_on_this_machine(f"http://{host}:11434")


def test_an_address_off_this_machine_is_never_contacted_unless_allowed(fake_ollama, monkeypatch):
    monkeypatch.setattr("recite.models.privacy.is_on_this_machine", lambda url: False)
    with pytest.raises(ModelError, match=r"not on this machine.*allow_remote"):
        model(fake_ollama.url).check()
    assert fake_ollama.requests == []
    model(fake_ollama.url, allow_remote=True).check()
    assert len(fake_ollama.requests) == 1


@pytest.mark.parametrize("name", ["big:cloud", "big:120b-cloud"])
def test_a_cloud_model_is_refused(fake_ollama, name):
    with pytest.raises(ModelError, match=r"cloud.*allow_remote"):
        model(fake_ollama.url, model=name).check()


def test_a_local_name_for_a_remote_model_is_refused_unless_allowed(fake_ollama):
    fake_ollama.shown = 200, {"model_info": {}, "remote_host": "https://models.example"}
    with pytest.raises(ModelError, match=r"runs at https://models\.example"):
        model(fake_ollama.url).check()
    model(fake_ollama.url, allow_remote=True).check()


def test_something_else_on_ollamas_port_is_reported(fake_ollama):
    fake_ollama.shown = 200, ["not", "ollama"]
    with pytest.raises(ModelError, match="does not answer as Ollama does"):
        model(fake_ollama.url).check()


def test_proxies_and_keys_in_the_environment_are_not_used(fake_ollama):
    nowhere = f"127.0.0.1:{free_port()}"
    environment = os.environ | {
        "HTTP_PROXY": f"http://{nowhere}",
        "ALL_PROXY": f"socks5://{nowhere}",
        "NO_PROXY": "",
        "OLLAMA_HOST": "http://[broken",
        "OLLAMA_API_KEY": "secret",
    }
    script = f"""
from recite.core.config import WriterConfig
from recite.models.language import LanguageModel
LanguageModel(WriterConfig(url={fake_ollama.url!r})).check()
"""
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    ((_, headers, _),) = fake_ollama.requests
    assert "Authorization" not in headers
