"""Three-move ballots, in a game and in a friend's room."""

import pytest

from games import play
from games.lib.refusals import Conflict
from games.models import Game, Reason, Result
from games.play.live import read
from games.rules.ballots import DECK, draw_ballot, has_ballots
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, RULE_SETS
from games.rules.state import state_after
from rooms.models import Room
from rooms.play import rematch
from tests.cast import board_in, client_of, new_game, new_room, play_at_random, play_moves

pytestmark = pytest.mark.django_db

INFERNO = DECK[6]


def test_the_deck_is_156_legal_openings_that_all_differ():
    start = starting_position(AMERICAN)
    assert len({state_after(AMERICAN, start, each.moves).position for each in DECK.values()}) == 156
    assert [key for key, rules in RULE_SETS.items() if has_ballots(rules)] == [
        "american",
        "american-quick",
    ]


def test_a_used_ballot_is_drawn_only_when_none_is_left():
    assert draw_ballot(used=DECK.keys() - {6}) == INFERNO
    assert draw_ballot(used=DECK.keys()) in DECK.values()


def test_a_room_begins_with_its_ballot_played_and_named(ann, bob):
    url = client_of(ann).post("/rooms/", {"ballots": "on", "side": "first"}).url
    client_of(bob).post("/join/", {"code": url})
    page, ballot = client_of(bob).get(url).text, Game.objects.get().ballot
    board = board_in(page)
    assert (board["ply"], board["ballot"]) == ("3", str(ballot.number))
    assert board["legal"]
    assert f"Ballot {ballot.number}" in page


@pytest.mark.parametrize("other", [{"variant": "international"}, {"fen": "B:W18,32:B1,14"}])
def test_a_ballot_needs_american_from_the_usual_start(ann, other):
    response = client_of(ann).post("/rooms/", {"ballots": "on", **other})
    assert (response.status_code, Game.objects.count()) == (422, 0)
    assert "Ballots are for American checkers" in response.text


def test_a_ballot_cannot_be_taken_back_but_a_later_move_can(ann):
    game = play_moves(new_game(ann, ann, ballot=INFERNO), "18x9")
    assert play.offer_takeback(game.pk, ann.pk).game.path_list == list(INFERNO.moves)
    with pytest.raises(Conflict, match="ballot's moves cannot be taken back"):
        play.offer_takeback(game.pk, ann.pk)


def test_clocks_and_losses_wait_for_each_players_own_first_move(ann, bob):
    game = play_moves(new_game(ann, bob, ballot=INFERNO, clock="5+0", rated=True), "18x9")
    assert not read(game.pk).clock_running
    over = play.resign(game.pk, ann.pk).game
    assert (over.result, over.reason) == (Result.ABORTED, Reason.CALLED_OFF)
    assert read(play_at_random(new_game(ann, bob, ballot=INFERNO, clock="5+0"), 2).pk).clock_running


def test_a_rematch_plays_the_ballot_from_the_other_side_and_then_draws_anew(ann, bob):
    room, played = new_room(ann, bob, ballot=INFERNO), []
    for _ in range(5):
        live = read(Room.objects.get().game_id)
        played.append((live.game.ballot, live.seat_of(ann.pk)))
        play.resign(play_at_random(live.game, 2).pk, ann.pk)
        for player in ann, bob, bob:
            rematch.offer_or_accept(room.pk, player)
    ballots, sides = zip(*played, strict=True)
    assert sides == ("first", "second", "first", "second", "first")
    assert INFERNO == ballots[0] == ballots[1] != ballots[2] == ballots[3] != ballots[4]


def test_the_pdn_has_every_move_from_the_start(client, ann, bob):
    game = play_moves(new_game(ann, bob, ballot=INFERNO), "18x9")
    pdn = client.get(f"/g/{game.public_id}.pdn").text
    assert '[Opening "Ballot 6, Inferno"]' in pdn
    assert "1. 9-13 22-18 2. 10-14 18x9" in pdn
    assert "FEN" not in pdn
