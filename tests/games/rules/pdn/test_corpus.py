"""The test files of the PDN 3.0 standard. They are not ours to ship, so PDN_CORPUS names them."""

import json
import os
from pathlib import Path

import pytest

from games.rules.fen import format_fen
from games.rules.pdn import PdnFailure, PdnGame, read_games

pytestmark = pytest.mark.skipif(
    not os.environ.get("PDN_CORPUS"), reason="PDN_CORPUS does not name the public PDN test files"
)


@pytest.fixture(scope="module")
def folder():
    return Path(os.environ["PDN_CORPUS"])


@pytest.fixture(scope="module")
def items(folder):
    files = folder.glob("*.pdn")
    return {(f.name, item.index): item for f in files for item in read_games(f.read_bytes())}


def test_exactly_the_listed_games_read_to_their_variant_length_and_final_position(folder, items):
    rows = map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    expected = {(r["file"], r["index"]): (r["variant"], r["plies"], r["final_fen"]) for r in rows}
    assert len(expected) == 737
    assert expected == {
        key: (game.rules.key, len(game.moves), format_fen(game.rules, game.final))
        for key, game in items.items()
        if isinstance(game, PdnGame)
    }


@pytest.mark.parametrize(
    ("file", "indexes", "cause"),
    [
        ("bridges.pdn", [13], "empty board"),
        ("fen.pdn", [0], "side to move"),
        ("Campionato Assoluto 2005.pdn", range(53), "Italian"),
        ("mrcd2006.pdn", range(44), "algebraic"),
    ],
)
def test_the_listed_failures_name_their_cause(items, file, indexes, cause):
    for index in indexes:
        assert isinstance(items[file, index], PdnFailure)
        assert cause in items[file, index].error
