"""Walking through moves that are known to be legal, without generating any."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from games.rules.notation import parse_path
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import SECOND, Side


def positions(rules: RuleSet, start: Position, paths: Iterable[str]) -> list[Position]:
    """The start, then the position after each path."""
    return [start, *(after for _, after in walk(rules, start, paths))]


def walk(rules: RuleSet, start: Position, paths: Iterable[str]) -> Iterator[tuple[Move, Position]]:
    """Each path's move, and the position that it leaves."""
    here = start
    for path in map(parse_path, paths):
        passed = (rules.geometry.between(*hop) or () for hop in pairwise(path))
        taken = [each for hop in passed for each in hop if here.owner(each) is here.turn.other]
        crowns = not here.is_king(path[0]) and bool(rules.crowning_row(here.turn) >> path[-1] & 1)
        move = Move(path, tuple(taken), crowns)
        here = here.after(move)
        yield move, here


def mover(start: Position, ply: int) -> Side:
    return start.turn if ply % 2 else start.turn.other


def move_number(start: Position, ply: int) -> int:
    return (ply + 1 + (start.turn is SECOND)) // 2


def numbered(start: Position, ply: int, path: str) -> str:
    """`7. 11-15` for the first side's move, and `7… 22-18` for the second's."""
    return f"{move_number(start, ply)}{'…' if mover(start, ply) is SECOND else '.'} {path}"
