"""The shipped puzzles. This is plain data, so web processes can import it without numba.

`data/` has a file for each rule set that has puzzles, with a line of JSON for each.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from games.rules.fen import format_fen, parse_fen
from games.rules.position import Move, Position
from games.rules.rulesets import RULE_SETS, RuleSet
from games.rules.state import state_after

ID_LENGTH = 10


class Goal(StrEnum):
    WIN = "win"
    SAVE = "save"


class Theme(StrEnum):
    TWO_FOR_ONE = "two-for-one"
    MANY_FOR_ONE = "many-for-one"
    SACRIFICE = "sacrifice"
    BREAKTHROUGH = "breakthrough"
    TRAP = "trap"
    ENDING = "ending"
    RIGHT_CAPTURE = "right-capture"


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    """From the rule set and `position` alone, so mining again keeps the players' progress."""
    rules: RuleSet
    before: Position
    last_move: str
    """The opponent's, which leads from `before` to `position`."""
    position: Position
    """The solver is to move."""
    solution: tuple[str, ...]
    """Both sides' full paths. The first and the last are the solver's."""
    also: tuple[str, ...]
    """Moves as good as the solution's last. No earlier move has an equal."""
    goal: Goal
    themes: tuple[Theme, ...]
    rating: int
    game: int = 0
    """The number of the self-play game that `last_move` branches from."""
    history: str = ""
    """That game's full paths as far as `before`, and then `last_move`, with spaces between."""

    @property
    def fen(self) -> str:
        return format_fen(self.rules, self.position)

    def accepted(self, ply: int) -> list[Move]:
        """The right moves after `ply` moves of the solution, by every route. Its own is first."""
        state = state_after(self.rules, self.position, self.solution[:ply])
        own = state.find(self.solution[ply])
        equals = map(state.find, self.also if ply == len(self.solution) - 1 else ())
        effects = {move.effect for move in (own, *equals)}
        return [own, *(move for move in state.legal if move != own and move.effect in effects)]


def id_of(rules: RuleSet, position: Position) -> str:
    named = f"{rules.key} {format_fen(rules, position)}"
    return hashlib.sha256(named.encode()).hexdigest()[:ID_LENGTH]


def rule_sets() -> list[RuleSet]:
    """Those that have puzzles."""
    return [rules for rules in RULE_SETS.values() if by_rating(rules)]


@cache
def by_rating(rules: RuleSet) -> tuple[Puzzle, ...]:
    """A rule set's puzzles, easiest first. It may have none."""
    return tuple(sorted(read(rules, shipped_path(rules)), key=lambda each: (each.rating, each.id)))


def by_id(puzzle_id: str) -> Puzzle | None:
    return _index().get(puzzle_id)


@cache
def _index() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for rules in rule_sets() for puzzle in by_rating(rules)}


def shipped_path(rules: RuleSet) -> Path:
    return Path(__file__).with_name("data") / f"{rules.key}.jsonl"


def read(rules: RuleSet, path: Path) -> list[Puzzle]:
    lines = path.read_text().splitlines() if path.exists() else []
    return [_from_line(rules, line) for line in lines]


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    """The old file stands until the new one is whole."""
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.write_text("".join(f"{as_line(puzzle)}\n" for puzzle in puzzles))
    unfinished.replace(path)


def as_line(puzzle: Puzzle) -> str:
    return json.dumps(
        {
            "game": puzzle.game,
            "before": format_fen(puzzle.rules, puzzle.before),
            "last_move": puzzle.last_move,
            "fen": puzzle.fen,
            "solution": puzzle.solution,
            "also": puzzle.also,
            "goal": puzzle.goal,
            "themes": puzzle.themes,
            "rating": puzzle.rating,
            "history": puzzle.history,
        },
        separators=(",", ":"),
    )


def _from_line(rules: RuleSet, line: str) -> Puzzle:
    row = json.loads(line)
    position = parse_fen(rules, row["fen"])
    return Puzzle(
        id=id_of(rules, position),
        rules=rules,
        before=parse_fen(rules, row["before"]),
        last_move=row["last_move"],
        position=position,
        solution=tuple(row["solution"]),
        also=tuple(row["also"]),
        goal=Goal(row["goal"]),
        themes=tuple(map(Theme, row["themes"])),
        rating=row["rating"],
        game=row["game"],
        history=row["history"],
    )
