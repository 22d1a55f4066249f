import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games import play
from games.lib.refusals import NotFound, Refusal
from games.people.programs import tokens
from games.play.live import read
from games.players.models import Player
from games.rules.rulesets import RULE_SETS
from rooms.api import shapes
from rooms.api.answers import BadToken
from rooms.api.models import HalfCapture
from tests.cast import new_game, play_moves

FORK = "W:W46,50:B41,32,22,23,5"
"""46x37x28, and then on to 17 or to 19."""


@pytest.fixture
def fork(bot, ann):
    return new_game(bot.player, ann, variant="international", fen=FORK)


def paths(game):
    return list(game.moves.order_by("ply").values_list("path", flat=True))


def test_a_capture_is_stored_only_when_it_is_whole(bot, fork):
    bot.hop(fork, "4637")
    bot.hop(fork, "3728")
    assert (paths(fork), read(fork.pk).game.version) == ([], fork.version)
    bot.hop(fork, "2817")
    assert paths(fork) == ["46x37x28x17"]
    assert not HalfCapture.objects.exists()


def test_a_hop_that_comes_again_or_late_does_no_harm(bot, fork):
    for hop in ("4637", "4637", "3728", "4637", "2819", "2819", "3728"):
        bot.hop(fork, hop)
    play_moves(fork, "5-10")
    bot.hop(fork, "2819")
    assert paths(fork) == ["46x37x28x19", "5-10"]


def test_a_client_that_starts_again_may_choose_another_capture(bot, ann):
    game = new_game(bot.player, ann, variant="international", fen="W:W46,50:B41,32,44,34,5")
    for hop in ("4637", "5039", "3930"):
        bot.hop(game, hop)
    assert paths(game) == ["50x39x30"]


def test_a_bad_hop_names_its_cause_and_keeps_the_half(bot, fork):
    bot.hop(fork, "4637")
    codes = []
    for hop in ("5044", "3731", "37", "3799", "32-28"):
        with pytest.raises(Refusal) as refusal:
            bot.hop(fork, hop)
        assert refusal.value.message
        codes.append(refusal.value.code)
    assert codes[2:] == ["api-move-malformed", "move-off-board", "api-move-malformed"]
    assert "move-jump-could-be-optional" not in codes
    bot.hop(fork, "372817")
    with pytest.raises(Refusal, match="turn"):
        bot.hop(fork, "5044")
    assert paths(fork) == ["46x37x28x17"]


def test_a_move_can_offer_a_draw_or_accept_one(bot, ann):
    game = new_game(bot.player, ann, variant="international")
    bot.hop(game, "3228", offering_draw=True)
    assert read(game.pk).game.draw_offer == "first"
    play_moves(game, "17-21")
    play.offer_draw(game.pk, ann.pk)
    bot.hop(game, "3732", offering_draw=True)
    assert read(game.pk).game.result == "draw"


def test_only_a_good_token_moves_and_only_in_its_own_game(bot, ann, bob, fork):
    with pytest.raises(NotFound):
        bot.hop(new_game(ann, bob), "1115")
    row = Player.objects.filter(pk=bot.player.pk)
    row.update(banned_until=timezone.now() + timedelta(days=1))
    with pytest.raises(BadToken):
        bot.hop(fork, "4637")
    row.update(banned_until=timezone.now() - timedelta(days=1))
    bot.hop(fork, "4637")
    tokens.revoke(bot.player)
    with pytest.raises(BadToken):
        bot.hop(fork, "3728")


@pytest.mark.parametrize(
    ("variant", "hop", "path", "key", "fen"),
    [
        ("international", "3228", "32-28", "standard", "startpos"),
        ("russian", "2218", "c3-d4", "russian", "startpos"),
        ("brazilian", "2117", "a3-b4", "brazilian", "startpos"),
        ("american", "0913", "9-13", "american", "B:W21,"),
    ],
)
def test_squares_are_numbers_and_white_is_the_fens(bot, ann, variant, hop, path, key, fen):
    game = new_game(bot.player, ann, variant=variant)
    bot.hop(game, hop)
    whole = shapes.game_full(read(game.pk), bot.player)
    assert (paths(game), whole["state"]["moves"], whole["variant"]["key"]) == ([path], hop, key)
    assert whole["initialFen"].startswith(fen)
    assert whole["white" if fen == "startpos" else "black"]["title"] == "BOT"


@pytest.mark.sweep
@pytest.mark.parametrize("variant", RULE_SETS)
def test_a_whole_game_can_be_played_by_the_hops_that_are_streamed(bot, variant):
    other, chance = type(bot)("Scarecrow"), random.Random(1)
    game = new_game(bot.player, other.player, variant=variant)
    while not (live := read(game.pk)).game.is_over:
        path = str(chance.choice(live.state.legal))
        for hop in shapes.hops(variant, path).split():
            (other if live.game.ply % 2 else bot).hop(game, hop)
        assert read(game.pk).game.path_list == [*live.game.path_list, path]
