"""Looking a position up in the endgame tables, which `retrograde` makes.

There is a table for each number of pieces, with a byte for every way to place that many. A byte
under `DECIDED` is a draw. Any other is `DECIDED` plus the plies to the end of the game, with the
winner hurrying and the loser holding out: an odd number if the side to move wins.
"""

from games.engine.compiler import inlined, kernel
from games.engine.kernels.bits import byte_at, count, lowest
from games.engine.kernels.workspace import MATE, Workspace

DECIDED = 64

KNOWN = 5000
"""Less its plies, the score of a win that is longer than the count of quiet moves allows. Nearly
always, a capture or a man's move restarts the count on the way."""
SPOILT = 1500
"""Less its plies, the score of a win that a lone king's limit spoils, in a search that starts
inside the tables: it is still the best try. Elsewhere it is the draw that it will be."""


@kernel
def index_of(ws: Workspace, own: int, other: int, kings: int) -> int:
    """The kinds of the pieces in the order of their squares, then the rank of those squares."""
    rest, kinds, rank, placed = own | other, 0, 0, 0
    while rest:
        bit = lowest(rest)
        rest ^= rest & -rest
        kinds = 4 * kinds + 2 * (own >> bit & 1) + (kings >> bit & 1)
        placed += 1
        rank += ws.choose[placed, bit]
    return kinds * ws.choose[placed, 64] + rank


@inlined
def plies_to_end(ws: Workspace, ply: int) -> int:
    """Negative for a draw. The position must have a table."""
    own, other = ws.own[ply], ws.other[ply]
    table = ws.endgames[count(own | other)]
    return byte_at(table + index_of(ws, own, other, ws.kings[ply])) - DECIDED


@inlined
def known_score(ws: Workspace, ply: int, plies: int) -> int:
    """The score of a position whose table gives `plies`."""
    if plies < 0:
        return 0
    if plies > ws.ending_left[ply]:
        worth = SPOILT - plies if ws.starts_known else 0
    else:
        worth = (MATE if plies <= ws.quiet_left[ply] else KNOWN) - ply - plies
    return worth if plies & 1 else -worth
