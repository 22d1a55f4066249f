"""Follows "Adding a rule set" in docs/extending.md, step by step, on a copy of the project."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.harness.environment import clean_environment

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]

RECORD = """
BRAZILIAN = replace(
    INTERNATIONAL,
    key="brazilian",
    name="Brazilian",
    board="brazilian",
    size=8,
    pdn_game_type="26",
)
RULE_SETS[BRAZILIAN.key] = BRAZILIAN
"""
BOARD = 'BOARDS["brazilian"] = "Brazilian"\n'
PERFT = {"name": "start", "fen": "W:W21-32:B1-12", "counts": [7, 49, 302, 1469, 7473]}
EDGE_CASE = {"name": "backward", "fen": "W:W18,32:B1,22", "legal": ["18x25"], "distinct_moves": 1}

# Those of the project's own tests that a new rule set or board adds cases to.
CHECKS = [
    "tests/new_rule_set/brazilian_site.py",
    "tests/games/rules/test_moves.py",
    "tests/games/rules/pdn/test_writer.py::test_every_export_imports_to_the_same_game",
    "tests/games/records/replay",
    "tests/games/board",
    "tests/rooms/pages",
    "tests/trophies/test_views.py",
]


def test_the_documented_steps_are_all_that_a_rule_set_with_a_new_board_needs(tmp_path):
    for folder in ("config", "games", "rooms", "trophies", "templates", "static", "tests"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    # No step touches the engine, which would be compiled again for its new path.
    with (tmp_path / "games/engine/__init__.py").open("a") as engine:
        engine.write(f"__path__ = [{str(PROJECT / 'games/engine')!r}]\n")

    with (tmp_path / "games/rules/rulesets.py").open("a") as rulesets:
        rulesets.write(RECORD + BOARD)
    shutil.copy(HERE / "brazilian.toml", tmp_path / "rooms/pages/guides")
    for name, case in (("perft.json", PERFT), ("positions.json", EDGE_CASE)):
        table = tmp_path / "tests/data" / name
        table.write_text(
            json.dumps([*json.loads(table.read_text()), {"variant": "brazilian", **case}])
        )

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "-k", "brazilian", *CHECKS],
        cwd=tmp_path,
        env=clean_environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
