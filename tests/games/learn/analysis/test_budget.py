"""What a request may cost. `pdn-requests`, in the benchmarks, has the times."""

import json
from itertools import count

import pytest

from games.imports import reader, views
from games.imports.models import Import
from games.learn.analysis import files
from games.learn.analysis.views import guards
from games.models import Game
from games.players.limits import Limit
from games.rules import budget as clock
from games.rules import pdn
from games.rules.fen import parse_fen
from games.rules.moves import captures
from games.rules.rulesets import INTERNATIONAL
from tests.games.rules.support import THICKET

TREE = json.dumps({"start": "B:W32:B1", "nodes": [{"parent": -1, "move": "1-5"}]})


@pytest.fixture
def ticking(monkeypatch):
    """Each look at a clock takes a millisecond, so that no test depends on the machine."""

    class Time:
        ticks = count()
        monotonic = thread_time = staticmethod(lambda: next(Time.ticks) / 1000)

    for module in (clock, guards):
        monkeypatch.setattr(module, "time", Time)


@pytest.mark.parametrize("unit", [")", "()", "{} ", "$1", "!?!?!?!?", "* {a}"])
def test_a_flood_of_anything_is_cut_short(ticking, unit):
    with pytest.raises(clock.OverBudget), clock.limited_to(1):
        list(pdn.read_trees("1. 11-15 " + unit * 5000))


def test_so_is_one_position_with_thousands_of_captures(ticking):
    with pytest.raises(clock.OverBudget), clock.limited_to(0.01):
        captures(INTERNATIONAL, parse_fen(INTERNATIONAL, THICKET))


def test_stray_brackets_fail_their_game_early():
    failure, following = pdn.read_games("1. 11-15 " + ")" * 9999 + '\n[Event "B"] 1. 9-13 *')
    assert "close nothing" in failure.error
    assert following.moves == ("9-13",)


@pytest.mark.parametrize(
    ("method", "route", "fields", "why"),
    [
        ("post", "/analysis/import/", {"text": "1. 11-15"}, "takes too long to read"),
        ("post", "/analysis/export/", {"tree": TREE}, "too large to work through"),
        ("post", "/studies/", {"tree": TREE}, "too large to work through"),
        ("post", "/analysis/engine/", {"page": "a" * 8, "serial": 1, "moves": "9-13"}, "too many"),
        ("get", "/analysis/", {}, "too many"),
        ("get", "/analysis/moves/", {"fen": "B:W32:B1"}, "too many"),
        ("get", "/analysis/editor/", {}, "too many"),
        ("get", "/analysis/editor/check/", {}, "too many"),
    ],
)
def test_a_request_past_its_budget_says_why(db, client, monkeypatch, method, route, fields, why):
    monkeypatch.setattr(guards, "SECONDS", 0)
    answer = getattr(client, method)(route, fields)
    assert (answer.status_code, why in answer.text) == (422, True)


def test_an_address_that_has_cost_too_much_must_wait(db, client, settings, monkeypatch, ticking):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        guards, "TENTHS", Limit("too-many-slow-requests", per_address="15 per hour")
    )
    flood = {"text": "1. 11-15 " + "()" * 5000}

    answers = [client.post("/analysis/import/", flood).status_code for _ in range(3)]

    assert answers == [422, 422, 429]


def test_a_small_import_that_is_slow_goes_to_the_lane(db, client, monkeypatch):
    monkeypatch.setattr(views, "AT_ONCE_SECONDS", 0)
    client.post("/import/", {"text": "1. 11-15 *"})
    assert Import.objects.get().is_running

    reader.read_next()

    assert Game.objects.get().paths == "11-15"


def test_a_paste_over_the_limit_is_not_sent_back(client, db):
    refused = client.post("/analysis/import/", {"text": '"' * (files.MAX_BYTES + 1)})
    assert refused.status_code == 422
    assert 'role="alert">That is larger than 1 MB' in refused.text
    assert len(refused.content) < 50_000
