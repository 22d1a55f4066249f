import json
from dataclasses import replace
from pathlib import Path

import pytest

from games.engine.compiler import kernel
from games.engine.kernels import layout
from games.engine.kernels.movegen import generate, is_threatened, own_jumpers
from games.engine.kernels.stack import play, plies_left
from games.engine.searcher import Searcher
from games.rules.moves import captures
from games.rules.rulesets import rule_set
from tests.games.engine.positions import EVERY_RULE_SET, game, scattered

DATA = Path(__file__).parents[2] / "data"
PERFT = json.loads((DATA / "perft.json").read_text())
EDGE_CASES = json.loads((DATA / "positions.json").read_text())
MOST_LEAVES = 10_000_000

every_rule_set = pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
few_or_many = pytest.mark.parametrize("count", [100, pytest.param(1000, marks=pytest.mark.sweep)])


@pytest.fixture(scope="module")
def engine():
    return Searcher()


@kernel
def perft(ws, ply, depth):
    total = generate(ws, ply, own_jumpers(ws, ws.own[ply], ws.other[ply], ws.kings[ply]))
    if depth == 1:
        return total
    leaves = 0
    for index in range(total):
        play(ws, ply, ws.moves[ply, index])
        leaves += perft(ws, ply + 1, depth - 1)
    return leaves


def generated(engine, state):
    engine.load(state)
    return set(engine.ws["moves"][0, : perft(engine.ws, 0, 1)].tolist())


def packed(state, move):
    return layout.view_of(state.rules, state.position).pack(move)


@pytest.mark.parametrize("table", PERFT, ids=lambda table: f"{table['variant']} {table['name']}")
def test_leaf_counts_match_the_perft_tables(engine, table):
    engine.load(game(rule_set(table["variant"]), table["fen"]))
    counts = [count for count in table["counts"] if count <= MOST_LEAVES]
    assert [perft(engine.ws, 0, depth + 1) for depth in range(len(counts))] == counts


def test_the_edge_cases_have_the_moves_of_the_plain_rules(engine):
    for case in EDGE_CASES:
        state = game(rule_set(case["variant"]), case["fen"])
        expected = {packed(state, state.find(path)) for path in case["legal"]}
        assert generated(engine, state) == expected, case["name"]


@every_rule_set
@few_or_many
def test_any_position_has_the_moves_of_the_plain_rules(engine, rules, count):
    for state in scattered(rules, count):
        assert generated(engine, state) == {packed(state, move) for move in state.legal}, state


@every_rule_set
@few_or_many
def test_a_threat_is_a_capture_that_the_other_side_could_make(engine, rules, count):
    for state in scattered(rules, count, most=12):
        engine.load(state)
        passed = state.position._replace(turn=state.position.turn.other)
        threatened = is_threatened(engine.ws, *layout.bitboards(rules, state.position))
        assert threatened == bool(captures(rules, passed)), state


@every_rule_set
@few_or_many
def test_a_move_leaves_the_position_and_countdown_of_the_plain_rules(engine, rules, count):
    ws = engine.ws
    for fresh in scattered(rules, count, most=7):
        state = replace(fresh, quiet_plies=7, limit_plies=(3,) * len(rules.draws.limits[:1]))
        engine.load(state)
        for move in state.legal:
            play(ws, 0, packed(state, move))
            after = state.after(move)
            boards = ws["own"][1], ws["other"][1], ws["kings"][1]
            assert boards == layout.bitboards(rules, after.position), (state, move)
            assert plies_left(ws, 1) == after.countdown.plies, (state, move)
