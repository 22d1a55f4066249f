"""Merging, deleting and exporting a player."""

import json
from datetime import timedelta

from django.utils import timezone

from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.models import User
from tests.notices import titles
from tests.trophies.playing import (
    end,
    held,
    member,
    played,
    points,
    rows_of,
    settle_all,
    start,
    tally,
)
from trophies.admin import revoke
from trophies.models import Award, Fact, Standing


def test_a_merge_keeps_every_game_and_trophy_and_counts_each_once(ann):
    mia = member()
    earlier = played(ann, "kings-1", at=timezone.now() - timedelta(days=9))
    played(mia, "nigerian-quiet")
    together = held(ann) | held(mia)
    merge(ann.pk, mia.pk)
    assert held(mia) == together
    assert points(mia) == sum(award.trophy.points for award in mia.awards.all())
    assert (tally(mia, "games"), mia.facts.count()) == (2, 2)
    assert mia.awards.get(code="first-win").game == earlier
    assert rows_of(ann) == 0
    assert not Standing.objects.filter(player=ann).exists()


def test_combined_totals_earn_a_trophy_for_the_game_that_reached_it(ann):
    mia = member()
    *_, third = [played(player) for player in (ann, mia, ann)]
    merge(ann.pk, mia.pk)
    assert mia.awards.get(code="streak-3").game == third
    assert titles(mia).count("Warming Up") == 1


def test_a_game_between_the_two_is_one_game_and_no_win(ann):
    mia = member()
    played(ann, against=mia)
    merge(ann.pk, mia.pk)
    assert (tally(mia, "games"), tally(mia, "wins")) == (1, 0)
    assert mia.facts.get().outcome == "both"
    assert "first-win" in held(mia)


def test_five_wins_a_day_hold_across_the_two(ann, bob):
    mia, now = member(), timezone.now()
    for player in (ann, mia) * 3:
        played(player, against=bob, at=now)
    merge(ann.pk, mia.pk)
    assert tally(mia, "wins") == 5


def test_opponents_histories_name_the_member(ann, bob):
    mia = member()
    played(ann, against=bob)
    merge(ann.pk, mia.pk)
    assert bob.facts.get().opponent == mia


def test_a_game_that_was_waiting_to_be_settled_counts_for_the_member(ann):
    mia = member()
    end(start(ann), ann)
    merge(ann.pk, mia.pk)
    settle_all()
    assert ("first-win" in held(mia), held(ann)) == (True, set())


def test_a_merge_does_not_undo_a_revocation(ann):
    mia, moderator = member(), User.objects.create(username="mod")
    played(ann, "nigerian-quiet")
    played(mia)
    revoke(mia.awards.get(code="first-win"), moderator, "Arranged")
    revoke(ann.awards.get(code="nigerian-win"), moderator, "Arranged")
    merge(ann.pk, mia.pk)
    assert held(mia) == {"first-game", "american-win"}
    assert points(mia) == 30


def test_deleting_forgets_a_players_rows_and_keeps_the_opponents(ann, bob):
    played(ann, against=bob)
    profiles.delete(ann.pk)
    for model in (Fact, Award, Standing):
        assert [row.player for row in model.objects.all()] == [bob]


def test_a_game_settled_after_a_deletion_counts_for_the_opponent_alone(ann, bob):
    start(ann, against=bob)
    profiles.delete(ann.pk)
    settle_all()
    assert "first-win" in held(bob)
    assert rows_of(ann) == ann.notices.count() == 0


def test_the_export_lists_trophies_and_the_record(ann):
    game = played(ann, outcome="lost")
    data = json.loads(json.dumps(profiles.export(ann), default=str))
    assert [(t["code"], t["game"]) for t in data["trophies"]] == [("first-game", game.public_id)]
    assert (data["trophy_points"], data["record"]) == (15, {"american.lost": 1})
