"""An action does one thing, once, however often or late it is sent."""

import pytest

from games import play
from games.bots.roster import bot_player
from games.models import Game
from games.play.live import read
from games.players import blocks
from games.players.models import FOR_GOOD, Block, Player
from rooms.models import Room
from tests.cast import client_of, new_room, play_moves

DONE, NOT_NOW = 200, 409


def act(room, player, action, **fields):
    return client_of(player).post(f"/r/{room.code}/{action}/", fields, headers={"HX-Request": "1"})


def page(room, player):
    return client_of(player).get(f"/r/{room.code}/").text


def game_in(room):
    return read(Room.objects.get(pk=room.pk).game_id).game


@pytest.fixture
def room(ann, bob):
    room = new_room(ann, bob)
    play_moves(room.game, "11-15 24-20")
    return room


@pytest.fixture
def finished(room, bob):
    play.resign(room.game_id, bob.pk)
    return room


def test_allowing_a_takeback_twice_asks_for_none(room, ann, bob):
    act(room, ann, "takeback/offer")
    assert [act(room, bob, "takeback/accept").status_code for _ in "12"] == [DONE, NOT_NOW]
    assert (game_in(room).ply, game_in(room).takeback_offer) == (0, "")


def test_asking_for_a_takeback_does_not_grant_the_opponents(room, ann, bob):
    act(room, ann, "takeback/offer")
    answer = act(room, bob, "takeback/offer")
    assert (answer.status_code, "Allow or decline" in answer.text) == (NOT_NOW, True)
    assert (game_in(room).ply, game_in(room).takeback_offer) == (2, "first")


def test_a_late_allow_does_not_grant_a_later_request(room, ann, bob):
    act(room, ann, "takeback/offer")
    seen = game_in(room).turn_token
    play_moves(room.game, "8-11")
    act(room, ann, "takeback/offer")
    assert act(room, bob, "takeback/accept", turn=seen).status_code == NOT_NOW
    assert game_in(room).ply == 3


@pytest.mark.parametrize(("opponent", "left"), [("bot", 2), ("self", 3)])
def test_a_takeback_that_needs_no_consent_undoes_one_move_when_sent_twice(ann, opponent, left):
    room = new_room(ann, bot_player(1) if opponent == "bot" else ann)
    seen = play_moves(room.game, "11-15 24-20 8-11 28-24").turn_token
    answers = [act(room, ann, "takeback/offer", turn=seen).status_code for _ in "12"]
    assert (answers, game_in(room).ply) == ([DONE, NOT_NOW], left)


def test_a_takeback_that_crosses_the_reply_still_undoes_the_move_that_was_meant(ann):
    room = new_room(ann, bot_player(1))
    seen = play_moves(room.game, "11-15 24-20 8-11").turn_token
    play_moves(room.game, "28-24")
    answers = [act(room, ann, "takeback/offer", turn=seen).status_code for _ in "12"]
    assert (answers, game_in(room).paths) == ([DONE, NOT_NOW], "11-15 24-20")


def test_a_takeback_request_lapses_on_ones_own_move(room, ann, bob):
    act(room, ann, "takeback/offer")
    play_moves(room.game, "8-11")
    assert act(room, bob, "takeback/accept").status_code == NOT_NOW


def test_a_draw_offer_outlives_its_makers_move(room, ann, bob):
    act(room, ann, "draw/offer")
    play_moves(room.game, "8-11")
    assert act(room, bob, "draw/accept").status_code == DONE
    assert game_in(room).reason == "agreement"


def test_accepting_a_draw_offer_that_has_lapsed_makes_none(room, ann, bob):
    act(room, ann, "draw/offer")
    play_moves(room.game, "8-11 28-24")
    assert act(room, bob, "draw/accept").status_code == NOT_NOW
    assert (game_in(room).status, game_in(room).draw_offer) == ("playing", "")


def test_a_draw_offer_lapses_with_a_takeback(room, ann, bob):
    for player, action in ((ann, "draw/offer"), (ann, "takeback/offer"), (bob, "takeback/accept")):
        act(room, player, action)
    assert game_in(room).draw_offer == ""


def test_draw_offers_that_cross_agree(room, ann, bob):
    for player in (ann, ann):
        act(room, player, "draw/offer")
    assert game_in(room).status == "playing"
    act(room, bob, "draw/offer")
    assert game_in(room).reason == "agreement"


def test_accepting_a_rematch_that_was_withdrawn_offers_none(finished, ann, bob):
    act(finished, ann, "rematch/offer")
    act(finished, ann, "rematch/withdraw")
    assert act(finished, bob, "rematch/accept").status_code == NOT_NOW
    assert Room.objects.get().rematch_offered_by is None
    assert "Rematch declined" not in page(finished, ann) + page(finished, bob)


def test_a_declined_rematch_is_told_to_whoever_offered_until_the_next_offer(finished, ann, bob):
    act(finished, ann, "rematch/offer")
    act(finished, bob, "rematch/decline")
    assert ["Rematch declined" in page(finished, each) for each in (ann, bob)] == [True, False]
    act(finished, bob, "rematch/offer")
    act(finished, bob, "rematch/withdraw")
    assert "Rematch declined" not in page(finished, ann)


def test_cancelling_too_late_says_that_the_rematch_has_started(finished, ann, bob):
    act(finished, ann, "rematch/offer")
    act(finished, bob, "rematch/accept")
    assert "already started" in act(finished, ann, "rematch/withdraw").text
    assert act(finished, bob, "rematch/accept").status_code == NOT_NOW
    assert Game.objects.count() == 2


@pytest.mark.parametrize("action", ["resign", "draw/offer", "takeback/offer", "claim/win"])
def test_an_old_tab_cannot_act_in_the_next_game(finished, ann, bob, action):
    seen = game_in(finished).turn_token
    for player in (ann, bob):
        act(finished, player, "rematch/offer")
    before = play_moves(game_in(finished), "11-15 24-20")
    answer = act(finished, ann, action, turn=seen)
    assert (answer.status_code, "A new game has started" in answer.text) == (NOT_NOW, True)
    assert game_in(finished).version == before.version


@pytest.mark.parametrize("action", ["rematch", "rematch/offer", "rematch/accept"])
def test_a_block_ends_rematches_both_ways_and_hides_a_standing_offer(finished, ann, bob, action):
    act(finished, bob, "rematch/offer")
    blocks.add(ann, bob, Block.Kind.BLOCK)
    for player in (ann, bob):
        assert act(finished, player, action).status_code == NOT_NOW
        assert 'id="rematch' not in page(finished, player)
    assert Game.objects.count() == 1


def test_no_rematch_is_offered_against_someone_banned(finished, ann, bob):
    assert 'id="rematch"' in page(finished, ann)
    Player.objects.filter(pk=bob.pk).update(banned_until=FOR_GOOD)
    assert 'id="rematch"' not in page(finished, ann)


def test_calling_a_game_off_too_late_does_not_resign_it(ann, bob):
    room = new_room(ann, bob, rated=True)
    seen = play_moves(room.game, "11-15").turn_token
    both_moved = play_moves(room.game, "24-20").turn_token
    route = f"/r/{room.code}/resign/"
    refused = client_of(ann).post(route, {"turn": seen})
    assert refused.status_code == 409
    assert "resigning would lose the game" in refused.text
    # Whoever saw that they would lose does, though the game has gone on since.
    play_moves(room.game, "8-11")
    assert client_of(ann).post(route, {"turn": both_moved}).status_code == 302
    room.game.refresh_from_db()
    assert (room.game.result, room.game.reason) == ("second", "resignation")
