"""Each file of `tests/data/imports` gives its expected values, by the command and on the site."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from games.models import Game
from games.rules.pdn import read_games, read_trees, write_tree
from games.rules.rulesets import rule_set
from games.rules.sides import FIRST, Side
from tests.cast import board_in
from tests.games.imports.test_import import upload
from tests.games.rules.support import DATA, cases

EXPECTED = cases("imports/expected.json")
every_sample = pytest.mark.parametrize(
    "file", sorted(DATA.glob("imports/*.pdn")), ids=lambda file: file.stem
)


def names_in(expected):
    """The first side's and the second's, where the sample lists them."""
    order = (
        ("black", "white")
        if rule_set(expected["variant"]).top_side is FIRST
        else ("white", "black")
    )
    return [expected[colour] for colour in order if colour in expected]


@every_sample
def test_the_command_prints_the_expected_values(file):
    expected, out = EXPECTED[file.name], StringIO()

    call_command("pdn", "--details", str(file), stdout=out)

    [read] = map(json.loads, out.getvalue().splitlines())
    read |= {"games": 1, "plies": len(read["moves"])}
    [tree] = read_trees(file.read_bytes())
    read["movetext"] = " ".join(write_tree(tree).partition("\n\n")[2].split())
    for key in expected.keys() - {"white", "black"}:
        assert read[key] == expected[key]
    if names := names_in(expected):
        assert [read["first"], read["second"]] == names


@every_sample
def test_the_replay_shows_the_expected_values_and_the_export_keeps_them(db, client, file):
    expected = EXPECTED[file.name]

    upload(client, file.read_bytes())

    game = Game.objects.get()
    page = client.get(game.get_absolute_url()).text
    [again] = read_games(client.get(f"/g/{game.public_id}.pdn").content)
    clocks = expected.get("clocks_ms", [])
    assert (game.variant, game.result or None) == (expected["variant"], expected["result"])
    assert (board_in(page)["fen"], board_in(page)["ply"]) == (
        expected["final_fen"],
        str(expected["plies"]),
    )
    assert {"draw": "Draw", "": "Result unknown"}.get(game.result, " wins") in page
    for ms in clocks[-2:]:
        assert ">{}:{:02}<".format(*divmod(ms // 1000, 60)) in page
    assert (list(again.moves), list(again.clocks), again.result) == (
        game.path_list,
        clocks,
        game.result or None,
    )
    if names := names_in(expected):
        assert " vs ".join(names) in page
        assert [again.name(side) for side in Side] == names
