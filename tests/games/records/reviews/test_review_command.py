import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.verdicts import Judgement
from games.records.reviews import judge
from games.rules.ballots import DECK
from games.rules.sides import FIRST
from tests.games.records.reviews.test_judging import GIVES_A_MAN_AWAY


def run(path, text, *options):
    path.write_text(text)
    output = StringIO()
    call_command("review", path, "--variant", "american", *options, stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_only_a_loser_who_stood_lost_has_a_ply(tmp_path):
    endings = "0-1", "1-0", "1/2-1/2", "*"
    text = "".join(f"{GIVES_A_MAN_AWAY} {result}\n\n" for result in endings) + "11-15 23-19 0-1"

    assert run(tmp_path / "games.pdn", text) == [
        {"index": index, "lost_at": ply} for index, ply in enumerate([5, None, None, None, None])
    ]


def test_a_result_that_an_organiser_decided_has_no_ply(tmp_path):
    [game] = run(tmp_path / "game.pdn", f'[Termination "organiser"] {GIVES_A_MAN_AWAY} 0-1')

    assert game["lost_at"] is None


def test_a_move_of_the_ballot_that_an_export_names_is_never_the_one(tmp_path, monkeypatch):
    ballot = DECK[1]
    judged = [Judgement(3, FIRST, 0, -300)]
    monkeypatch.setattr(judge, "decline", lambda *_: judged)
    moves = f"{' '.join(ballot.moves)} 0-1\n\n"

    games = run(tmp_path / "games.pdn", f'{moves}[Opening "{ballot}"] {moves}')

    assert [game["lost_at"] for game in games] == [3, None]


def test_a_mistyped_limit_on_the_tables_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CROWNHEAD_TABLE_PIECES", "four")

    with pytest.raises(CommandError, match="CROWNHEAD_TABLE_PIECES must be a whole number"):
        run(tmp_path / "game.pdn", "11-15 1-0")


def test_missing_tables_are_built_when_asked_for(tmp_path, no_tables_yet):
    [game] = run(tmp_path / "game.pdn", '[FEN "W:WK19:BK10"] 19-15 10x19 1-0', "--tables")

    assert game["lost_at"] == 1
    assert len(list(no_tables_yet.glob("*.table"))) == 3


def test_a_game_that_cannot_be_read_has_its_line_and_fails_the_command(tmp_path, capsys):
    (tmp_path / "bad.pdn").write_text("1. 11-19 *")

    with pytest.raises(CommandError, match="could not be read: 1 of 1"):
        call_command("review", tmp_path / "bad.pdn")

    assert json.loads(capsys.readouterr().out).keys() == {"index", "lost_at", "error"}
