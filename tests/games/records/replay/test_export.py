import re

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from games import play
from games.bots.roster import bot_player
from games.records.replay import export
from games.rules.pdn import read_games
from games.rules.rulesets import RULE_SETS
from games.rules.sides import FIRST
from tests.cast import guest, new_game, play_at_random, play_moves
from tests.games.rules.pdn.support import effects

AWKWARD = 'Zoë "Z" \\] ../李'


@pytest.mark.parametrize("variant", RULE_SETS)
def test_an_export_reads_back_as_the_same_game(db, client, variant):
    game = new_game(guest(AWKWARD), guest("Bob"), variant=variant, clock="3+2")
    game = play_at_random(game, plies=40)

    response = client.get(f"/g/{game.public_id}.pdn")
    [read] = read_games(response.content)

    assert (read.rules, read.start) == (game.rules, game.start)
    assert effects(game.rules, game.start, read.moves) == effects(
        game.rules, game.start, game.path_list
    )
    assert read.tags["Black" if game.rules.letter(FIRST) == "B" else "White"] == AWKWARD
    assert read.tags["TimeControl"] == "180+2"
    assert len(read.clocks) == game.ply
    assert re.fullmatch(
        r'attachment; filename="[\w-]+\.pdn"', response["Content-Disposition"], re.A
    )


def test_an_export_keeps_the_start_the_option_and_the_result(db, client):
    game = new_game(guest(), guest(), variant="nigerian", free_capture=True, fen="W:W32:B28")
    game = play_moves(game, "32x23")

    [read] = read_games(client.get(f"/g/{game.public_id}.pdn").content)

    assert (read.rules, read.start, read.result) == (game.rules, game.start, "first")


@pytest.mark.parametrize(("limit", "most"), [("BATCH", 2), ("BATCH_PLIES", 4)])
def test_a_players_finished_games_stream_in_batches(transactional_db, monkeypatch, limit, most):
    monkeypatch.setattr(export, limit, most)
    ann, bob, openings = guest("Ann"), guest("Bob"), ["9-13", "9-14", "10-14", "10-15", "11-15"]
    for opening in openings:
        play.resign(play_moves(new_game(ann, bob), f"{opening} 24-20").pk, bob.pk)
    play_moves(new_game(ann, bob), "12-16")

    @async_to_sync
    async def download():
        address = f"/p/{ann.public_id}/games.pdn"
        response = await AsyncClient().get(address, headers={"Accept-Encoding": "gzip"})
        return [chunk async for chunk in response.streaming_content]

    chunks = download()

    assert len(chunks) == 3
    assert [game.moves[0] for game in read_games(b"".join(chunks))] == openings


def test_a_deleted_player_has_no_archive(db, client):
    assert client.get(f"/p/{guest(kind='former').public_id}/games.pdn").status_code == 404


def test_a_bot_has_no_archive_of_other_peoples_games(db, client):
    assert client.get(f"/p/{bot_player(1).public_id}/games.pdn").status_code == 404
