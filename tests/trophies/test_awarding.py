from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import play
from games.bots.roster import bot_player
from games.models import Game, Reason
from games.rules.fen import format_fen
from games.rules.state import state_after
from games.signals import game_finished
from tests.cast import client_of, guest, new_game, play_at_random
from tests.notices import titles
from tests.trophies.playing import (
    end,
    finish,
    held,
    played,
    points,
    repeat_before,
    rows_of,
    settle_all,
    start,
    tally,
)
from trophies.catalogue import CATALOGUE
from trophies.ledger import recount
from trophies.models import Award, Standing
from trophies.trophy import Level

NOON = datetime(2025, 3, 10, 12, tzinfo=UTC)


def test_a_first_game_gives_both_players_trophies_and_points(ann, bob):
    game = played(ann, against=bob)
    assert held(ann) == {"first-game", "first-win", "american-win"}
    assert held(bob) == {"first-game"}
    assert (points(ann), points(bob)) == (45, 15)
    assert {(a.game, a.earned_at) for a in Award.objects.all()} == {(game, game.finished_at)}


def test_a_toast_waits_for_the_next_visit_with_its_picture(ann):
    played(ann, outcome="lost")
    client, notice = client_of(ann), ann.notices.get()
    toasts = client.post("/notices/").text
    assert "Pull Up a Chair" in toasts
    assert "toast-bronze" in toasts
    assert client.get(notice.picture)["Content-Type"] == "image/svg+xml"


def test_a_new_level_is_announced_once(ann):
    played(ann)
    played(ann)
    assert titles(ann).count("You reached level 2") == 1


@pytest.mark.parametrize(
    ("total", "level"),
    [
        (0, Level(1, 0, 30)),
        (29, Level(1, 29, 30)),
        (30, Level(2, 0, 60)),
        (1400, Level(10, 50, 300)),
    ],
)
def test_points_add_up_to_levels(total, level):
    assert Level.at(total) == level


def test_a_repeated_signal_counts_nothing_twice(ann):
    game = played(ann)
    before = Standing.objects.get(player=ann).tallies, ann.notices.count()
    game_finished.send(Game, game=game)
    assert (Standing.objects.get(player=ann).tallies, ann.notices.count()) == before


def test_a_bot_earns_nothing(ann):
    bot = bot_player(3)
    played(ann, outcome="lost", against=bot)
    assert held(ann) == {"first-game"}
    assert rows_of(bot) == bot.notices.count() == 0


def test_an_aborted_game_leaves_no_trace(ann):
    play.abort(start(ann).pk, Reason.MODERATOR)
    settle_all()
    assert rows_of(ann) == 0


def test_a_game_under_ten_plies_is_on_the_record_and_earns_nothing(ann):
    played(ann, plies=9)
    assert (held(ann), tally(ann, "record.american.won")) == (set(), 1)


def test_a_custom_start_earns_nothing(ann, bob):
    usual = new_game(ann, bob)
    fen = format_fen(usual.rules, state_after(usual.rules, usual.start, ["11-15"]).position)
    finish(play_at_random(new_game(ann, bob, fen=fen), plies=30), ann)
    assert not Award.objects.exists()


def test_a_game_on_one_device_is_one_game_played_and_no_more(ann):
    played(ann, "no-pieces", against=ann)
    assert (held(ann), tally(ann, "games")) == ({"first-game"}, 1)


def test_a_hint_rules_out_wins_and_feats(ann):
    game = start(ann, "long", plies=60, against=bot_player(1))
    play.use_help(game.pk, ann.pk)
    finish(game, ann)
    assert held(ann) == {"first-game"}


def test_a_takeback_rules_out_wins_and_feats_for_both(ann, bob):
    game = start(ann, "long", plies=60, against=bob)
    play.takeback(game.pk, bob.pk)
    play.takeback(game.pk, ann.pk)
    finish(game, ann)
    assert held(ann) == held(bob) == {"first-game"}


@pytest.mark.parametrize("rival", [guest, lambda: bot_player(1)], ids=["person", "bot"])
def test_only_five_wins_a_day_count_against_one_opponent(ann, rival):
    rival = rival()
    for _ in range(5):
        played(ann, against=rival, at=NOON)
    played(ann, "kings-3", against=rival, at=NOON)
    assert (tally(ann, "wins"), tally(ann, "win-streak"), tally(ann, "games")) == (5, 5, 6)
    assert "first-king" not in held(ann)

    played(ann, at=NOON)
    played(ann, against=rival, at=NOON + timedelta(days=1))
    assert tally(ann, "wins") == 7


def test_hopping_between_time_zones_does_not_renew_the_five_wins(ann, bob):
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] * 4:
        ann.time_zone = zone
        ann.save()
        played(ann, against=bob, at=NOON)
    assert tally(ann, "wins") == 5


@pytest.mark.parametrize("outcome", ["lost", "drawn"])
def test_a_loss_or_a_draw_ends_a_streak(ann, outcome):
    for result in ("won", "won", outcome, "won"):
        played(ann, outcome=result)
    assert (tally(ann, "win-streak"), tally(ann, "best-win-streak")) == (1, 2)


def test_a_hint_in_a_lost_game_does_not_save_a_streak(ann):
    played(ann)
    game = start(ann, against=bot_player(8))
    play.use_help(game.pk, ann.pk)
    finish(game, ann, "lost")
    assert tally(ann, "win-streak") == 0


@pytest.mark.parametrize(("zone", "days"), [("UTC", 1), ("Pacific/Auckland", 2)])
def test_days_are_those_of_the_players_time_zone(db, zone, days):
    player = guest(time_zone=zone)
    played(player, at=NOON - timedelta(hours=2))
    played(player, at=NOON)
    assert tally(player, "day-streak") == days


def test_a_missed_day_ends_a_run_of_days(ann):
    for day in (0, 1, 3):
        played(ann, at=NOON + timedelta(days=day))
    assert (tally(ann, "day-streak"), tally(ann, "best-day-streak")) == (1, 2)


def test_a_platinum_stays_when_its_board_gains_a_trophy(ann, monkeypatch):
    platinum = CATALOGUE["american-platinum"]
    for code in platinum.parts:
        Award.objects.create(player=ann, code=code, earned_at=timezone.now())
    played(ann)
    monkeypatch.setitem(CATALOGUE, platinum.code, replace(platinum, parts=(*platinum.parts, "new")))
    played(ann)
    recount(ann)
    assert platinum.code in held(ann)


def test_counting_again_gives_the_same_standing(ann, bob):
    for name, outcome in (("kings-2", "won"), ("nigerian-quiet", "lost"), ("down-2", "drawn")):
        played(ann, name, outcome, against=bob)
    running = Standing.objects.values().get(player=ann)
    assert recount(ann) == []
    assert Standing.objects.values().get(player=ann) == running


def test_settling_does_not_read_the_players_history(ann, bob):
    repeat_before(played(ann, against=bob), ann, 20)
    game = end(start(ann, against=bob), ann)
    with CaptureQueriesContext(connection) as queries:
        settle_all()
    reads = [q["sql"] for q in queries if 'FROM "trophies_fact"' in q["sql"]]
    assert len(reads) == 1
    assert reads[0].endswith(f'WHERE "trophies_fact"."game_id" = {game.pk}')
