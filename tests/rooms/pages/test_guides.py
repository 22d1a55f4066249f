"""What the rules pages draw and claim, played out on the real rules."""

import re

import pytest

from games.rules.errors import IllegalMove
from games.rules.fen import parse_start
from games.rules.moves import distinct, legal_moves
from games.rules.position import starting_position
from games.rules.rulesets import RULE_SETS
from games.rules.sides import FIRST, SECOND
from games.rules.state import State, state_after
from rooms.pages.guide import guide_for

GUIDES = [guide_for(rules) for rules in RULE_SETS.values()]
MOVE = re.compile(r"\b[a-h]?\d+(?:[-x][a-h]?\d+)+\b")
QUIET_PLIES = 3
WIN = 100


def each(part):
    return [
        pytest.param(guide.rules, item, id=f"{guide.rules.key}: {item.title}")
        for guide in GUIDES
        for item in getattr(guide, part)
    ]


def lead(rules, position):
    """The first side's lead in material."""
    king_bonus = 2 if rules.movement.flying_kings else 0.5
    first, second = (
        position.count(side) + king_bonus * (position.pieces(side) & position.kings).bit_count()
        for side in (FIRST, SECOND)
    )
    return first - second


def best_lead(rules, position, plies, low=-WIN, high=WIN):
    """That lead after best play by both. Captures are always played out, and cost no depth."""
    moves = distinct(legal_moves(rules, position))
    if not moves:
        return -WIN if position.turn is FIRST else WIN
    if not plies and not moves[0].captured:
        return lead(rules, position)
    for move in moves:
        value = best_lead(rules, position.after(move), plies - (not move.captured), low, high)
        low, high = (max(low, value), high) if position.turn is FIRST else (low, min(high, value))
        if low >= high:
            break
    return low if position.turn is FIRST else high


def state_of(rules, lesson):
    return State(rules, parse_start(rules, lesson.fen) if lesson.fen else starting_position(rules))


@pytest.mark.parametrize("guide", GUIDES, ids=RULE_SETS)
def test_a_cover_shows_a_game_that_could_go_on(guide):
    assert State(guide.rules, parse_start(guide.rules, guide.cover)).outcome is None


@pytest.mark.parametrize(("rules", "lesson"), each("lessons"))
def test_a_lesson_draws_and_names_only_what_the_rules_allow(rules, lesson):
    state = state_of(rules, lesson)
    named = set(MOVE.findall(f"{lesson.path} {lesson.text} {lesson.caption}"))
    legal = set(map(str, state.legal))

    assert state.position.turn is FIRST
    assert named - legal == set(lesson.forbidden)
    for move in lesson.forbidden:
        with pytest.raises(IllegalMove):
            state.find(move)
    if "only move" in lesson.caption:
        assert legal == {lesson.path}
    if lesson.wins:
        assert state.after(state.find(lesson.path)).outcome.winner is FIRST


@pytest.mark.parametrize(("rules", "lesson"), [p for p in each("lessons") if p.values[1].marks])
def test_a_lesson_marks_the_squares_that_a_room_would(rules, lesson):
    legal = state_of(rules, lesson).legal
    marks = {
        name: {rules.geometry.named[square] for square in squares.split(",")}
        for name, squares in (group.split(":") for group in lesson.marks.split())
    }
    if "forced" in marks:
        assert marks == {"forced": {move.start for move in legal if move.captured}}
    else:
        assert marks["target"] == {move.end for move in legal if move.start in marks["selected"]}


@pytest.mark.parametrize(("rules", "trap"), each("traps"))
def test_a_trap_wins_material_against_any_defence(rules, trap):
    caught = state_after(rules, trap.position, [trap.mistake]).position
    sprung = state_after(rules, caught, trap.line.split()[:1]).position
    end = state_after(rules, caught, trap.line.split()).position

    assert trap.position.turn is FIRST
    assert lead(rules, end) < lead(rules, caught)
    assert best_lead(rules, sprung, QUIET_PLIES) < lead(rules, caught)


@pytest.mark.parametrize(("rules", "trap"), each("traps"))
def test_the_better_move_escapes_the_trap(rules, trap):
    caught, safe = (
        best_lead(rules, state_after(rules, trap.position, [move]).position, QUIET_PLIES + 1)
        for move in (trap.mistake, trap.better)
    )
    assert safe >= lead(rules, trap.position)
    assert safe > caught


@pytest.mark.parametrize(
    ("key", "sentence"),
    [
        ("international", "16 moves each against three pieces, at least one of them a king."),
        ("russian", "15 moves each against three or more kings."),
        ("russian", "5 moves each against three pieces that include a king, alone on the long"),
        ("brazilian", "Both sides have a king, with 6 or 7 pieces on the board, and each makes 60"),
        ("pool", "A lone king makes 13 moves against three kings."),
        ("italian", "The same position comes up a fourth time"),
        ("spanish", "12 moves each against three kings, counted from when one of them is on"),
        ("turkish", "50 moves with no capture and no forward move by a man."),
        ("turkish", "Each side is down to one piece."),
    ],
)
def test_the_draws_are_told_from_the_rule_set(key, sentence):
    assert sentence in " ".join(guide_for(RULE_SETS[key]).draws)
