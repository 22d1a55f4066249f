from dataclasses import replace
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.engine import network, weights
from games.engine.searcher import Searcher
from games.engine.trainer import bouts, weights_fit
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS, RUSSIAN, rule_set
from tests.benchmarks.engine.matches import match, openings

compiles_the_tuner = pytest.mark.sweep


def player(tuned):
    engine = Searcher(tuned)
    return lambda state, *_: engine.run(state, state.legal, depth=2)[0]


@compiles_the_tuner
def test_self_play_is_repeated_by_its_seed():
    def samples(seed):
        return bouts.spar(Searcher(weights.blank()), AMERICAN, 2, 300, [seed])

    assert np.array_equal(samples(1), samples(1))
    assert not np.array_equal(samples(1), samples(2))


@compiles_the_tuner
def test_a_fit_learns_what_the_targets_reward():
    games = bouts.spar(Searcher(weights.blank()), AMERICAN, 10, 300, [0])
    samples = weights_fit.samples_of(AMERICAN, games)
    samples = samples[np.bitwise_count(samples[:, 0]) == np.bitwise_count(samples[:, 1])]
    samples[:, 3] = 40
    engine = Searcher(weights_fit.fit(AMERICAN, samples, seed=0, steps=100))
    state = openings(AMERICAN, 1, seed=0)[0]
    # After one ply it is the other side that has the move, and with it the reward.
    assert -60 < engine.run(state, state.legal[:1], depth=1)[1] < -20


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(rules, id=key, marks=() if rules is AMERICAN else pytest.mark.sweep)
        for key, rules in RULE_SETS.items()
    ],
)
def test_the_shipped_weights_beat_counting_material(rules):
    starts, shipped = openings(rules, 10, seed=0), weights.shipped(rules.movement)
    assert match(starts, player(shipped), player(weights.blank())).share > 0.7


def test_a_way_of_moving_has_its_own_weights_or_borrows_the_nearest():
    movements = {rules.movement for rules in RULE_SETS.values()}
    assert len({weights.shipped(movement).tobytes() for movement in movements}) == len(movements)

    for movement, lender in {
        rule_set("nigerian", True, "huff").movement: INTERNATIONAL.movement,
        replace(RUSSIAN.movement, lifts_at_once=True): RUSSIAN.movement,
    }.items():
        assert np.array_equal(weights.shipped(movement), weights.shipped(lender))
        assert network.shipped(movement) is network.shipped(lender)


@compiles_the_tuner
def test_the_command_writes_weights_and_resumes_from_its_samples(tmp_path, monkeypatch):
    monkeypatch.setitem(weights_fit.fit.__kwdefaults__, "steps", 20)

    def tune(name):
        options = ["--games", "2", "2", "--nodes", "200", "--samples", tmp_path / "samples"]
        call_command("tune", *options, "--output", tmp_path / name, stdout=StringIO())
        return weights.load(tmp_path / name)

    first = tune("first.npz")
    monkeypatch.delattr(bouts, "spar")
    assert first.any()
    assert np.array_equal(tune("again.npz"), first)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--games", "0"], "at least 1"),
        (["--games", "1", "--variant", "frisian"], "no rule set"),
        (["--games", "1", "--like", "turkish"], "not played on the board"),
        (["--games", "1", "--output", "no/such/folder/weights.npz"], "no folder"),
    ],
)
def test_the_command_refuses_bad_options_before_it_plays(options, message):
    with pytest.raises(CommandError, match=message):
        call_command("tune", *options)
