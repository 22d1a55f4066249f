import json
import random
from dataclasses import fields, replace
from itertools import cycle, islice, permutations, product, takewhile
from pathlib import Path

import pytest

from games.engine.compiler import kernel
from games.engine.kernels import layout
from games.engine.kernels.movegen import generate, is_threatened, own_jumpers
from games.engine.kernels.stack import play, plies_left
from games.engine.kernels.workspace import MAX_CAPTURES
from games.engine.kinds import name_of
from games.engine.searcher import Searcher
from games.rules.geometry import mask_of, squares_of
from games.rules.movement import Jumps, Movement, Priority
from games.rules.moves import captures
from games.rules.rulesets import RUSSIAN, rule_set
from games.rules.state import State, is_reversible
from tests.games.engine.positions import EVERY_RULE_SET, endings, game, scattered

DATA = Path(__file__).parents[2] / "data"
PERFT, EDGE_CASES = (
    [
        each
        for kind in ("", "national-")
        for each in json.loads((DATA / f"{kind}{name}").read_text())
    ]
    for name in ("perft.json", "positions.json")
)
SWITCHES = [each.name for each in fields(Movement) if each.type is bool]
PRIORITIES = [order for length in range(5) for order in permutations(Priority, length)]
MOVEMENTS = [
    Movement(size, jumps=jumps, **dict(zip(SWITCHES, switches, strict=True)))
    for size, jumps in product((8, 10), Jumps)
    for switches in product((False, True), repeat=len(SWITCHES))
    if size == 8 or not switches[SWITCHES.index("straight")]
]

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


@kernel
def one_ply(ws, move):
    """The position after a move at the root, and the counts that go with it."""
    root = ws.nodes & 0
    play(ws, root, move)
    return (
        ws.own[1],
        ws.other[1],
        ws.kings[1],
        ws.marked[1],
        plies_left(ws, root + 1),
        ws.reversible[1] > 0,
    )


def as_the_rules_have_it(state, move):
    after = state.after(move)
    marked = layout.view_of(state.rules, after.position).bitboard(after.position.marked)
    boards = layout.bitboards(state.rules, after.position)
    return *boards, marked, after.countdown.plies, is_reversible(state.position, move)


def agrees(engine, state):
    """Whether the engine's own moves lead to just the positions that the rules' do."""
    engine.load(state)
    moves = engine.ws["moves"][0, : perft(engine.ws, 0, 1)].tolist()
    expected = {as_the_rules_have_it(state, move) for move in state.legal}
    found = {one_ply(engine.ws, move) for move in moves}
    if len({move.effect for move in state.legal if move.captured}) > MAX_CAPTURES:
        return found <= expected and len(moves) >= MAX_CAPTURES
    return found == expected


def with_marks(state, rng):
    if state.rules.movement.jumps is not Jumps.HUFF:
        return state
    waiting = squares_of(state.position.pieces(state.position.turn.other))
    marked = mask_of(square for square in waiting if rng.random() < 0.2)
    return State(state.rules, state.position._replace(marked=marked))


@pytest.mark.parametrize("most", [500_000, pytest.param(200_000_000, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("table", PERFT, ids=lambda table: f"{table['variant']} {table['name']}")
def test_leaf_counts_match_the_perft_tables(engine, table, most):
    engine.load(game(rule_set(table["variant"]), table["fen"]))
    counts = list(takewhile(lambda count: count <= most, table["counts"]))
    assert [perft(engine.ws, 0, depth + 1) for depth in range(len(counts))] == counts


def test_the_edge_cases_have_the_moves_of_the_plain_rules(engine):
    for case in EDGE_CASES:
        state = game(rule_set(case["variant"]), case["fen"])
        assert sorted(map(str, state.legal)) == sorted(case["legal"]), case["name"]
        assert agrees(engine, state), case["name"]


@every_rule_set
@few_or_many
def test_any_position_has_the_moves_of_the_plain_rules(engine, rules, count):
    rng = random.Random(count)
    for state in scattered(rules, count, most=32 if rules.movement.straight else None):
        assert agrees(engine, state := with_marks(state, rng)), state


@pytest.mark.parametrize("orders", [1, pytest.param(8, marks=pytest.mark.sweep)])
def test_every_combination_of_options_has_the_moves_of_the_plain_rules(engine, orders):
    rng = random.Random(orders)
    for seed, (movement, priority) in enumerate(zip(MOVEMENTS * orders, cycle(PRIORITIES))):
        ordered = replace(movement, priority=priority)
        rules = replace(RUSSIAN, movement=ordered, right_corner=rng.random() < 0.5)
        for state in scattered(rules, 3, most=20, seed=seed):
            assert agrees(engine, state := with_marks(state, rng)), state


def test_no_two_ways_of_moving_share_a_name():
    every = [replace(each, priority=order) for each, order in product(MOVEMENTS, PRIORITIES)]
    assert len(set(map(name_of, every))) == len(every)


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
def test_an_ending_is_counted_down_as_by_the_plain_rules(engine, rules, count):
    rng = random.Random(count)
    for pieces in (3, 4, 5, 7):
        for state in islice(endings(rules, pieces, crowned=0.8), count // 20):
            for _ in range(8):
                if state.outcome:
                    break
                assert agrees(engine, state), state
                move = rng.choice(state.legal)
                (offered,) = engine.offer(state, [move])
                assert one_ply(engine.ws, offered) == as_the_rules_have_it(state, move), state
                state = state.after(move)
