"""The whole loop with a real Ollama server and a real, if tiny, model."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import ollama
import platformdirs
import pytest
from huggingface_hub import snapshot_download

from recite.core.config import WriterConfig
from recite.core.errors import ModelError
from recite.grading.opinion import passes_calibration
from recite.models.language import LanguageModel
from tests.support import assert_cites_the_file, configure, free_port, need, wait_for, write

MODEL = "smollm2-360m"
WEIGHTS = "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MODELFILE = '''\
FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''
ROCKS = """\
# Rocks

Lava that cools quickly turns into obsidian, since no crystals have time to grow.

Glaciers leave ridges of debris behind them when the ice melts.

The molten rock beneath the crust is called magma.

Sandstone forms when grains of sand are cemented together.
"""


@pytest.fixture(scope="module")
def ollama_url(tmp_path_factory):
    """A server of our own. The imported model is kept in the user's cache for the next run."""
    need("ollama")
    url, scratch = f"http://127.0.0.1:{free_port()}", tmp_path_factory.mktemp("ollama")
    store = platformdirs.user_cache_path("recite-tests") / "ollama"
    env = os.environ | {"OLLAMA_HOST": url, "OLLAMA_MODELS": str(store), "OLLAMA_NO_CLOUD": "1"}

    def cli(*arguments):
        command = ["ollama", *arguments]
        return subprocess.run(command, env=env, cwd=scratch, capture_output=True, check=False)

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(url, trust_env=False).is_success

    with subprocess.Popen(
        ["ollama", "serve"], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            wait_for(is_up)
            if cli("show", MODEL).returncode:
                files = snapshot_download(
                    WEIGHTS[0], revision=WEIGHTS[1], allow_patterns=["*.json", "*.safetensors"]
                )
                for file in Path(files).glob("*.*"):
                    shutil.copyfile(file, scratch / file.name)  # Ollama refuses links
                write(scratch / "Modelfile", MODELFILE)
                created = cli("create", MODEL)
                assert created.returncode == 0, created.stderr.decode()[-500:]
            yield url
        finally:
            server.terminate()
            shutil.rmtree(scratch)


def test_a_real_model_writes_a_question_that_is_cited_graded_and_audited(
    recite, ollama_url, tmp_path
):
    notes = write(tmp_path.resolve() / "Rocks" / "rocks.md", ROCKS).parent
    recite.configure(
        writer={"provider": "auto", "url": ollama_url, "model": MODEL, "timeout_seconds": 300},
        grading={"second_opinion": False},
        preparation={"low_bank": 0},
    )
    assert recite.json("start", notes, "--no-tray")["writer"] == f"ollama/{MODEL}"
    assert recite.json("generate", "--count", 3)["accepted"] >= 1
    # Left to itself, Ollama would keep the model for five minutes.
    wait_for(lambda: not httpx.get(f"{ollama_url}/api/ps", trust_env=False).json()["models"], 30)

    written = next(each for each in recite.json("questions") if each["source"] == MODEL)
    assert written["state"] == "active"
    assert_cites_the_file(written["citation"], notes)
    assert recite.json("answer", written["id"], written["answer"])["verdict"] == "correct"
    assert recite.json("audit")["failed"] == []
    assert any(each["tokens"] for each in recite.client.get("ledger"))


def test_a_real_ollama_without_the_model_says_how_to_get_it(recite, ollama_url):
    recite.configure(writer={"provider": "ollama", "url": ollama_url, "model": "absent"})
    recite.run("start", "--sample", "--no-tray")
    assert "ollama pull absent" in recite.run("generate", code=1).stderr


def test_a_real_ollama_embedder_finds_a_fact_by_meaning(parts, home, notes, ollama_url):
    files = Path(snapshot_download(EMBEDDER, allow_patterns=["*.json", "model.safetensors"]))
    with ollama.Client(ollama_url, trust_env=False) as client:
        wanted = [*files.glob("*.*"), files / "1_Pooling/config.json"]
        blobs = {file.relative_to(files).as_posix(): client.create_blob(file) for file in wanted}
        client.create("minilm", files=blobs)
    write(notes / "history.md", "It rained all week.\n\nThe monarch was beheaded in 1649.")
    configure(home, search={"embedder": "ollama", "model": "minilm"}, writer={"url": ollama_url})
    parts.work.indexer.sync()
    note = parts.store.loader.read(parts.store.folders()[0], "history.md")
    assert parts.searching.search.by_meaning("execution of a king", 1) == [note.passages[1].key]


def test_a_tiny_model_fails_its_test_as_a_marker(ollama_url):
    model = LanguageModel(WriterConfig(url=ollama_url, model=MODEL, timeout_seconds=300))
    assert not passes_calibration(model, should_pause=lambda: False)


def test_a_real_model_writes_through_the_openai_compatible_endpoint(
    parts, home, notes, ollama_url, fake_keyring
):
    write(notes / "biology" / "cells.md", ROCKS)
    parts.work.indexer.sweep()
    writer = {"provider": "openai", "url": f"{ollama_url}/v1", "model": MODEL}
    configure(home, writer=writer | {"timeout_seconds": 300}, preparation={"low_bank": 0})
    run = parts.work.batch_writer.job(parts.work.batch_writer.request(3))
    wait_for(lambda: run.done, 600)
    assert run.failure is None
    assert MODEL in {each.source for each in parts.store.bank.active()}
    assert any(each.tokens for each in parts.store.ledger.entries())


def test_the_openai_compatible_endpoint_without_the_model_says_so(ollama_url, fake_keyring):
    with pytest.raises(ModelError, match="does not have the model absent"):
        LanguageModel(WriterConfig(provider="openai", url=ollama_url, model="absent")).check()
