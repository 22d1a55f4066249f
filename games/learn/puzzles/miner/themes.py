"""What a line of play shows, by the rules alone. A line starts and ends with the solver's move."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from games.learn.puzzles.collection import Goal, Theme
from games.rules.geometry import squares_of
from games.rules.moves import legal_moves
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.state import Ply, State

_LONGEST_RUN = 3
_MOST_QUIET = 2


def themes_of(line: Sequence[Ply]) -> tuple[Theme, ...]:
    taken, given = _captured(line[::2]), _captured(line[1::2])
    swings = (len(ply.move.captured) * (-1) ** index for index, ply in enumerate(line))
    gives_first = min(accumulate(swings)) < 0
    one_buys_more = gives_first and given == 1 and taken > 1
    holds = {
        Theme.TWO_FOR_ONE: one_buys_more and taken == 2,
        Theme.MANY_FOR_ONE: one_buys_more and taken > 2,
        Theme.SACRIFICE: gives_first and not one_buys_more,
        # A king that merely comes with a simple shot is not its point.
        Theme.BREAKTHROUGH: (given >= 2 or taken <= given) and _breaks_through(line),
        Theme.TRAP: _traps(line),
        Theme.ENDING: is_ending(line[0].before),
        Theme.RIGHT_CAPTURE: bool(line[0].move.captured),
    }
    return tuple(theme for theme in Theme if holds[theme])


def is_ending(state: State) -> bool:
    return sum(map(state.position.count, Side)) <= state.rules.size


def is_plain(line: Sequence[Ply], goal: Goal) -> bool:
    """Whether the solver has something to show for the line, and no exchange is under way."""
    start, end = line[0].before, line[-1].after
    if not end.legal:
        return True
    if end.legal[0].captured:
        return False
    solver = start.position.turn
    was, now = (_lead(start.rules, state.position, solver) for state in (start, end))
    if goal is Goal.SAVE:
        return now >= max(was, 0) and _captured(line[::2]) >= 2
    if now > max(was, 0) and line[-1].move.captured:
        return True
    return _captured(line[1::2]) > 0 and _breaks_through(line)


def drags(line: Sequence[Ply]) -> bool:
    """Whether the defender marks time, or the solver takes a long walk on a crowded board."""
    steps = ((one.move, other.move) for one, other in pairwise(line[1::2]))
    marks_time = any(one.path == other.path[::-1] and not one.captured for one, other in steps)
    return marks_time or (len(_quiet_moves(line)) > _MOST_QUIET and not is_ending(line[0].before))


def _quiet_moves(line: Sequence[Ply]) -> list[int]:
    """Where the solver neither takes nor gives."""
    return [
        at
        for at in range(0, len(line) - 1, 2)
        if not (line[at].move.captured or line[at + 1].move.captured)
    ]


def _captured(plies: Sequence[Ply]) -> int:
    return sum(len(ply.move.captured) for ply in plies)


def _lead(rules: RuleSet, position: Position, side: Side) -> float:
    """In men."""
    crown = 2 if rules.movement.flying_kings else 0.3
    own, other = (
        pieces.bit_count() + crown * (pieces & position.kings).bit_count()
        for pieces in (position.pieces(side), position.pieces(side.other))
    )
    return round(own - other, 1)


def _traps(line: Sequence[Ply]) -> bool:
    """A move that offers nothing wins a piece all the same, or the pieces left cannot move."""
    end = line[-1].after
    if not end.legal and end.position.count(end.position.turn):
        return True
    return any(_captured(line[at::2]) > _captured(line[at + 1 :: 2]) for at in _quiet_moves(line))


def _breaks_through(line: Sequence[Ply]) -> bool:
    """The solver gets a first king, or a man that cannot be stopped, and had neither before."""
    rules, start, end = line[0].before.rules, line[0].before.position, line[-1].after.position
    solver = start.turn
    if start.pieces(solver) & start.kings or not line[-1].after.legal:
        return False
    if not (end.pieces(solver) & end.kings or _has_runner(rules, end)):
        return False
    return not _has_runner(rules, start._replace(turn=solver.other)) and not any(
        move.crowns for move in line[0].before.legal
    )


def _has_runner(rules: RuleSet, position: Position) -> bool:
    """Whether the side that has just moved has a man that will crown, whatever the replies."""
    side, cells = position.turn.other, rules.geometry.cells
    far_row = rules.size - 1 if side is rules.top_side else 0
    return any(
        _crowns(rules, position, square, rows)
        for square in squares_of(position.pieces(side) & ~position.kings)
        if (rows := abs(cells[square][0] - far_row)) <= _LONGEST_RUN
    )


def _crowns(rules: RuleSet, position: Position, square: int, steps: int) -> bool:
    for reply in legal_moves(rules, position):
        after = position.after(reply)
        if square in reply.captured or not any(
            move.crowns or (steps > 1 and _crowns(rules, after.after(move), move.end, steps - 1))
            for move in legal_moves(rules, after)
            if move.start == square
        ):
            return False
    return True
