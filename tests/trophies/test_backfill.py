from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from tests.notices import titles
from tests.trophies.playing import end, held, played, points, start
from trophies.catalogue import CATALOGUE
from trophies.models import Award, Fact, Standing


def backfill(*arguments):
    output = StringIO()
    call_command("backfill_trophies", *arguments, stdout=output, stderr=output)
    return output.getvalue()


def test_a_new_trophy_with_a_new_feat_goes_to_the_game_that_earned_it(ann, monkeypatch):
    with monkeypatch.context() as before:
        before.delitem(CATALOGUE, "regicide")
        _, proof, _ = [played(ann, name) for name in ("kings-1", "double-with-2-kings", "kings-1")]
    Fact.objects.update(feats={})
    had = points(ann)
    assert backfill() == "regicide: 1\nTrophies awarded: 1\n"
    award = ann.awards.get(code="regicide")
    assert (award.game, award.earned_at, points(ann)) == (proof, proof.finished_at, had + 30)
    assert titles(ann).count("Palace Coup") == 1
    assert backfill() == "Trophies awarded: 0\n"


def test_everything_can_be_rebuilt_from_the_games(ann, bob):
    played(ann, "blocked", against=bob, clock="3+0")
    played(ann, against=ann)
    played(ann, plies=4)

    def everything():
        awards = Award.objects.order_by("player", "code").values_list("player", "code", "game")
        return list(awards), list(Standing.objects.order_by("pk").values())

    before = everything()
    for model in (Fact, Award, Standing):
        model.objects.all().delete()
    backfill()
    assert everything() == before


def test_a_game_keeps_its_day_when_the_player_has_moved(ann):
    played(ann, at=datetime(2025, 3, 10, 12, tzinfo=UTC))
    ann.time_zone = "Pacific/Auckland"
    ann.save()
    backfill()
    assert ann.facts.get().day.day == 10


def test_an_unsettled_game_is_left_to_its_settlement(ann):
    end(start(ann), ann)
    backfill()
    assert not Fact.objects.exists()


def test_one_player_can_be_named(ann, bob):
    played(ann, against=bob)
    Award.objects.all().delete()
    backfill("--player", bob.public_id)
    assert (held(ann), held(bob)) == (set(), {"first-game"})


@pytest.mark.parametrize("typed", ["nobody", "", "\udcff"])
def test_an_unknown_player_is_refused(db, typed):
    with pytest.raises(CommandError, match="No guest or member has the ID"):
        backfill("--player", typed)


def test_a_game_that_does_not_replay_stops_only_its_own_players(ann, bob):
    Game.objects.filter(pk=played(ann).pk).update(paths="1-32 " * 10)
    played(bob)
    Award.objects.all().delete()
    with pytest.raises(CommandError, match="left as they were: 2"):
        backfill()
    assert "first-win" in held(bob)
