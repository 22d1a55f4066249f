import pytest

from games import play
from games.bots.roster import bot_player
from games.lib.refusals import Conflict
from games.models import Game
from rooms.display.snapshot import Snapshot
from rooms.play import rematch
from tests.cast import new_room, play_moves


def now(room):
    return Snapshot.of(room.pk)


def play_again(room, *players):
    for player in players:
        rematch.offer_or_accept(room.pk, player)


def test_a_rematch_swaps_sides_and_keeps_the_terms(ann, bob):
    room = new_room(ann, bob, variant="nigerian", free_capture=True, clock="3+2", fen="W:W40:B10")
    first = play.resign(room.game_id, ann.pk).game
    play_again(room, bob, bob)
    assert (now(room).live.game, now(room).room.rematch_offered_by) == (first, bob)
    play_again(room, ann)
    second = now(room).live.game
    assert now(room).seats == {"first": bob, "second": ann}
    assert (second.rules, second.clock, second.fen) == (first.rules, "3+2", "W:W40:B10")
    assert (second.rematch_of, second.status) == (first, "playing")


def test_a_second_tap_after_the_rematch_is_made_changes_nothing(ann, bob):
    room = new_room(ann, bob)
    play.resign(room.game_id, ann.pk)
    play_again(room, ann, bob, bob, ann)
    assert Game.objects.count() == 2
    assert now(room).room.rematch_offered_by is None


def test_the_score_follows_the_players_across_sides(ann, bob):
    room = new_room(ann, bob)
    for _ in range(2):
        play.resign(play_moves(now(room).live.game, "11-15 24-20").pk, bob.pk)
        play_again(room, ann, bob)
    play_moves(now(room).live.game, "11-15 24-20")
    for player in (ann, bob):
        play.offer_draw(now(room).live.game.pk, player.pk)
    play_again(room, ann, bob)
    assert now(room).seats["first"] == bob
    assert now(room).score() == {"first": 0.5, "second": 2.5}


def test_a_declined_offer_is_gone(ann, bob):
    room = new_room(ann, bob)
    play.resign(room.game_id, ann.pk)
    play_again(room, ann)
    rematch.decline(room.pk, bob)
    play_again(room, bob)
    assert Game.objects.count() == 1


def test_a_bot_accepts_at_once(ann):
    room = new_room(ann, bot_player(2))
    play.resign(room.game_id, ann.pk)
    play_again(room, ann)
    game = now(room).live.game
    assert (game.bot_side, game.bot_due_at is not None) == ("first", True)


def test_there_is_no_rematch_of_a_game_in_progress(ann, bob):
    with pytest.raises(Conflict, match="Finish"):
        play_again(new_room(ann, bob), ann)
