"""The manual's links lead somewhere, its reference is whole, and its commands work in any shell."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command

from recite.clients.cli.commands import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
POSIX_ONLY = re.compile(r"&&|\|\||^(export |time |[A-Z_]+=\S* )|\.venv/bin/", re.MULTILINE)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def names_in(command):
    """Its options, and its subcommands with theirs."""
    yield from (name for each in command.params for name in each.opts if name.startswith("--"))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield name
        yield from names_in(subcommand)


@every_page
def test_a_command_that_needs_a_posix_shell_has_one_for_powershell_after_it(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    blocks = [each for each in tokens if each.type in ("fence", "code_block")]
    for block, following in zip(blocks, [*blocks, None][1:], strict=True):
        if POSIX_ONLY.search(block.content):
            assert (block.info, following and following.info) == ("sh", "powershell"), block.content


@every_page
def test_a_link_leads_to_a_file_and_a_heading_that_exist(page):
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_reference_names_every_command_and_option():
    reference = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    named = re.findall(r"[\w-]+", " ".join(re.findall(r"`(.+?)`", reference)))
    assert set(names_in(get_command(app))) - set(named) == set()
