"""Every shipped puzzle, checked by the rules alone."""

import json
from collections import Counter
from datetime import date
from functools import cache
from io import StringIO

import pytest
from django.core.management import call_command

from games.learn.puzzles import collection, daily
from games.learn.puzzles.collection import Goal, Theme
from games.learn.puzzles.miner.themes import drags, is_plain, themes_of
from games.rules.fen import parse_fen
from games.rules.geometry import squares_of
from games.rules.moves import distinct
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN
from games.rules.state import replay

every_board = pytest.mark.parametrize("rules", collection.rule_sets(), ids=lambda each: each.key)


@cache
def lines(rules):
    return {
        puzzle: list(replay(rules, puzzle.position, puzzle.solution))
        for puzzle in collection.by_rating(rules)
    }


def as_the_mover_sees_it(rules, position):
    """The same for a position and its mirror image, with the board turned and colours swapped."""
    beyond = len(rules.geometry.squares) + 1
    return tuple(
        frozenset(
            square if position.turn is rules.top_side else beyond - square
            for square in squares_of(pieces)
        )
        for pieces in (*map(position.pieces, (position.turn, position.turn.other)), position.kings)
    )


@pytest.mark.parametrize(
    ("rules", "least", "each"),
    [(AMERICAN, 1500, 10), (INTERNATIONAL, 750, 10), (RUSSIAN, 300, 4), (BRAZILIAN, 300, 4)],
)
def test_there_are_enough_of_every_kind(rules, least, each):
    puzzles = collection.by_rating(rules)
    kinds = Counter(
        kind
        for puzzle in puzzles
        for kind in (*puzzle.themes, puzzle.goal, min(len(puzzle.solution), 9))
    )
    assert len(puzzles) >= least
    assert [kind for kind in (*Theme, *Goal, 1, 3, 5, 7, 9) if kinds[kind] < each] == []
    assert puzzles[each].rating < 750
    assert puzzles[-each].rating > 2000


@every_board
def test_the_last_move_leads_to_each(rules):
    for puzzle in collection.by_rating(rules):
        (last,) = replay(rules, puzzle.before, [puzzle.last_move])
        assert last.after.position == puzzle.position, puzzle.id


@every_board
def test_a_tenth_are_reached_by_their_games_from_the_first_move(rules):
    for puzzle in collection.by_rating(rules)[::10]:
        *_, last = replay(rules, starting_position(rules), puzzle.history.split())
        reached = last.before.position, str(last.move), last.after.position, last.after.outcome
        assert reached == (puzzle.before, puzzle.last_move, puzzle.position, None), puzzle.id


@every_board
def test_each_starts_with_a_choice_and_stops_once_its_point_is_plain(rules):
    for puzzle, line in lines(rules).items():
        assert len(distinct(line[0].before.legal)) > len(distinct(puzzle.accepted(0))), puzzle.id
        plain = [end for end in range(1, len(line) + 1, 2) if is_plain(line[:end], puzzle.goal)]
        assert plain == [len(line)], puzzle.id
        assert not drags(line), puzzle.id
        assert puzzle.themes == themes_of(line) != (), puzzle.id


@every_board
def test_an_equal_move_is_accepted_at_the_end_only(rules):
    with_equals = [puzzle for puzzle in collection.by_rating(rules) if puzzle.also]
    assert with_equals
    for puzzle in with_equals:
        last = [str(move) for move in puzzle.accepted(len(puzzle.solution) - 1)]
        assert last[0] == puzzle.solution[-1]
        assert set(puzzle.also) < set(last)
        assert len(distinct(puzzle.accepted(0))) == 1


@every_board
def test_none_repeats_another_or_its_mirror_image_or_its_tail(rules):
    starts = Counter(as_the_mover_sees_it(rules, puzzle.position) for puzzle in lines(rules))
    later = {
        as_the_mover_sees_it(rules, ply.before.position)
        for line in lines(rules).values()
        for ply in line[2::2]
    }
    assert max(starts.values()) == 1
    assert not later & starts.keys()


def test_past_days_keep_their_puzzles():
    days = [date(2026, month, 1) for month in (1, 6, 12)]
    assert [daily.puzzle_of(day).id for day in days] == ["c95847465a", "f8464e8c37", "320c7c8722"]


def test_an_id_depends_on_the_position_alone():
    """Players' progress refers to ids, so this value must never change."""
    position = parse_fen(AMERICAN, "B:W19,20:B2,7,11,12")
    assert collection.id_of(AMERICAN, position) == "d07705006f"


@every_board
def test_the_command_lists_each_puzzle(rules):
    output = StringIO()
    call_command("puzzles", "--variant", rules.key, stdout=output)
    rows = [json.loads(line) for line in output.getvalue().splitlines()]
    assert len({row["id"] for row in rows}) == len(collection.by_rating(rules))
    for row in rows:
        puzzle = collection.by_id(row["id"])
        assert (puzzle.rules, puzzle.position) == (rules, parse_fen(rules, row["fen"]))
        assert (row["solution"], row["themes"]) == ([*puzzle.solution], [*puzzle.themes])
        assert row["rating"] == puzzle.rating


def test_the_command_says_which_rule_sets_have_puzzles():
    output, errors = StringIO(), StringIO()
    call_command("puzzles", "--variant", "nigerian", stdout=output, stderr=errors)
    assert output.getvalue() == ""
    assert "These have: american, international, russian, brazilian" in errors.getvalue()
