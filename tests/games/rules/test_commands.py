import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.games.rules.support import DATA


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue().splitlines()


def test_moves_prints_every_full_path():
    assert run("moves", "--variant", "american", "B:W6,7,14,15:B2") == ["2x9x18", "2x11x18"]


def test_moves_prints_nothing_for_a_finished_position():
    assert run("moves", "--variant", "international", "B:W50:B") == []


def test_moves_takes_the_free_capture_option():
    lines = run("moves", "--variant", "Nigerian", "--free-capture", "W:W32,45:B19,28,40")
    assert lines == ["32x23x14", "45x34"]


def test_perft_counts_from_the_start_or_from_a_position():
    assert run("perft", "--variant", "international", "--depth", "3") == ["658"]
    assert run("perft", "--depth", "1", "B:W14,15,22,23:BK10") == ["2"]


def test_pdn_prints_a_line_for_each_game():
    games = [json.loads(line) for line in run("pdn", str(DATA / "club.pdn"))]
    assert [game["variant"] for game in games] == ["american", "international", "american"]
    assert games[2] == {
        "index": 2,
        "variant": "american",
        "moves": ["9x18x27", "32x23"],
        "final_fen": "B:WK23:B",
        "result": "second",
    }


def test_pdn_names_the_option_that_a_game_was_played_with(tmp_path):
    (file := tmp_path / "game.pdn").write_text('[GameType "21"] [Jumps "optional"] 1. 11-15 *')
    assert json.loads(run("pdn", str(file))[0])["jumps"] == "optional"


def test_pdn_adds_tags_and_notes_when_asked():
    game = json.loads(run("pdn", "--details", str(DATA / "club.pdn"))[0])
    assert game["tags"]["Black"] == "Zoë O'Neil"
    assert game["notes"] == [
        "Variations were left out.",
        "It was read as American, but would also be legal in Pool.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["moves", "--variant", "frisian", "B:W18:B1"], "no rule set called"),
        (["moves", "B:W33:B1"], "no square 33"),
        (["moves", "--variant", "international", "--free-capture", "B:W18:B1"], "no free choice"),
        (["perft", "--depth", "-1"], "0 to 100"),
        (["perft", "--depth", "2", ""], "side to move"),
        (["pdn", "no\nsuch.pdn"], "No such file"),
        (["pdn", str(DATA)], "Is a directory"),
        (["pdn", os.devnull], "No game was found"),
        (["pdn", "--free-capture", os.devnull], "needs --variant"),
        (["pdn", "--jumps", "optional", os.devnull], "needs --variant"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    with pytest.raises(CommandError, match=cause) as refused:
        run(*arguments)
    assert "\n" not in str(refused.value)


def test_pdn_needs_no_database_and_exits_1_after_reporting_every_game(tmp_path):
    done = subprocess.run(
        [Path(sys.executable).with_name("crownhead"), "pdn", "-"],
        input='1. 11-20 *\n[GameType "21"] 1. 11-15 *',
        env={"CROWNHEAD_DATA_DIR": str(tmp_path / "data"), "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    failure, game = map(json.loads, done.stdout.splitlines())
    assert (set(failure), game["moves"]) == ({"index", "error"}, ["11-15"])
    assert (done.returncode, done.stderr) == (1, "Games that could not be read: 1 of 2.\n")
    assert not (tmp_path / "data").exists()
