"""Endgame tables for tests, which otherwise have none."""

import pytest

from games.engine.tablebase import builder, endgames
from games.rules.rulesets import AMERICAN


@pytest.fixture
def no_tables_yet(tmp_path, monkeypatch):
    """Up to three pieces may be built, in an empty folder."""
    monkeypatch.setenv("CROWNHEAD_TABLE_PIECES", "3")
    monkeypatch.setattr(endgames, "folder", lambda: tmp_path)
    monkeypatch.setattr(endgames, "_found", {})
    return tmp_path


@pytest.fixture
def with_tables(tmp_path_factory, monkeypatch):
    """Build a rule set's tables, once for all tests: four pieces in American, else three."""
    folder = tmp_path_factory.getbasetemp() / "endgames"
    folder.mkdir(exist_ok=True)
    monkeypatch.setattr(endgames, "folder", lambda: folder)
    monkeypatch.setattr(endgames, "_found", {})

    def build(rules):
        pieces = 4 if rules.movement == AMERICAN.movement else 3
        monkeypatch.setenv("CROWNHEAD_TABLE_PIECES", str(pieces))
        builder.build([rules])
        return pieces

    return build
