name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    name: Linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # .ci/run installs Debian's packages, and Ubuntu's Chromium is only a snap.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Let the packaging test clone a checkout that another user owns
        run: git config --global --add safe.directory '*'
      - name: Set up micromamba, which installs Ollama
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Keep the models between runs
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/huggingface/assets
            ~/.cache/recite-tests
          key: models-${{ runner.os }}-${{ hashFiles('daemon/recite/models/pins.py', 'tests/questions/test_real_ollama.py') }}
      - run: .ci/run

  # The Linux job lints and type-checks for these too.
  others:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: macOS, runner: macos-latest, scripts: .venv/bin }
          - { name: Windows, runner: windows-latest, scripts: .venv/Scripts }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Keep the models between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface/assets
          key: models-${{ runner.os }}-${{ hashFiles('daemon/recite/models/pins.py') }}
      - run: python -m venv .venv
      - run: ${{ matrix.scripts }}/pip install -q -e ".[test,ocr]"
      - run: ${{ matrix.scripts }}/pytest
