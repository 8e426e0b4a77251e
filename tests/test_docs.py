"""The manual's commands work in Windows PowerShell 5.1, unless they are marked as for `sh`."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

PAGES = sorted((Path(__file__).parents[1] / "docs").glob("*.md"))
POSIX_ONLY = re.compile(r"&&|\|\||^(export |time |[A-Z_]+=\S* )|\.venv/bin/", re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_command_that_needs_a_posix_shell_has_one_for_powershell_after_it(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    blocks = [each for each in tokens if each.type in ("fence", "code_block")]
    for block, following in zip(blocks, [*blocks, None][1:], strict=True):
        if POSIX_ONLY.search(block.content):
            assert (block.info, following and following.info) == ("sh", "powershell"), block.content
