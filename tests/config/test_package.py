"""Crownhead as it is installed: in an environment of its own, away from the checkout."""

import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from config.server.launcher.process import spawn
from tests.cast import board_in, eventually
from tests.harness.environment import clean_environment
from tests.harness.site import free_port
from tests.harness.visitor import Visitor

ROOT = Path(__file__).parents[2]
PAGES = ("/", "/learn/", "/puzzles/", "/rules/", "/admin/login/", "/static/img/logo.svg")


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of what is committed."""
    return f"git+{ROOT.as_uri()}"


@pytest.mark.sweep
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_site_plays_a_game(source, tmp_path):
    home, port = tmp_path / "venv", free_port()
    uv("venv", "--python", sys.executable, home)
    uv("pip", "install", "--python", home, "-c", ROOT / "requirements.txt", source(tmp_path))
    command = home / "bin/crownhead"
    away = {"cwd": tmp_path, "env": clean_environment() | {"PYTHONPATH": ""}, "text": True}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert subprocess.check_output([command, "--version"], **away) == f"{project['version']}\n"

    arguments = ["serve", "--data-dir=data", f"--port={port}", "--webs=1", "--bots=1"]
    with spawn([command, *arguments], signal.SIGTERM, stdout=subprocess.PIPE, **away) as serve:
        try:
            assert "is ready" in serve.stdout.readline()
            ann = Visitor(f"http://127.0.0.1:{port}")
            assert [page for page in PAGES if not ann.get(page).ok] == []
            room = ann.post("/rooms/", name="Ann", side="first", opponent="bot-3").url

            def board():
                return board_in(ann.get(room).text)

            while (now := board())["status"] != "over":
                ann.post(f"{room}move/", turn=now["turn"], move=min(now["legal"].split()))
                eventually(lambda: (now := board())["legal"] or now["status"] == "over", 400)
            assert int(now["ply"]) > 10
            assert now["result"] != "aborted"
        finally:
            serve.terminate()
