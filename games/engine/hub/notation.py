"""Positions and moves as the protocol writes them.

A position lists the squares from the top left, with the side that starts as White at the bottom.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from games.engine.hub.lines import HubError
from games.rules.errors import excerpt
from games.rules.fen import format_fen, parse_start
from games.rules.geometry import mask_of
from games.rules.position import Move, Position
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS, RuleSet
from games.rules.sides import FIRST, SECOND
from games.rules.state import State

VARIANTS = {"normal": INTERNATIONAL, "standard": INTERNATIONAL, "english": AMERICAN, **RULE_SETS}

_MOVE = re.compile(r"[0-9]{1,2}(-[0-9]{1,2}|(x[0-9]{1,2}){2,})")


@dataclass(frozen=True, eq=False)
class Notation:
    rules: RuleSet
    listed: tuple[int, ...]
    """Our squares, in the order of a position."""
    numbers: dict[int, int]
    """What a move calls each of our squares."""

    def read_game(self, position: str, moves: str) -> State:
        state = State(self.rules, self._read_position(position))
        for text in moves.split():
            state = _after(self, state, text)
        if (outcome := state.outcome) and outcome.winner:
            raise HubError("The game is over in this position.")
        # A client that plays on has other draw rules. Under ours, any move would be as good.
        return State(self.rules, state.position) if outcome else state

    def write(self, move: Move) -> str:
        return ("x" if move.captured else "-").join(map(str, self._numbers_of(move)))

    def find(self, state: State, text: str) -> Move:
        if not _MOVE.fullmatch(text):
            raise HubError(f"{excerpt(text)} is not a move such as 32-28 or 28x19x23.")
        start, end, *captured = map(int, re.split("[-x]", text))
        for move in state.legal:
            if self._numbers_of(move) == [start, end, *sorted(captured)]:
                return move
        example = f" One legal move is {self.write(state.legal[0])}." if state.legal else ""
        raise HubError(f"{text} is not legal in {self.rules.name}.{example}")

    def _numbers_of(self, move: Move) -> list[int]:
        number = self.numbers.__getitem__
        return [number(move.start), number(move.end), *sorted(map(number, move.captured))]

    def _read_position(self, text: str) -> Position:
        if not re.fullmatch(f"[WB][wbWBe]{{{len(self.listed)}}}", text):
            raise HubError(
                f"A position in {self.rules.name} is W or B, then one of w, b, W, B and e"
                f" for each of {len(self.listed)} squares."
            )
        board = list(zip(self.listed, text[1:], strict=True))
        first, second, kings = (
            mask_of(square for square, piece in board if piece in kind)
            for kind in ("wW", "bB", "WB")
        )
        position = Position(first, second, kings, FIRST if text[0] == "W" else SECOND)
        return parse_start(self.rules, format_fen(self.rules, position))


@cache
def notation_of(variant: str, *, as_pydraughts: bool) -> Notation:
    """Moves number the squares in a position's order, except `as_pydraughts` has since 0.6."""
    rules = VARIANTS[variant]
    squares, cells = rules.geometry.squares, rules.geometry.cells
    listed = numbered = tuple(squares[::-1] if rules.top_side is FIRST else squares)
    if as_pydraughts and variant == "english":
        numbered = tuple(squares)
    elif as_pydraughts and rules.lettered:
        numbered = tuple(sorted(squares, key=lambda square: -cells[square][0]))
    return Notation(rules, listed, {square: n for n, square in enumerate(numbered, 1)})


@lru_cache(maxsize=1024)
def _after(notation: Notation, state: State, text: str) -> State:
    """Clients send the whole game before each move, while the engine's clock runs."""
    return state.after(notation.find(state, text))
