"""The legal moves of a position."""

from collections.abc import Callable, Iterable
from typing import Any

from games.rules import budget
from games.rules.geometry import mask_of, squares_of
from games.rules.movement import Jumps, Priority
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

EVERY_WAY = slice(0, 4)
EVERY_SQUARE = -1

# Flying kings among scattered men can have thousands of routes, most of them the same move.
MAX_ROUTES = 256

MERITS: dict[Priority, Callable[[Position, Move], Any]] = {
    Priority.MOST_PIECES: lambda _position, move: len(move.captured),
    Priority.WITH_KING: lambda position, move: position.is_king(move.start),
    Priority.MOST_KINGS: lambda position, move: sum(map(position.is_king, move.captured)),
    Priority.KINGS_EARLIEST: lambda position, move: tuple(map(position.is_king, move.captured)),
}


def legal_moves(rules: RuleSet, position: Position) -> list[Move]:
    """The full paths to offer a player: all of them, or past `MAX_ROUTES` one for each effect."""
    routes = every_route(rules, position)
    return routes if len(routes) <= MAX_ROUTES else distinct(routes)


def every_route(rules: RuleSet, position: Position, starts: int = EVERY_SQUARE) -> list[Move]:
    """Every legal full path: captures, then the steps of the pieces on `starts`, then huffs.

    Routes with the same effect are all listed; see `distinct`.
    """
    chains = captures(rules, position)
    moves = permitted(rules, position, chains)
    if moves and rules.movement.jumps is Jumps.FORCED:
        return moves
    quiet = steps(rules, position, starts)
    if rules.movement.jumps is not Jumps.HUFF:
        return moves + quiet
    moves += (marking(move, chains) for move in quiet)
    # Someone who has no other move has lost, and may not huff.
    marked = squares_of(position.marked) if moves or steps(rules, position) else ()
    return moves + [Move(rules.geometry, (each, each), (each,)) for each in marked]


def marking(step: Move, declined: list[Move]) -> Move:
    """A step that marks each piece with a capture, even a lesser one. A mark follows its piece."""
    offenders = (step.end if chain.start == step.start else chain.start for chain in declined)
    return step._replace(marks=mask_of(offenders))


def permitted(rules: RuleSet, position: Position, chains: list[Move]) -> list[Move]:
    """Those of a position's `captures` among which the player may choose."""
    for test in rules.movement.priority if len(chains) > 1 else ():
        merits = [MERITS[test](position, move) for move in chains]
        best = max(merits)
        chains = [move for move, merit in zip(chains, merits, strict=True) if merit == best]
    return list(chains)


def distinct(moves: Iterable[Move]) -> list[Move]:
    """One route for each effect: the one that lands right behind each piece, as PDN spells it."""
    routes: dict[tuple[int, int, int], Move] = {}
    for move in moves:
        routes.setdefault(move.effect, move)
    return list(routes.values())


def steps(rules: RuleSet, position: Position, starts: int = EVERY_SQUARE) -> list[Move]:
    """The moves that capture nothing, whether or not a capture rules them out."""
    geometry, side, flying = rules.geometry, position.turn, rules.movement.flying_kings
    rays, occupied = geometry.rays, position.first | position.second
    forward, far_row = _forward(rules, position), rules.crowning_row(side)
    moves = []
    for start in squares_of(position.pieces(side) & starts):
        king = position.kings >> start & 1
        for ray in rays[start] if king else rays[start][forward]:
            for end in ray:
                if occupied >> end & 1:
                    break
                moves.append(Move(geometry, (start, end), (), not king and far_row >> end & 1 > 0))
                if not (king and flying):
                    break
    return moves


def captures(rules: RuleSet, position: Position) -> list[Move]:
    """Every finished chain of jumps, before the priority chooses among them."""
    geometry, movement, side = rules.geometry, rules.movement, position.turn
    rays, lifts, far_row = geometry.rays, movement.lifts_at_once, rules.crowning_row(side)
    crowns_on = far_row if movement.crowns_in_passing else 0
    men_ways = EVERY_WAY if movement.men_capture_backward else _forward(rules, position)
    moves: list[Move] = []

    def extend(
        path: tuple[int, ...], taken: tuple[int, ...], prey: int, blocked: int, king: bool
    ) -> None:
        flies = king and movement.flying_kings
        finished = True
        for ray in rays[path[-1]] if king else rays[path[-1]][men_ways]:
            at = 0
            while flies and at < len(ray) and not blocked >> ray[at] & 1:
                at += 1
            if at + 1 >= len(ray) or not prey >> ray[at] & 1:
                continue
            if lifts and taken and taken[-1] in ray:
                continue
            found, chain, victim = len(moves), (*taken, ray[at]), 1 << ray[at]
            left = blocked ^ victim if lifts else blocked
            for landing in ray[at + 1 :]:
                if blocked >> landing & 1:
                    break
                finished = False
                crowned = king or crowns_on >> landing & 1 > 0
                extend((*path, landing), chain, prey ^ victim, left, crowned)
                if not flies:
                    break
            if flies and movement.lands_to_go_on:
                onward = [move for move in moves[found:] if move.captured != chain]
                moves[found:] = onward or moves[found:]
        if finished and taken:
            crowns = not position.is_king(path[0]) and (king or far_row >> path[-1] & 1 > 0)
            moves.append(Move(geometry, path, taken, crowns))
            if len(moves) % MAX_ROUTES == 0:
                budget.check()

    budget.check()
    occupied, enemies = position.first | position.second, position.pieces(side.other)
    starts = position.kings if movement.flying_kings else 0
    for squares, over, onto in geometry.jumps_down:
        starts |= squares & enemies >> over & ~occupied >> onto
        starts |= (squares & enemies >> over & ~occupied) << onto
    for start in squares_of(position.pieces(side) & starts):
        king = position.is_king(start)
        prey = enemies if king or movement.men_capture_kings else enemies & ~position.kings
        extend((start,), (), prey, occupied ^ 1 << start, king)
    return moves


def perft(rules: RuleSet, position: Position, depth: int) -> int:
    """Count the lines of `depth` plies, ignoring draws, to compare with published tables.

    The tables count equal routes once, but every route where kings step and choose freely.
    """
    if depth == 0:
        return 1
    moves = legal_moves(rules, position)
    if (rules.movement.flying_kings or rules.movement.priority) and moves and moves[0].captured:
        moves = distinct(moves)
    if depth == 1:
        return len(moves)
    return sum(perft(rules, position.after(move), depth - 1) for move in moves)


def _forward(rules: RuleSet, position: Position) -> slice:
    return rules.geometry.down if position.turn is rules.top_side else rules.geometry.up
