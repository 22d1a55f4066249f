from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.engine import network, weights
from games.engine.searcher import Searcher
from games.engine.trainer import bouts, network_fit
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from tests.benchmarks.engine.matches import match, openings

compiles_the_trainer = pytest.mark.sweep


def player(engine):
    return lambda state, *_: engine.run(state, state.legal, depth=5)[0]


@pytest.mark.parametrize("count", [5, pytest.param(20, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("rules", [AMERICAN, INTERNATIONAL], ids=["8x8", "10x10"])
@pytest.mark.sweep
def test_the_shipped_network_beats_the_tuned_weights(rules, count):
    trained, tuned = Searcher(), Searcher(weights.shipped(rules.movement))
    assert match(openings(rules, count, seed=0), player(trained), player(tuned)).share > 0.55


@compiles_the_trainer
def test_the_search_sees_what_a_fit_has_learnt():
    games = bouts.spar(Searcher(weights.shipped(AMERICAN.movement)), AMERICAN, 10, 100, [0])
    samples = network_fit.samples_of(AMERICAN, games)
    samples = samples[np.bitwise_count(samples[:, 0]) == np.bitwise_count(samples[:, 1])]
    samples[:, 3] = 0.7 * 2**20

    fitted = network_fit.fit(AMERICAN, samples, steps=100, seed=0)

    state = openings(AMERICAN, 1, seed=0)[0]
    score = Searcher(trained=network.bake(fitted)).run(state, state.legal[:1], depth=1)[1]
    assert network_fit.error(AMERICAN, fitted, samples) < 0.05
    # After one ply it is the other side that has the move, and with it the reward.
    assert -60 < score < -20


@compiles_the_trainer
def test_the_command_gives_the_same_network_afresh_and_resumed(tmp_path, monkeypatch):
    def train(name, *options):
        rounds = ["--rounds", "3,100,3,1", "3,100,3,2"]
        call_command("train", *rounds, *options, "--output", tmp_path / name, stdout=StringIO())
        return np.concatenate([each.ravel() for each in network.load(tmp_path / name)])

    first, again = train("a.npz"), train("b.npz", "--samples", tmp_path / "samples")
    monkeypatch.delattr(bouts, "spar")
    resumed = train("c.npz", "--samples", tmp_path / "samples")

    assert first.any()
    assert np.array_equal(first, again)
    assert np.array_equal(first, resumed)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rounds", "10,400"], "four positive numbers"),
        (["--rounds", "0,1,1,1"], "four positive numbers"),
        (["--seed", "-1"], "at least 0"),
        (["--variant", "frisian"], "no rule set"),
        (["--output", "no/such/folder/network.npz"], "no folder"),
    ],
)
def test_the_command_refuses_bad_options_before_it_plays(options, message):
    with pytest.raises(CommandError, match=message):
        call_command("train", *options)
