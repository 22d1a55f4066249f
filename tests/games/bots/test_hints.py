from datetime import timedelta

import pytest
from django.utils import timezone

from games import play
from games.bots import hints, tempo
from games.bots.models import Hint
from games.lib.due import lease
from games.models import Game
from games.play.live import read
from games.players.limits import Limit
from tests.cast import client_of, guest, new_game, play_moves
from tests.games.bots.lane import bot_game, let_bot_act

pytestmark = pytest.mark.django_db


def ask(player, game, turn=None):
    turn = read(game.pk).game.turn_token if turn is None else turn
    return client_of(player).post(f"/g/{game.public_id}/hint/", {"turn": turn})


def assert_refused(response, status, cause):
    assert response.status_code == status
    assert cause in response.text
    assert not Hint.objects.exists()
    assert not Game.objects.filter(help_used=True).exists()


def test_a_hint_is_a_good_move_whatever_the_bots_level(either_brain):
    ann, game = bot_game(1, fen="B:W23:B14")
    assert ask(ann, game).status_code == 202

    assert hints.find_next_hint()

    assert ask(ann, game).json() == {"move": "14-17"}
    assert read(game.pk).game.help_used


def test_a_turn_is_searched_once_however_often_it_is_asked_about():
    ann, game = bot_game()
    ask(ann, game)
    ask(ann, game)
    assert hints.find_next_hint()

    assert ask(ann, game).json() == ask(ann, game).json()
    assert not hints.find_next_hint()


def test_the_next_turn_has_a_hint_of_its_own():
    ann, game = bot_game()
    ask(ann, game)
    hints.find_next_hint()
    let_bot_act(play_moves(game, "11-15"))

    assert ask(ann, game).status_code == 202


def test_a_hint_whose_turn_has_passed_is_not_searched():
    ann, game = bot_game()
    ask(ann, game)
    play_moves(game, "11-15")

    assert hints.find_next_hint()
    assert not Hint.objects.exists()


def test_a_dead_workers_hint_falls_due_again():
    ask(*bot_game())
    lease(Hint.objects.all(), "due_at", tempo.LEASE)

    assert not hints.find_next_hint()
    assert Hint.objects.get().due_at < timezone.now() + timedelta(seconds=5)


@pytest.mark.parametrize("one_device", [False, True])
def test_a_game_between_people_has_no_hints(one_device):
    ann = guest()
    game = new_game(ann, ann if one_device else guest("Bob"))

    assert_refused(ask(ann, game), 403, "only for games against a bot")


def test_a_spectator_cannot_ask_for_a_hint_or_read_one(client):
    ann, game = bot_game()
    assert_refused(ask(guest("Bob"), game), 403, "no seat")
    assert_refused(client.post(f"/g/{game.public_id}/hint/"), 403, "joined a game")

    ask(ann, game)
    hints.find_next_hint()
    assert ask(guest("Cy"), game).status_code == 403


def test_there_is_no_hint_on_the_bots_turn_or_after_the_end():
    ann, game = bot_game(bot_first=True)
    assert_refused(ask(ann, game), 409, "Wait for your turn")

    play.resign(game.pk, ann.pk)
    assert_refused(ask(ann, game), 409, "The game is over")


@pytest.mark.parametrize(
    ("turn", "status", "cause"),
    [("", 422, "turn token"), ("old", 409, "has changed"), ("\0", 409, "has changed")],
)
def test_a_wrong_token_gets_no_hint_and_does_not_count_as_help(turn, status, cause):
    assert_refused(ask(*bot_game(), turn), status, cause)


def test_an_unknown_game_is_named_as_the_cause():
    assert_refused(ask(guest(), Game(), "x"), 404, "no game at this address")


def test_new_hints_are_limited_but_asking_again_is_free(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(hints, "HINTS", Limit("too-many-hints", per_player="1 per minute"))
    ann, game = bot_game()
    assert [ask(ann, game).status_code for _ in range(2)] == [202, 202]

    let_bot_act(play_moves(game, "11-15"))
    assert ask(ann, game).status_code == 429


def test_only_old_hints_are_pruned():
    _, game = bot_game()
    Hint.objects.create(game=game, turn=0, created_at=timezone.now() - timedelta(hours=2))
    fresh = Hint.objects.create(game=game, turn=2)

    hints.prune_hints()

    assert Hint.objects.get() == fresh
