"""From a move's text to a legal move, or to the reason why it is none."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from games.rules.errors import AmbiguousMove, IllegalMove, MalformedMove, MoveError, excerpt
from games.rules.moves import captures, distinct, every_route, permitted, steps
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

_PATH = re.compile(r"[0-9]{1,2}(?:[-xX][0-9]{1,2}){1,50}")
_SEPARATOR = re.compile("[-xX]")


def parse_path(text: str) -> tuple[int, ...]:
    """The squares of `11-15` or `9x18x27`."""
    if not _PATH.fullmatch(text := text.strip()):
        raise MalformedMove(f"{excerpt(text)} is not a move. Write it like 11-15 or 9x18x27.")
    return tuple(map(int, _SEPARATOR.split(text)))


def find_move(
    rules: RuleSet, position: Position, text: str, legal: Sequence[Move] | None = None
) -> Move:
    """The legal move with this full path. Pass `legal` if it is already known."""
    path = parse_path(text)
    if legal is None:
        # The other pieces' steps cannot match, so they are not generated.
        legal = permitted(rules, captures(rules, position)) or steps(rules, position, 1 << path[0])
    for move in legal:
        if move.path == path:
            return move
    # `legal` may hold only one of several equal routes, and the others are legal too.
    routes = every_route(rules, position)
    for move in routes:
        if move.path == path:
            return move
    raise refusal(rules, position, path, routes)


class Duty(NamedTuple):
    """A capture that the player to move is bound to make."""

    kind: Literal["jump", "backward", "most"]
    squares: tuple[int, ...]
    """Of the pieces that can make it."""
    pieces: int
    """How many it takes."""

    def sentence(self, rules: RuleSet) -> str:
        noun = rules.piece_word if len(self.squares) == 1 else f"{rules.piece_word}s"
        who = f"The {noun} on {_listed(self.squares, 'and')}"
        if self.kind == "most":
            return f"You must take {rules.count_pieces(self.pieces)}. {who} can."
        if self.kind == "backward":
            return f"You must jump, even backward. {who} can capture."
        return f"You must jump. {who} can capture."


def duty_of(rules: RuleSet, position: Position, legal: Sequence[Move]) -> Duty | None:
    if not legal or not legal[0].captured:
        return None
    squares, pieces = tuple(sorted({move.start for move in legal})), len(legal[0].captured)
    if rules.must_take_most and pieces > 1:
        return Duty("most", squares, pieces)
    only_backward = all(
        not position.is_king(move.start) and _is_backward(rules, position, *move.path[:2])
        for move in legal
    )
    return Duty("backward" if only_backward else "jump", squares, pieces)


def obligation(rules: RuleSet, position: Position, legal: Sequence[Move]) -> str:
    """What the player to move is bound to do, in words; empty when no capture is due."""
    duty = duty_of(rules, position, legal)
    return duty.sentence(rules) if duty else ""


def choices(rules: RuleSet, position: Position, legal: Sequence[Move]) -> dict[str, object]:
    """What a board needs in order to take a move."""
    return {"legal": list(map(str, legal)), "duty": obligation(rules, position, legal)}


def refusal(
    rules: RuleSet, position: Position, path: tuple[int, ...], legal: Sequence[Move]
) -> MoveError:
    """Why `path`, which is none of the `legal` routes, cannot be played."""
    start, end = path[0], path[-1]
    for square in path:
        if square not in rules.geometry.squares:
            return IllegalMove(f"There is no square {square} on this board.")
    if position.owner(start) is not position.turn:
        return IllegalMove(f"You have no {rules.piece_word} on {start}.")
    if unfinished := [move for move in legal if move.path[: len(path)] == path]:
        return IllegalMove(f"You must keep jumping: {list_routes(unfinished)}.")
    same_ends = [move for move in legal if move.captured and (move.start, move.end) == path]
    if len(distinct(same_ends)) > 1:
        return AmbiguousMove(
            f"{start}x{end} could be {list_routes(same_ends)}. Give the whole path."
        )
    if same_ends:
        return IllegalMove(f"Give every square of the jump: {list_routes(same_ends)}.")
    for move in legal:
        if move.captured and path[: len(move.path)] == move.path:
            why = "Crowning ends the move" if move.crowns else "There is nothing more to jump"
            return IllegalMove(f"{why}. Stop on {move.end}.")
    if duty := obligation(rules, position, legal):
        return IllegalMove(_why_no_capture(rules, position, path, legal) or duty)
    return IllegalMove(_why_no_step(rules, position, start, path[1]))


def _why_no_capture(
    rules: RuleSet, position: Position, path: tuple[int, ...], legal: Sequence[Move]
) -> str:
    """What is wrong with `path` when a capture is due; empty if the duty to jump says it all."""
    own = [move for move in legal if move.start == path[0]]
    chains = [move for move in captures(rules, position) if move.start == path[0]]
    hops, taken = 0, set[int]()
    for at in range(1, len(path)):
        if chain := next((move for move in chains if move.path[: at + 1] == path[: at + 1]), None):
            hops, taken = at, set(chain.captured[:at])
    onward = [move for move in own if move.path[: hops + 1] == path[: hops + 1]]
    if (hops and not onward) or any((move.start, move.end) == path for move in chains):
        most = rules.count_pieces(len(legal[0].captured))
        return f"Another route takes more. You must take {most}: {list_routes(own)}." if own else ""
    fault = _why_no_jump(rules, position, path[: hops + 2], taken)
    if hops:
        return f"{fault} You must keep jumping: {list_routes(onward)}.".lstrip()
    return fault and f"{fault} {obligation(rules, position, legal)}"


def _why_no_jump(rules: RuleSet, position: Position, path: tuple[int, ...], taken: set[int]) -> str:
    """Why the last hop of `path` is no lawful jump; empty if it passes over nothing."""
    start, end = path[-2:]
    passed = rules.geometry.between(start, end) or ()
    over = [square for square in passed if square != path[0] and position.owner(square)]
    king = position.is_king(path[0])
    if not over:
        return ""
    if end != path[0] and position.owner(end):
        return f"Square {end} is taken."
    if len(over) > 1:
        return f"Jump one {rules.piece_word} at a time."
    if position.owner(over[0]) is position.turn:
        return f"You cannot jump your own {rules.piece_word}."
    if over[0] in taken:
        return f"The {rules.piece_word} on {over[0]} has been jumped already."
    if not (king or rules.men_capture_backward) and _is_backward(rules, position, start, end):
        return f"A {rules.man_word} cannot jump backward."
    return f"A {'king' if king else rules.man_word} jumps exactly two squares."


def _why_no_step(rules: RuleSet, position: Position, start: int, end: int) -> str:
    passed = rules.geometry.between(start, end)
    king = position.is_king(start)
    if start == end:
        return f"The {rules.piece_word} must leave {start}."
    if passed is None:
        return f"Move along a diagonal: {end} is not on one from {start}."
    if position.owner(end):
        return f"Square {end} is taken."
    if not king and _is_backward(rules, position, start, end):
        return f"A {rules.man_word} cannot move backward."
    if blocker := next(filter(position.owner, passed), None):
        return f"The {rules.piece_word} on {blocker} is in the way."
    if passed and not (king and rules.flying_kings):
        return f"A {'king' if king else rules.man_word} moves one square at a time."
    return "A move that captures nothing ends after one step."


def _is_backward(rules: RuleSet, position: Position, start: int, end: int) -> bool:
    return (end < start) is (position.turn is rules.top_side)


def list_routes(moves: Iterable[Move]) -> str:
    """A few different moves in words: `2x9x18 or 2x11x18`."""
    routes = distinct(moves)
    others = [f"one of {len(routes) - 3} others"] if len(routes) > 4 else routes[3:]
    return _listed([*routes[:3], *others], "or")


def _listed(items: Sequence[object], conjunction: str) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
