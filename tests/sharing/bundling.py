"""Two students' homes, and bundles with something changed."""

import hashlib
import json
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZipFile

from recite.server.wiring import wired
from recite.system.paths import Home
from tests.support import Clock, configure, write

ROCKS = """\
# Rocks

## Kinds of rock

- **Basalt**: a dark volcanic stone that forms when lava cools quickly.
- **Limestone**: a pale layer built from the shells of sea creatures.
- **Slate**: a flaky grey material made by squeezing mud.
- **Marble**: chalk that has been baked and turned into crystals.

## Weathering

**Erosion** is the wearing away of land by wind and water.

![A cliff](../figures/cliff.svg)
"""
CLIFF = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@contextmanager
def student(folder, workers, notes=None, **tables):
    """A home that follows these notes, by their paths from `folder`, or else follows nothing."""
    home, folder = Home.at(folder / "home"), folder.resolve()
    home.create()
    for path, text in (notes or {}).items():
        write(folder / path, text)
    roots = sorted({str(folder / path.split("/")[0]) for path in notes or {}})
    configure(home, notes={"folders": roots}, writer={"provider": "builtin"}, **tables)
    with wired(home, Clock(), workers) as parts:
        parts.work.indexer.sweep()
        yield parts


def contents(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rebuilt(original, file, files=None, **fields):
    """With other files (None to drop one) or manifest fields, and checksums to match."""
    found = {name: data for name, data in (contents(original) | (files or {})).items() if data}
    manifest = json.loads(found.pop("manifest.json"))
    manifest["files"] = {
        name: {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        for name, data in found.items()
    }
    return zipped(file, found | {"manifest.json": json.dumps(manifest | fields)})


def zipped(file, files):
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file


def questions_in(file):
    return json.loads(contents(file)["questions.json"])


def assert_untouched(parts):
    parts.work.indexer.sweep()
    assert not parts.store.home.courses.exists()
    assert (
        parts.store.bank.all(),
        parts.store.ledger.entries(),
        parts.store.catalogue.records(),
    ) == ([], [], [])
    assert (len(parts.searching.table), parts.store.config().subjects) == (0, {})
