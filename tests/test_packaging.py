"""What a student installs runs away from the checkout, with its pages and its sample."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from recite.server import web
from tests.support import need, unavailable

CHECKOUT = Path(__file__).parents[1]


def pip(*arguments):
    flags = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *flags], check=True)


def wheel(scratch):
    pip("wheel", CHECKOUT, "--wheel-dir", scratch)
    return next(scratch.glob("*.whl"))


def git_url(scratch):
    need("git")
    if not (CHECKOUT / ".git").exists():
        unavailable("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_sample(source, recite, tmp_path):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site)
    recite.env["PYTHONPATH"] = str(site)
    recite.command = [next(site.glob("bin/recite*"))]
    where = [sys.executable, "-P", "-c", "import recite_tray, recite; print(recite.__file__)"]
    assert subprocess.check_output(where, env=recite.env, text=True).startswith(str(site))

    recite.run("start", "--sample")
    assert recite.json("sync")["due"] > 0
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        page = browser.get(recite.client.link("quiz")).raise_for_status()
        for asset in filter(Path.is_file, web.STATIC.rglob("*")):
            path = asset.relative_to(web.STATIC).as_posix()
            assert browser.get(page.url.join(f"/static/{path}")).is_success, path
