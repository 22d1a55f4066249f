"""The site with one more rule set. `test_adding.py` runs these in the copy that has it."""

import random

import pytest

from games.engine.search import analyse
from games.models import Game
from games.people.ratings.models import Rating
from games.play.settlement import settle_next_game
from games.rules.pdn import read_games
from games.rules.rulesets import rule_set
from tests.cast import board_in, client_of, guest
from tests.games.rules.support import played
from trophies.catalogue import BY_BOARD, CATALOGUE
from trophies.models import Award

pytestmark = pytest.mark.django_db


def play_a_rated_game(ann, bob):
    """Through the site's own routes, until Bob resigns."""
    first, second, chance = client_of(ann), client_of(bob), random.Random(1)
    terms = {"variant": "czech", "clock": "5+0", "side": "first", "rated": "on"}
    room = first.post("/rooms/", {"name": ann.name, **terms}).url
    second.post("/join/", {"name": bob.name, "code": room.split("/")[2]})
    for mover in [first, second] * 7:
        board = board_in(mover.get(room).text)
        move = {"turn": board["turn"], "move": chance.choice(board["legal"].split())}
        assert mover.post(f"{room}move/", move).status_code == 200
    second.post(f"{room}resign/")
    assert settle_next_game()
    return Game.objects.get()


def test_a_game_is_played_rated_awarded_shown_exported_and_imported(client):
    ann, bob = guest("Ann"), guest("Bob")

    game = play_a_rated_game(ann, bob)

    assert (game.variant, game.ply, game.result) == ("czech", 14, "first")
    assert Rating.objects.get(player=ann, board="czech").mu > 1500
    assert Award.objects.filter(player=ann, code="czech-win").exists()
    assert 'data-trophy="czech-win"' in client.get(f"/p/{ann.public_id}/").text
    assert board_in(client.get(game.get_absolute_url()).text)["fen"] == game.fen
    for picture in (f"/g/{game.public_id}.png", f"/p/{ann.public_id}/card.png"):
        assert client.get(picture)["Content-Type"] == "image/png"

    export = client.get(f"/g/{game.public_id}.pdn").text
    [read] = read_games(export)
    assert (read.rules, read.tags["White"], read.result) == (game.rules, "Ann", "first")
    client.post("/import/", {"text": export})
    imported = Game.objects.get(imported=True)
    assert (imported.variant, imported.fen) == ("czech", game.fen)


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/rules/",
        "/rules/czech/",
        "/practice/",
        "/import/",
        "/trophies/",
        "/leaderboards/czech/",
    ],
)
def test_a_page_names_it(client, address):
    response = client.get(address)
    assert response.status_code == 200
    assert "Czech" in response.text


def test_each_trophy_of_its_board_has_a_name_and_a_picture_of_its_own(client):
    assert len(BY_BOARD["czech"]) == len(BY_BOARD["american"])
    assert len({trophy.name for trophy in CATALOGUE.values()}) == len(CATALOGUE)
    shown = [code for code, trophy in CATALOGUE.items() if not trophy.secret]
    assert len({client.get(f"/trophies/{code}.svg").content for code in shown}) == len(shown)


def test_the_engine_plays_by_its_rules():
    state = played(rule_set("czech"), "W:WKh2,c3:Bb4,c7,h8")
    assert str(analyse(state, depth=4).move) == "h2xb8"
