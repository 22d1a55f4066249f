"""The legal moves of a position."""

from collections.abc import Iterable

from games.rules import budget
from games.rules.geometry import DOWN, UP, squares_of
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

EVERY_WAY = slice(0, 4)
EVERY_SQUARE = -1

# Flying kings among scattered men can have thousands of routes, most of them the same move.
MAX_ROUTES = 256


def legal_moves(rules: RuleSet, position: Position) -> list[Move]:
    """The full paths to offer a player: all of them, or past `MAX_ROUTES` one for each effect."""
    routes = every_route(rules, position)
    return routes if len(routes) <= MAX_ROUTES else distinct(routes)


def every_route(rules: RuleSet, position: Position) -> list[Move]:
    """Every legal full path. Routes with the same effect are all listed; see `distinct`."""
    return permitted(rules, captures(rules, position)) or steps(rules, position)


def permitted(rules: RuleSet, jumps: list[Move]) -> list[Move]:
    """Those of a position's `captures` among which the player may choose."""
    if not (jumps and rules.must_take_most):
        return jumps
    most = max(len(move.captured) for move in jumps)
    return [move for move in jumps if len(move.captured) == most]


def distinct(moves: Iterable[Move]) -> list[Move]:
    """One route for each effect: the one that lands right behind each piece, as PDN spells it."""
    routes: dict[tuple[int, int, int], Move] = {}
    for move in moves:
        routes.setdefault(move.effect, move)
    return list(routes.values())


def steps(rules: RuleSet, position: Position, starts: int = EVERY_SQUARE) -> list[Move]:
    """The moves that capture nothing, whether or not a capture rules them out."""
    rays, side = rules.geometry.rays, position.turn
    occupied = position.first | position.second
    forward, far_row = _forward(rules, position), rules.crowning_row(side)
    moves = []
    for start in squares_of(position.pieces(side) & starts):
        king = position.kings >> start & 1
        for ray in rays[start] if king else rays[start][forward]:
            for end in ray:
                if occupied >> end & 1:
                    break
                moves.append(Move((start, end), (), not king and bool(far_row >> end & 1)))
                if not (king and rules.flying_kings):
                    break
    return moves


def captures(rules: RuleSet, position: Position) -> list[Move]:
    """Every finished chain of jumps, before the rule that the longest must be taken."""
    rays, side = rules.geometry.rays, position.turn
    far_row = rules.crowning_row(side)
    men_ways = EVERY_WAY if rules.men_capture_backward else _forward(rules, position)
    moves: list[Move] = []

    def extend(
        path: tuple[int, ...], taken: tuple[int, ...], prey: int, blocked: int, king: bool
    ) -> None:
        # A jumped piece leaves `prey` but stays in `blocked`: it is lifted when the move ends.
        flies = king and rules.flying_kings
        finished = True
        for ray in rays[path[-1]] if king else rays[path[-1]][men_ways]:
            at = 0
            while flies and at < len(ray) and not blocked >> ray[at] & 1:
                at += 1
            if at + 1 >= len(ray) or not prey >> ray[at] & 1:
                continue
            for landing in ray[at + 1 :]:
                if blocked >> landing & 1:
                    break
                finished = False
                extend((*path, landing), (*taken, ray[at]), prey ^ 1 << ray[at], blocked, king)
                if not flies:
                    break
        if finished and taken:
            moves.append(Move(path, taken, not king and bool(far_row >> path[-1] & 1)))
            if len(moves) % MAX_ROUTES == 0:
                budget.check()

    budget.check()
    occupied, enemies = position.first | position.second, position.pieces(side.other)
    starts = position.kings if rules.flying_kings else 0
    for squares, over, onto in rules.geometry.jumps_down:
        starts |= squares & enemies >> over & ~occupied >> onto
        starts |= (squares & enemies >> over & ~occupied) << onto
    for start in squares_of(position.pieces(side) & starts):
        extend((start,), (), enemies, occupied ^ 1 << start, bool(position.kings >> start & 1))
    return moves


def perft(rules: RuleSet, position: Position, depth: int) -> int:
    """Count the lines of `depth` plies, ignoring draws, to compare with published tables.

    The tables count every route where kings step, and equal routes once where kings fly.
    """
    if depth == 0:
        return 1
    moves = legal_moves(rules, position)
    if rules.flying_kings and moves and moves[0].captured:
        moves = distinct(moves)
    if depth == 1:
        return len(moves)
    return sum(perft(rules, position.after(move), depth - 1) for move in moves)


def _forward(rules: RuleSet, position: Position) -> slice:
    return DOWN if position.turn is rules.top_side else UP
