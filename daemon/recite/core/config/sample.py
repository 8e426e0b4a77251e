"""The commented file that a new home starts with."""

import textwrap
from collections.abc import Iterator
from datetime import date

import tomlkit

from recite.core.config.form import settings_of
from recite.core.config.tables import Config, PriceConfig, SubjectConfig
from recite.core.config.values import Table


def example() -> str:
    """A configuration file that explains every key and sets none."""
    return "\n".join(_example_lines()) + "\n"


def _example_lines() -> Iterator[str]:
    yield "# Recite's configuration. Each key is shown with its default: remove the # to change it."
    yield "# A running Recite picks up your edits."
    for name, table in Config():
        if isinstance(table, Table):
            yield f"\n[{name}]"
            yield from _explained_keys(table)
    yield "\n## One table for each subject, named as its folder is. Remove the # here too."
    yield '# [subjects."Biology"]'
    yield from _explained_keys(SubjectConfig())
    yield "\n## One table for each model that you pay for, named as under [writer]."
    yield '# [prices."model-name"]'
    yield from _explained_keys(PriceConfig())


def _explained_keys(table: Table) -> Iterator[str]:
    for each in settings_of(table, date.min):
        yield "\n" + textwrap.fill(each.about, 96, initial_indent="## ", subsequent_indent="## ")
        yield f"# {each.name} = {tomlkit.item(each.default).as_string()}"
