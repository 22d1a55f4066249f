"""Before both sides have moved, and after a takeback to there."""

import pytest

from games import play
from games.board import render_board
from games.board.words import why_it_ended
from games.lib.refusals import Conflict
from games.models import Reason, Result
from games.people.ratings.models import Rating
from games.play.live import read
from games.rules.ballots import DECK
from tests.cast import let_time_pass, new_game, play_at_random
from tests.games.play.test_binding import BINDING
from tests.trophies.playing import settle_all

STARTS = pytest.mark.parametrize(
    "start", [{}, {"ballot": DECK[1]}, {"fen": "W:W29,30:B3,4"}], ids=["usual", "ballot", "set"]
)


def agree(game, ann, bob):
    play.offer_draw(game.pk, ann.pk)
    return play.accept_draw(game.pk, bob.pk).game


@STARTS
@pytest.mark.parametrize("plies", [0, 1])
def test_a_draw_agreed_before_both_have_moved_calls_the_game_off(ann, bob, start, plies):
    game = agree(play_at_random(new_game(ann, bob, rated=True, **start), plies), ann, bob)
    settle_all()
    assert (game.result, Rating.objects.count()) == (Result.ABORTED, 0)
    assert why_it_ended(game).endswith("so it does not count.")


@pytest.mark.parametrize(("plies", "ratings"), [(1, 0), (2, 2)])
@pytest.mark.parametrize("end", [agree, lambda game, ann, _: play.resign(game.pk, ann.pk).game])
def test_an_events_game_is_scored_at_once_but_rated_once_both_have_moved(
    ann, bob, end, plies, ratings
):
    game = end(play_at_random(new_game(ann, bob, rated=True, conduct=BINDING), plies), ann, bob)
    settle_all()
    assert (game.result != Result.ABORTED, Rating.objects.count()) == (True, ratings)


@STARTS
@pytest.mark.parametrize("plies_left", [0, 1])
def test_a_takeback_never_stops_the_clocks(ann, bob, start, plies_left):
    game = play_at_random(new_game(ann, bob, clock="1+0", **start), 2)
    live = read(game.pk)
    asker = live.to_move.other if plies_left else live.to_move
    play.offer_takeback(game.pk, live.players[asker])
    live = play.accept_takeback(game.pk, live.players[asker.other])
    assert (live.game.own_plies, live.clock_running) == (plies_left, True)
    assert "data-opening" not in render_board(live, "first")
    with pytest.raises(Conflict, match="seats are fixed"):
        play.stand(game.pk, bob.pk)

    let_time_pass(game, seconds=61)
    play.expire(game.pk)
    game.refresh_from_db()
    assert (game.winner, game.reason) == (asker.other, Reason.TIME)


def test_taking_back_the_only_move_leaves_the_game_as_it_began(ann, bob):
    game = play_at_random(new_game(ann, bob, clock="1+0", strangers=True), 1)
    play.offer_takeback(game.pk, ann.pk)
    live = play.accept_takeback(game.pk, bob.pk)
    assert (live.clock_running, live.deadline()[1]) == (False, Reason.NO_FIRST_MOVE)
    assert "data-opening" in render_board(live, "first")
