import random

import pytest

from games import play
from games.lib.refusals import Conflict, Forbidden, Invalid
from games.models import Move
from games.play.live import read
from games.players.bans import Banned
from games.players.models import FOR_GOOD
from games.rules.rulesets import RULE_SETS
from games.rules.sides import FIRST
from games.rules.state import state_after
from games.signals import game_changed
from tests.cast import guest, new_game, play_moves, terms


def stored(game):
    return list(Move.objects.filter(game=game).order_by("ply").values_list("ply", "side", "path"))


def test_a_move_is_stored_with_its_full_path(ann, bob):
    game = play_moves(new_game(ann, bob, fen="B:W14,23,32:B9"), "9x18x27")
    assert stored(game) == [(1, "first", "9x18x27")]
    assert read(game.pk).game.fen == "W:W32:B27"


def test_the_same_move_sent_twice_is_stored_once(ann, bob):
    game = new_game(ann, bob)
    play.move(game.pk, ann.pk, game.turn_token, "11-15")
    play_moves(game, "22-18")
    again = play.move(game.pk, ann.pk, game.turn_token, "11-15")
    assert again.game.ply == 2
    assert [path for *_, path in stored(game)] == ["11-15", "22-18"]


def test_the_winning_move_can_be_sent_again(ann, bob):
    game = new_game(ann, bob, fen="B:W18:B14")
    play.move(game.pk, ann.pk, game.turn_token, "14x23")
    assert play.move(game.pk, ann.pk, game.turn_token, "14x23").game.result == "first"


@pytest.mark.parametrize("path", ["9-13", "nonsense"])
def test_another_move_on_a_used_token_is_stale(ann, bob, path):
    game = new_game(ann, bob)
    play_moves(game, "11-15")
    with pytest.raises(Conflict, match="board has changed"):
        play.move(game.pk, ann.pk, game.turn_token, path)


def test_the_opponent_cannot_repeat_my_move_as_theirs(ann, bob):
    game = new_game(ann, bob)
    play_moves(game, "11-15")
    with pytest.raises(Conflict):
        play.move(game.pk, bob.pk, game.turn_token, "11-15")


@pytest.mark.parametrize("suffix", ["", "-", "-²", "-" + "9" * 5000, "-\x00"])
def test_a_made_up_token_is_stale(ann, bob, suffix):
    game = new_game(ann, bob)
    with pytest.raises(Conflict):
        play.move(game.pk, ann.pk, game.public_id + suffix, "11-15")


def test_only_the_seats_owner_moves(ann, bob):
    game = new_game(ann, bob)
    for player_id, reason in [
        (bob.pk, "not your turn"),
        (guest().pk, "no seat"),
        (None, "no seat"),
    ]:
        with pytest.raises(Forbidden, match=reason):
            play.move(game.pk, player_id, game.turn_token, "11-15")
    assert stored(game) == []


def test_a_banned_player_cannot_move(bob):
    ann = guest(banned_until=FOR_GOOD)
    game = new_game(ann, bob)
    with pytest.raises(Banned, match="for good"):
        play.move(game.pk, ann.pk, game.turn_token, "11-15")


def test_an_illegal_move_changes_nothing_and_says_why(ann, bob):
    game = new_game(ann, bob, fen="B:W18,32:B1,14")
    with pytest.raises(Invalid, match=r"You must jump.*14"):
        play.move(game.pk, ann.pk, game.turn_token, "1-5")
    assert read(game.pk).game.version == game.version


def test_nobody_moves_before_both_seats_are_filled(ann):
    game = play.create(terms(), {FIRST: ann}).game
    with pytest.raises(Conflict, match="not started"):
        play.move(game.pk, ann.pk, game.turn_token, "11-15")


def test_one_person_plays_both_sides_on_one_device(ann):
    game = play_moves(new_game(ann, ann), "11-15 22-18")
    assert game.one_device
    assert [side for _, side, _ in stored(game)] == ["first", "second"]


@pytest.mark.parametrize(
    ("fen", "paths", "result", "reason"),
    [
        ("B:W18:B14", "14x23", "first", "no-pieces"),
        ("B:W29:B21,22,K30", "30-25", "first", "blocked"),
        ("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32", "draw", "repetition"),
    ],
)
def test_the_board_ends_the_game_and_leaves_it_to_be_settled(ann, bob, fen, paths, result, reason):
    game = read(play_moves(new_game(ann, bob, fen=fen), paths).pk).game
    assert (game.status, game.result, game.reason) == ("over", result, reason)
    assert game.settle_due_at == game.finished_at
    assert game.deadline_at is None


def test_a_position_with_an_empty_side_loads_as_finished(ann):
    game = play.create(terms("international", fen="B:W50:B"), {FIRST: ann}).game
    assert (game.status, game.result, game.reason) == ("over", "first", "no-pieces")


@pytest.mark.parametrize("variant", RULE_SETS)
def test_a_stored_game_resumes_in_the_state_that_a_replay_reaches(ann, bob, variant):
    fen = "W:WKb1,Kc2,d3:BKg8,Kf7,e6" if variant == "turkish" else "W:WK30,K31,22:BK2,K3,10"
    game = new_game(ann, bob, variant=variant, fen=fen)
    chance, live, longest = random.Random(7), read(game.pk), 0
    while not live.game.is_over and live.game.ply < 60:
        safe = [move for move in live.state.legal if not live.state.after(move).legal[0].captured]
        play_moves(game, str(chance.choice(safe or live.state.legal)))
        live = read(game.pk)
        assert live.state == state_after(game.rules, game.start, live.game.path_list)
        longest = max(longest, live.state.quiet_plies)
    assert longest >= 4


def test_a_failed_broadcast_does_not_fail_the_move(ann, bob, django_capture_on_commit_callbacks):
    def fail(**_):
        raise ConnectionError

    game = new_game(ann, bob)
    game_changed.connect(fail)
    try:
        with django_capture_on_commit_callbacks(execute=True) as announcements:
            play_moves(game, "11-15")
    finally:
        game_changed.disconnect(fail)
    assert len(announcements) == 1
    assert len(stored(game)) == 1
