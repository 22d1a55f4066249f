"""Each term of a game does one thing, and every field that changes in play is stored."""

import pytest

from games import play
from games.models import ClaimWait, Game, Reason
from games.play import table
from games.play.live import read
from tests.cast import new_game, play_moves

pytestmark = pytest.mark.django_db


def test_strangers_get_all_the_terms_and_friends_none(ann, bob):
    assert play.Conduct.of(new_game(ann, bob)) == play.Conduct(0, "friend", False, False)
    strangers = new_game(ann, bob, strangers=True)
    assert play.Conduct.of(strangers) == play.Conduct(60, "stranger", True, True)


def test_a_first_move_limit_needs_no_strangers(ann, bob):
    game = new_game(ann, bob, conduct=play.Conduct(first_move_seconds=300))
    due, reason = read(game.pk).deadline()
    assert ((due - game.turn_started_at).total_seconds(), reason) == (300, Reason.NO_FIRST_MOVE)
    assert (game.strangers, game.listed, game.phrases_only) == (False, False, False)


def test_a_rematch_keeps_the_terms(ann, bob):
    conduct = play.Conduct(claim_wait=ClaimWait.STRANGER, listed=True)
    game = play_moves(new_game(ann, bob, conduct=conduct), "11-15 24-20")
    assert play.Conduct.of(play.rematch(play.resign(game.pk, ann.pk).game).game) == conduct


def test_only_fields_of_the_game_are_called_fixed():
    assert {field.attname for field in Game._meta.concrete_fields} >= table._FIXED


def test_a_field_that_no_list_names_is_saved(ann, bob):
    game = new_game(ann, bob)
    with table.holding(game.pk) as live:
        live.game.stand_in_moved = live.game.rated = True
        table.save(live)
    assert Game.objects.filter(stand_in_moved=True, rated=True).get() == game
