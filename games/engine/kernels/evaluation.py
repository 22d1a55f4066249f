"""The worth of a quiet position to the side to move, in hundredths of a man.

It is material plus a sum of tuned weights. `describe` lists the weights that apply to a side, and
serves both the search and the tuner. Each weight has an opening and an ending value, which are
blended by the number of pieces left. At full strength the `network` weighs the same terms instead.
"""

import numpy as np

from games.engine.compiler import inlined, kernel
from games.engine.kernels.bits import count, gated_sum, lowest
from games.engine.kernels.movegen import ahead, behind, step
from games.engine.kernels.stack import turned
from games.engine.kernels.workspace import LANES, UNIT, WEIGHT_COUNT, WINDOW_STATES, Workspace

MAN, SHORT_KING, FLYING_KING = 100, 130, 260
ODDS = 45
"""The score at which the network expects points in the ratio of e to 1."""
GRAIN = 4
"""Weights are in quarters of a score point."""
WHOLE = 16
"""What `winnable` returns for an ordinary position."""

# Where each group of weights starts.
TURN = 1
KING_SQUARE = 8
KING_ROOM = 64
FREE_STEPS = 96
SAFE_STEPS = 128
BALANCE = 160
KING_COUNTS = 192
MEN = 224
FORCES = 1024
PATTERNS = 2048

_MOST_KINGS_PLACED = 8

# Each is a window's eight squares, and the factor that gathers them into nine bits from bit 24 on.
# The table reads those as the digits of a number in base 3.
DIAGONAL_WINDOW = 0b11_000_11_0000_11_000_11, 1 << 24 | 1 << 15
STRAIGHT_WINDOW = 0x03030303, 1 << 31 | 1 << 21 | 1 << 10 | 1
_TERNARY = np.array(
    [
        sum(3**digit for digit, bit in enumerate((0, 1, 5, 6, 2, 3, 7, 8)) if folded >> bit & 1)
        for folded in range(512)
    ],
    np.uint16,
)


@kernel
def evaluate(ws: Workspace, own: int, other: int, kings: int) -> int:
    middle, end = describe_both(ws, own, other, kings)
    score = material(ws, own, other, kings)
    # The network has seen no position that belongs in an endgame table.
    if ws.network and count(own | other) > ws.most_known:
        others = ws.network + 2 * LANES * WEIGHT_COUNT
        score += gated_sum(ws.terms.ctypes.data, middle, end, ws.network, others) * ODDS // UNIT**2
    else:
        score += _weigh(ws, middle, end, count(own | other))
    if not (ws.flying and kings):
        return score
    return int(score * winnable(ws, own if score > 0 else other, own | other, kings) / WHOLE)


@inlined
def _weigh(ws: Workspace, middle: int, end: int, pieces: int) -> int:
    opening = ending = 0
    for index in range(end):
        term, sign = ws.terms[index] & 0xFFFF, 1 if index < middle else -1
        opening += sign * ws.weights[term, 0]
        ending += sign * ws.weights[term, 1]
    pieces = min(pieces, ws.full_count)
    return int((opening * pieces + ending * (ws.full_count - pieces)) / (GRAIN * ws.full_count))


@inlined
def describe_both(ws: Workspace, own: int, other: int, kings: int) -> tuple[int, int]:
    """Fill `ws.terms`, and say where the mover's terms end and where the other side's do."""
    # With level material, this parity decides who runs out of waiting moves first.
    opposition = count((own | other) & ws.even_rows) & 1
    ws.terms[0] = TURN + (1 + opposition if count(own) == count(other) else 0)
    middle = describe(ws, own, other, kings, count(1))
    own, other, kings = turned(ws, own, other, kings)
    return middle, describe(ws, own, other, kings, middle)


@inlined
def describe(ws: Workspace, own: int, other: int, kings: int, at: int) -> int:
    """Write one side's terms from `ws.terms[at]` on, and return where they end."""
    men, their_men, squares, gather = own & ~kings, other & ~kings, ws.window, ws.gather
    corners, first = ws.windows, PATTERNS
    while corners:
        ours = (men >> lowest(corners) & squares) * gather
        theirs = (their_men >> lowest(corners) & squares) * gather
        state = _TERNARY[ours >> 24 & 511] + 2 * _TERNARY[theirs >> 24 & 511]
        ws.terms[at] = first + np.int64(state)
        corners, first, at = corners & corners - 1, first + WINDOW_STATES, at + 1

    empty = ws.board & ~(own | other)
    steps = ahead(ws, men) & empty
    wings = count(men & ws.left_wing) - count(men & ws.right_wing)
    crowned, their_crowned = min(count(own & kings), 3), min(count(other & kings), 3)
    ws.terms[at] = FREE_STEPS + min(count(steps), 15)
    ws.terms[at + 1] = SAFE_STEPS + min(count(steps & ~behind(ws, their_men)), 15)
    ws.terms[at + 2] = BALANCE + 8 + max(-8, min(wings, 8))
    ws.terms[at + 3] = KING_COUNTS + 4 * crowned + their_crowned
    ws.terms[at + 4] = MEN + 21 * min(count(men), 20) + min(count(their_men), 20)
    forces = 4 * min(count(men), 7) + crowned
    ws.terms[at + 5] = FORCES + 32 * forces + 4 * min(count(their_men), 7) + their_crowned
    at += 6

    return _describe_kings(ws, own & kings, their_men, empty, at) if own & kings else at


@kernel
def _describe_kings(ws: Workspace, rest: int, their_men: int, empty: int, at: int) -> int:
    # The squares on which a piece could be jumped by a man, were the square behind it empty.
    guarded, last = 0, at + 2 * _MOST_KINGS_PLACED
    for way in range(ws.capture_ways):
        guarded |= step(ws, their_men, 3 - way) & step(ws, empty, way) & ~ws.spared
    while rest and at < last:
        king = rest & -rest
        rest ^= king
        reach = 0
        for way in range(4):
            square = step(ws, king, way) & empty
            while square:
                reach |= square
                square = step(ws, square, way) & empty if ws.flying else 0
        ws.terms[at] = KING_SQUARE + (lowest(king) >> ws.straight)
        ws.terms[at + 1] = KING_ROOM + count(reach & ~guarded)
        at += 2
    return at


@inlined
def material(ws: Workspace, own: int, other: int, kings: int) -> int:
    """The part of the score that is not tuned."""
    lead = count(own) - count(other)
    king = FLYING_KING if ws.flying else SHORT_KING
    score = MAN * lead + (king - MAN) * (count(own & kings) - count(other & kings))
    if lead and kings and not ws.flying:
        score += _pursuit(ws, own, other, kings) if lead > 0 else -_pursuit(ws, other, own, kings)
    return score


@kernel
def _pursuit(ws: Workspace, stronger: int, weaker: int, kings: int) -> int:
    """Kings that step win by closing in and trading down, which takes longer than a search sees."""
    pieces = count(stronger | weaker)
    if pieces > 10:
        return 0
    bonus = 12 * (10 - pieces)
    near, hunters = weaker, stronger & kings
    for _ in range(7):
        near |= ahead(ws, near) | behind(ws, near)
        bonus -= 3 * count(hunters & ~near)
    return bonus


@inlined
def winnable(ws: Workspace, leader: int, pieces: int, kings: int) -> int:
    """How much of a lead counts, out of `WHOLE`. It takes `ws.catchers` to catch a flying king."""
    trailer = pieces & ~leader
    if not (ws.flying and trailer & kings):
        return WHOLE
    if count(leader) < ws.catchers:
        return 1
    return 4 if count(leader) == ws.catchers and count(trailer) > 1 else WHOLE
