"""Ignore rules, with Git itself as the judge."""

import os
import re
import subprocess
import time

import pytest

from recite.core.note import Folder
from recite.notes.scanning import scan
from tests.fuzzing import chances, jumble
from tests.support import need, write

FILES = [
    "a.md",
    "b.md",
    "ab.txt",
    "a b.md",
    "a/a.md",
    "a/b/a.md",
    "a/b/b.txt",
    "b/a/b.md",
    "[a].md",
]
PIECES = [*"aabb//**?!# []", "**", "***", ".md", ".txt", "[ab]", "[!a]", "[a-b]", "\\", "\\ "]


def rule(random):
    """Without the oddities on which pathspec and Git differ, such as an escaped slash."""
    line = random.choice(["", "", "!"]) + jumble(random, PIECES, 4)
    return "" if re.search(r"[\\ ]/|\[[^]]*/|\[.*\[|^(?=.*/).*[^/*!]\*\*", line) else line


def kept(root):
    return {entry.path for entry in scan(Folder(root, "Notes"))}


@pytest.mark.skipif(os.name == "nt", reason="Git for Windows reads backslashes in its own way")
def test_random_rules_keep_what_git_keeps(tmp_path):
    need("git")
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    root = tmp_path / "Notes"
    for name in FILES:
        write(root / name, "x")
    subprocess.run(["git", "init", "-q"], cwd=root, env=env, check=True)
    listing = ["git", "ls-files", "-oz", "--exclude-per-directory=.reciteignore", "-x", ".recite*"]

    for random in chances(100):
        rules = ["\n".join(rule(random) for _ in range(3)) for _ in range(2)]
        write(root / ".reciteignore", rules[0])
        write(root / "a" / ".reciteignore", rules[1])
        said = subprocess.check_output(listing, cwd=root, env=env, encoding="utf-8")
        assert kept(root) == set(said.split("\0")[:-1]), rules


def test_a_banner_of_stars_does_not_stall_the_scan(tmp_path):
    write(tmp_path / f"{'a' * 60}.md", "x")
    write(tmp_path / ".reciteignore", f"{'*' * 30} old {'*' * 30}")
    start = time.process_time()
    assert len(kept(tmp_path)) == 1
    assert time.process_time() - start < 1
