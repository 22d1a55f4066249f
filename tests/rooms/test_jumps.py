"""Optional jumps and huffing, through the site's own routes."""

import pytest

from games.models import Game
from games.rules.pdn import read_games
from tests.cast import board_in, client_of, guest

pytestmark = pytest.mark.django_db

JUMP_DUE = {"variant": "american", "fen": "B:W14,32:B1,9"}
STREET = {"variant": "nigerian", "fen": "W:W32,45:B19,28,40", "jumps": "huff"}


@pytest.fixture
def ann():
    return client_of(guest("Ann"))


def open_room(client, **terms):
    return client.post("/rooms/", {"name": "Ann", "opponent": "local", "side": "first", **terms})


def play(client, room, move):
    turn = board_in(client.get(room).text)["turn"]
    return client.post(f"{room}move/", {"turn": turn, "move": move})


def test_an_optional_jump_may_be_declined_and_the_room_says_so(ann):
    room = open_room(ann, **JUMP_DUE, jumps="optional").url
    page = ann.get(room).text
    assert {"9x18", "9-13", "1-5"} <= set(board_in(page)["legal"].split())
    assert "Optional jumps" in page
    assert play(ann, room, "1-5").status_code == 200


def test_the_invitation_names_the_option(ann, client):
    room = open_room(ann, opponent="friend", jumps="optional").url
    assert "American · Optional jumps" in client.get(room).text


def test_a_script_is_told_the_option_wherever_it_is_told_the_rule_set(ann):
    room = open_room(ann, opponent="friend", public="on", jumps="optional").url
    as_json = {"Accept": "application/json"}
    assert ann.get(room, headers=as_json).json()["jumps"] == "optional"
    [seat] = ann.get("/lobby/", headers=as_json).json()["seats"]
    assert seat["jumps"] == "optional"


def test_a_refusal_for_not_jumping_mentions_the_option_only_where_it_would_help(ann):
    room = open_room(ann, **JUMP_DUE).url
    assert "choose optional jumps" in play(ann, room, "1-5").text
    assert "optional" not in play(ann, room, "1-2").text
    Game.objects.update(strangers=True)
    refused = play(ann, room, "1-5").text
    assert "You must jump" in refused
    assert "optional" not in refused


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"opponent": "friend", "rated": "on", "jumps": "optional"}, "has forced jumps"),
        ({"variant": "russian", "jumps": "huff"}, "Russian has no huffing"),
        ({"ballots": "on", "jumps": "optional"}, "American checkers with forced jumps"),
        ({"jumps": "never"}, "forced, optional, huff"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(ann, terms, cause):
    response = open_room(ann, **terms)
    assert (response.status_code, Game.objects.count()) == (422, 0)
    assert cause in response.text


def test_a_huff_is_stored_taken_back_replayed_and_exported(ann):
    room = open_room(ann, **STREET).url
    play(ann, room, "32-27")
    assert play(ann, room, "45x45").status_code == 200
    assert Game.objects.get().fen == "W:W27:B19,28,40"

    ann.post(f"{room}takeback/")
    assert "27x27" in board_in(ann.get(room).text)["legal"].split()

    play(ann, room, "27x27")
    ann.post(f"{room}resign/")
    game = Game.objects.get()
    assert board_in(ann.get(game.get_absolute_url()).text)["fen"] == "W:W45:B19,28,40"
    [read] = read_games(ann.get(f"/g/{game.public_id}.pdn").text)
    assert (read.rules, list(read.moves)) == (game.rules, ["32-27", "27x27"])


def test_a_rematch_keeps_the_option(ann):
    room = open_room(ann, jumps="optional").url
    for move in ("11-15", "22-18"):
        play(ann, room, move)
    ann.post(f"{room}resign/")
    ann.post(f"{room}rematch/")
    assert [game.jumps for game in Game.objects.all()] == ["optional", "optional"]


def test_home_remembers_the_option(ann):
    ann.post("/play/", {"name": "Ann", "opponent": "local", "jumps": "optional"})
    assert 'value="optional" checked' in ann.get("/").text
