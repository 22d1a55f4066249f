"""Follows "Adding a rule set" in docs/extending.md, step by step, on a copy of the project."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.environment import clean_environment

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]

RECORD = """
CZECH = replace(
    RUSSIAN,
    key="czech",
    name="Czech",
    summary="Kings fly, and capture first; men capture forward.",
    board="czech",
    movement=Movement(8, flying_kings=True, priority=(Priority.WITH_KING,), lands_to_go_on=True),
    pdn_game_type="29",
)
RULE_SETS[CZECH.key] = CZECH
"""

# Those of the project's own tests that a new rule set or board adds cases to.
CHECKS = [
    "tests/new_rule_set/czech_site.py",
    "tests/games/rules/pdn/test_writer.py::test_every_export_imports_to_the_same_game",
    "tests/games/records/replay",
    "tests/games/board",
    "tests/rooms/pages",
    "tests/trophies/test_views.py",
]


@pytest.mark.sweep
def test_the_documented_steps_are_all_that_a_rule_set_with_a_new_board_needs(tmp_path):
    for folder in ("config", "games", "rooms", "trophies", "templates", "static", "tests"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    # No step touches the engine, which would be compiled again for its new path.
    with (tmp_path / "games/engine/__init__.py").open("a") as engine:
        engine.write(f"__path__ = [{str(PROJECT / 'games/engine')!r}]\n")

    rulesets = tmp_path / "games/rules/rulesets.py"
    rulesets.write_text(rulesets.read_text().replace("\nDEFAULT = ", f"{RECORD}\nDEFAULT = "))
    shutil.copy(HERE / "czech.toml", tmp_path / "rooms/pages/guides")

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "-k", "czech", *CHECKS],
        cwd=tmp_path,
        env=clean_environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
