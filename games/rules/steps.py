"""Walking through moves that are known to be legal, without checking them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from games.rules.geometry import mask_of
from games.rules.movement import Jumps
from games.rules.moves import captures, marking
from games.rules.notation import parse_path, written
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import SECOND, Side


def positions(rules: RuleSet, start: Position, paths: Iterable[str]) -> list[Position]:
    """The start, then the position after each path."""
    return [start, *(after for _, after in walk(rules, start, paths))]


def walk(rules: RuleSet, start: Position, paths: Iterable[str]) -> Iterator[tuple[Move, Position]]:
    """Each path's move, and the position that it leaves."""
    here = start
    for path in paths:
        move = _move(rules, here, parse_path(rules, path))
        here = here.after(move)
        yield move, here


def _move(rules: RuleSet, here: Position, path: tuple[int, ...]) -> Move:
    geometry, movement, prey = rules.geometry, rules.movement, here.pieces(here.turn.other)
    if prey >> path[0] & 1:
        return Move(geometry, path, path[:1])
    passed = (each for hop in pairwise(path) for each in geometry.between(*hop) or ())
    # Where jumped pieces leave at once, a king may pass a square again.
    taken = tuple(dict.fromkeys(each for each in passed if prey >> each & 1))
    reached = mask_of(path[1:] if movement.crowns_in_passing else path[-1:])
    crowns = not here.is_king(path[0]) and bool(rules.crowning_row(here.turn) & reached)
    move = Move(geometry, path, taken, crowns)
    if movement.jumps is Jumps.HUFF and not taken:
        return marking(move, captures(rules, here))
    return move


def mover(start: Position, ply: int) -> Side:
    return start.turn if ply % 2 else start.turn.other


def move_number(start: Position, ply: int) -> int:
    return (ply + 1 + (start.turn is SECOND)) // 2


def numbered(start: Position, ply: int, path: str) -> str:
    """`7. 11-15` for the first side's move, and `7… 22-18` for the second's."""
    return f"{move_number(start, ply)}{'…' if mover(start, ply) is SECOND else '.'} {written(path)}"
