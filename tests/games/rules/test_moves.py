from operator import attrgetter

import pytest

from games.rules.fen import format_fen, parse_fen
from games.rules.moves import MAX_ROUTES, distinct, every_route, legal_moves, perft
from games.rules.notation import find_move
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS, rule_set
from tests.games.rules.support import FREE_CAPTURE, THICKET, cases, legal_paths, played

MOST_LEAVES = 20_000
MOVEMENT = attrgetter("movement", "geometry", "top_side")


def named(case):
    return f"{case['variant']}: {case['name']}"


@pytest.mark.parametrize(
    "case", cases("positions.json") + cases("national-positions.json"), ids=named
)
def test_an_edge_case_has_exactly_its_listed_moves_in_every_rule_set_that_moves_alike(case):
    movement = MOVEMENT(rule_set(case["variant"]))
    for rules in (rules for rules in RULE_SETS.values() if MOVEMENT(rules) == movement):
        assert legal_paths(rules, case["fen"]) == sorted(case["legal"])
        assert len(distinct(played(rules, case["fen"]).legal)) == case["distinct_moves"]
        for path, fen in case.get("after", {}).items():
            assert format_fen(rules, played(rules, case["fen"], path).position) == fen


@pytest.mark.parametrize("most", [MOST_LEAVES, pytest.param(10**6, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("case", cases("perft.json") + cases("national-perft.json"), ids=named)
def test_perft_matches_the_table(case, most):
    rules = rule_set(case["variant"])
    position = parse_fen(rules, case["fen"])
    expected = [count for count in case["counts"] if count <= most]
    assert len(expected) >= 2
    assert [perft(rules, position, n + 1) for n in range(len(expected))] == expected


def test_two_routes_with_the_same_ends_both_play():
    assert legal_paths(AMERICAN, "B:W6,7,14,15,32:B2") == ["2x11x18", "2x9x18"]


@pytest.mark.parametrize("path", ["10x17x26x19x10", "10x19x26x17x10"])
def test_a_circle_plays_either_way_and_leaves_the_king_where_it_was(path):
    after = played(AMERICAN, "B:W14,15,22,23,32:BK10", path)
    assert format_fen(AMERICAN, after.position) == "W:W32:BK10"


def test_crowning_ends_an_american_jump():
    assert legal_paths(AMERICAN, "B:W26,27:B22") == ["22x31"]
    assert played(AMERICAN, "B:W26,27:B22", "22x31").position.is_king(31)


def test_an_international_man_is_not_crowned_in_passing():
    assert legal_paths(INTERNATIONAL, "W:W13:B7,8,45") == ["13x2x11"]
    assert not played(INTERNATIONAL, "W:W13:B7,8,45", "13x2x11").position.kings


def test_an_international_man_must_capture_backward():
    assert legal_paths(INTERNATIONAL, "W:W32:B1,37") == ["32x41"]


def test_a_jumped_piece_blocks_until_the_move_ends():
    assert legal_paths(INTERNATIONAL, "W:WK39:B34,43") == ["39x25", "39x30", "39x48"]


def test_free_capture_allows_the_shorter_capture_but_no_quiet_move():
    assert legal_paths(FREE_CAPTURE, "W:W32,45:B19,28,40") == ["32x23x14", "45x34"]


def test_under_free_capture_a_king_goes_on_only_from_a_landing_that_can_jump():
    fen = "W:WK46:B18,37"
    going_on = ["46x23x1", "46x23x12", "46x23x7"]
    stopping = ["46x10", "46x14", "46x19", "46x28", "46x32", "46x5"]
    assert legal_paths(FREE_CAPTURE, fen) == sorted(going_on + stopping)
    assert legal_paths(INTERNATIONAL, fen) == going_on


def test_past_the_cap_one_route_is_offered_for_each_effect():
    position = parse_fen(INTERNATIONAL, THICKET)
    routes, offered = every_route(INTERNATIONAL, position), legal_moves(INTERNATIONAL, position)
    assert len(offered) < MAX_ROUTES < len(routes)
    assert {move.effect for move in offered} == {move.effect for move in routes}


def test_a_route_that_is_not_offered_can_still_be_played():
    position = parse_fen(INTERNATIONAL, THICKET)
    offered = legal_moves(INTERNATIONAL, position)
    other = next(move for move in every_route(INTERNATIONAL, position) if move not in offered)
    assert find_move(INTERNATIONAL, position, str(other), offered) == other
