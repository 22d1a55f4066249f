"""From a move's text to a legal move, or to the reason why it is none."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from games.rules.errors import AmbiguousMove, IllegalMove, MalformedMove, MoveError, Phrase, excerpt
from games.rules.moves import captures, distinct, every_route, permitted, steps
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

_PATH = re.compile(r"[0-9]{1,2}(?:[-xX][0-9]{1,2}){1,50}")
_SEPARATOR = re.compile("[-xX]")
_DUTIES = {"jump": "move-must-jump", "backward": "move-must-jump-back", "most": "move-must-take"}


def parse_path(text: str) -> tuple[int, ...]:
    """The squares of `11-15` or `9x18x27`."""
    if not _PATH.fullmatch(text := text.strip()):
        raise MalformedMove("move-malformed", text=excerpt(text))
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

    def refusal(self, rules: RuleSet) -> IllegalMove:
        *others, last = self.squares
        squares = Phrase("list-and", others=_commas(others), last=last) if others else last
        return IllegalMove(
            _DUTIES[self.kind],
            count=len(self.squares),
            squares=squares,
            piece=rules.piece_word,
            most=self.pieces,
        )

    def sentence(self, rules: RuleSet) -> str:
        return self.refusal(rules).message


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
            return IllegalMove("move-off-board", square=square)
    if position.owner(start) is not position.turn:
        return IllegalMove("move-no-piece", piece=rules.piece_word, square=start)
    if unfinished := [move for move in legal if move.path[: len(path)] == path]:
        return IllegalMove("move-keep-jumping", routes=list_routes(unfinished))
    same_ends = [move for move in legal if move.captured and (move.start, move.end) == path]
    if len(distinct(same_ends)) > 1:
        return AmbiguousMove("move-ambiguous", start=start, end=end, routes=list_routes(same_ends))
    if same_ends:
        return IllegalMove("move-shortened", routes=list_routes(same_ends))
    for move in legal:
        if move.captured and path[: len(move.path)] == move.path:
            code = "move-past-crowning" if move.crowns else "move-past-last-jump"
            return IllegalMove(code, square=move.end)
    if duty := duty_of(rules, position, legal):
        return _why_no_capture(rules, position, path, legal, duty.refusal(rules))
    return _why_no_step(rules, position, start, path[1])


def _why_no_capture(
    rules: RuleSet,
    position: Position,
    path: tuple[int, ...],
    legal: Sequence[Move],
    duty: IllegalMove,
) -> IllegalMove:
    """What is wrong with `path` when a capture is due. Often the `duty` says it all."""
    own = [move for move in legal if move.start == path[0]]
    chains = [move for move in captures(rules, position) if move.start == path[0]]
    hops, taken = 0, set[int]()
    for at in range(1, len(path)):
        if chain := next((move for move in chains if move.path[: at + 1] == path[: at + 1]), None):
            hops, taken = at, set(chain.captured[:at])
    onward = [move for move in own if move.path[: hops + 1] == path[: hops + 1]]
    if (hops and not onward) or any((move.start, move.end) == path for move in chains):
        if not own:
            return duty
        most, piece = len(legal[0].captured), rules.piece_word
        return IllegalMove("move-takes-too-few", count=most, piece=piece, routes=list_routes(own))
    if hops:
        duty = IllegalMove("move-keep-jumping", routes=list_routes(onward))
    fault = _why_no_jump(rules, position, path[: hops + 2], taken)
    return IllegalMove("move-fault-and-duty", fault=fault, duty=duty) if fault else duty


def _why_no_jump(
    rules: RuleSet, position: Position, path: tuple[int, ...], taken: set[int]
) -> IllegalMove | None:
    """Why the last hop of `path` is no lawful jump, unless it passes over nothing."""
    start, end = path[-2:]
    passed = rules.geometry.between(start, end) or ()
    over = [square for square in passed if square != path[0] and position.owner(square)]
    king = position.is_king(path[0])
    if not over:
        return None
    if end != path[0] and position.owner(end):
        return IllegalMove("move-square-taken", square=end)
    if len(over) > 1:
        return IllegalMove("move-jumps-two", piece=rules.piece_word)
    if position.owner(over[0]) is position.turn:
        return IllegalMove("move-jumps-own", piece=rules.piece_word)
    if over[0] in taken:
        return IllegalMove("move-jumps-again", piece=rules.piece_word, square=over[0])
    if not (king or rules.men_capture_backward) and _is_backward(rules, position, start, end):
        return IllegalMove("move-jumps-backward", man=rules.man_word)
    return IllegalMove("move-king-jumps-far" if king else "move-man-jumps-far", man=rules.man_word)


def _why_no_step(rules: RuleSet, position: Position, start: int, end: int) -> IllegalMove:
    passed = rules.geometry.between(start, end)
    king = position.is_king(start)
    if start == end:
        return IllegalMove("move-stays", piece=rules.piece_word, square=start)
    if passed is None:
        return IllegalMove("move-not-diagonal", start=start, end=end)
    if position.owner(end):
        return IllegalMove("move-square-taken", square=end)
    if not king and _is_backward(rules, position, start, end):
        return IllegalMove("move-steps-backward", man=rules.man_word)
    if blocker := next(filter(position.owner, passed), None):
        return IllegalMove("move-blocked", piece=rules.piece_word, square=blocker)
    if passed and not (king and rules.flying_kings):
        code = "move-king-steps-far" if king else "move-man-steps-far"
        return IllegalMove(code, man=rules.man_word)
    return IllegalMove("move-steps-twice")


def _is_backward(rules: RuleSet, position: Position, start: int, end: int) -> bool:
    return (end < start) is (position.turn is rules.top_side)


def list_routes(moves: Iterable[Move]) -> Phrase | str:
    """A few different moves: `2x9x18 or 2x11x18`."""
    *others, last = distinct(moves)
    if len(others) > 3:
        return Phrase("list-or-more", others=_commas(others[:3]), more=len(others) - 2)
    return Phrase("list-or", others=_commas(others), last=str(last)) if others else str(last)


def _commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
