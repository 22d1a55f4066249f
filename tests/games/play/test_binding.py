"""An event's game is forfeited where another would be called off."""

import pytest

from games import play
from games.board.state import BoardState
from games.board.words import why_it_ended
from games.lib.refusals import Forbidden
from games.models import ClaimWait, Reason, Result
from games.play.live import read
from games.rules.ballots import DECK
from games.rules.sides import FIRST, SECOND
from rooms.display.inbox import Waiting
from rooms.models import Room
from rooms.play.seats import open_rooms
from tests.cast import client_of, guest, let_time_pass, new_game, play_moves, terms

BINDING = play.Conduct(120, ClaimWait.EVENT, binding=True)


@pytest.mark.parametrize(
    ("clock", "moves", "wait", "why"),
    [
        ("5+0", "", {"seconds": 121}, "Black made no first move in time, and forfeits."),
        ("1d/move", "", {"hours": 25}, "Black made no first move in time, and forfeits."),
        ("none", "11-15 24-20", {"minutes": 11}, "Black stopped moving, and forfeits."),
    ],
)
def test_whoever_does_not_move_loses(ann, bob, clock, moves, wait, why):
    game = play_moves(new_game(ann, bob, clock=clock, conduct=BINDING), moves)
    clocks = BoardState.of(read(game.pk)).clocks
    assert clocks.first_move_ms or clocks.running
    let_time_pass(game, **wait)
    play.expire(game.pk)
    game.refresh_from_db()
    assert (game.result, why_it_ended(game)) == (Result.SECOND, why)


@pytest.mark.parametrize(
    "end",
    [
        lambda game, ann, bob: play.resign(game, ann),
        lambda game, ann, bob: play.claim(game, bob, as_draw=False),
        lambda game, ann, bob: play.forfeit(game, ann, Reason.MODERATOR),
    ],
)
def test_leaving_before_a_move_loses(ann, bob, end):
    game = new_game(ann, bob, conduct=BINDING)
    assert end(game.pk, ann.pk, bob.pk).game.result == Result.SECOND


def test_there_is_no_takeback(ann, bob):
    game = play_moves(new_game(ann, bob, conduct=BINDING), "11-15 24-20")
    with pytest.raises(Forbidden, match="in an event"):
        play.offer_takeback(game.pk, bob.pk)


def test_rooms_opened_together_each_have_a_whole_game(db, django_assert_max_num_queries):
    tables = [{FIRST: guest(), SECOND: guest()} for _ in range(20)]
    with django_assert_max_num_queries(25):
        rooms = open_rooms(terms(clock="5+0", conduct=BINDING, ballot=DECK[1]), tables)

    for room, seats in zip(Room.objects.order_by("pk"), tables, strict=True):
        live = read(room.game_id)
        assert live.players == {side: player.pk for side, player in seats.items()}
        assert (
            tuple(live.game.moves.order_by("ply").values_list("path", flat=True)) == DECK[1].moves
        )
        assert (live.game.status, list(room.games.all())) == ("playing", [live.game])
        assert live.game.deadline_at
    assert play_moves(rooms[-1].game, str(live.state.legal[0])).ply == 4

    player, url = tables[-1][FIRST], rooms[-1].get_absolute_url()
    assert Waiting.of(player.pk).called_to == url
    client_of(player).get(url)
    assert Waiting.of(player.pk).called_to == ""
