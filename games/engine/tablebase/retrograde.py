"""Solving every position of so many pieces, from the end of the game backward.

While a position is undecided, its byte (see `probe`) counts the moves that are not yet known to
lose. Those that are still undecided at the end are the draws.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.engine.compiler import entry_point, inlined, kernel
from games.engine.kernels.bits import count
from games.engine.kernels.movegen import generate, own_jumpers, step
from games.engine.kernels.probe import DECIDED, index_of, plies_to_end
from games.engine.kernels.stack import play, turned
from games.engine.kernels.workspace import Workspace

Table = NDArray[np.uint8]
Numbers = NDArray[np.int64]

_CHUNK = 1 << 18


def solve(ws: Workspace, pieces: int, *, drawn: bool) -> Table:
    """The workspace holds the rules, and the tables for fewer pieces.

    Where so few pieces are `drawn` at once, only a side that cannot move has lost.
    """
    board = int(ws["board"])
    squares = [1 << bit for bit in range(64) if board >> bit & 1]
    # In rising order, a set's place in this list is its rank.
    sets = np.sort(np.fromiter(map(sum, combinations(squares, pieces)), np.uint64)).view(np.int64)
    table = np.zeros(4**pieces * len(sets), np.uint8)
    _count_moves(ws, sets, table)
    if drawn:
        table[table != DECIDED] = 0
    for plies in range(255 - DECIDED):
        for start in range(0, len(table), _CHUNK):
            found = np.flatnonzero(table[start : start + _CHUNK] == DECIDED + plies)
            if len(found):
                _step_back(ws, sets, table, found + start, plies)
    return table


@entry_point
def _count_moves(ws: Workspace, sets: Numbers, table: Table) -> None:
    """Count each position's moves. One with a capture is settled at once, by the smaller tables."""
    root = count(0)
    for index in range(len(table)):
        own, other, kings = _position(sets, index)
        if not other:
            continue
        ws.own[root], ws.other[root], ws.kings[root] = own, other, kings
        capturers = own_jumpers(ws, own, other, kings)
        total = generate(ws, root, capturers)
        if not capturers:
            table[index] = total if total else DECIDED
            continue
        quickest_win, slowest_loss, draws = 255, 0, False
        for at in range(total):
            play(ws, root, ws.moves[root, at])
            plies = plies_to_end(ws, root + 1)
            if plies < 0:
                draws = True
            elif plies & 1:
                slowest_loss = max(slowest_loss, plies + 1)
            else:
                quickest_win = min(quickest_win, plies + 1)
        if quickest_win < 255:
            table[index] = DECIDED + quickest_win
        elif not draws:
            table[index] = DECIDED + slowest_loss


@entry_point
def _step_back(ws: Workspace, sets: Numbers, table: Table, found: Numbers, plies: int) -> None:
    """Tell each position that can step to one of those `found`, which end in `plies`."""
    for index in found:
        waiting, mover, kings = _position(sets, index)
        mover, waiting, kings = turned(ws, waiting, mover, kings)
        empty, rest = ws.board & ~(mover | waiting), mover
        while rest:
            end = rest & -rest
            rest ^= end
            others, other_kings = mover ^ end, kings & ~end
            # A man stepped here if this is a man short of the far row, or a king on it.
            by_man = (end & kings != 0) == (end & ws.far_row != 0)
            for way in range(4):
                start = step(ws, end, 3 - way) & empty
                if start and by_man and way < ws.step_ways:
                    _tell(ws, table, others | start, waiting, other_kings, plies)
                while start and end & kings:
                    _tell(ws, table, others | start, waiting, other_kings | start, plies)
                    start = step(ws, start, 3 - way) & empty if ws.flying else 0


@kernel
def _tell(ws: Workspace, table: Table, own: int, other: int, kings: int, plies: int) -> None:
    index = index_of(ws, own, other, kings)
    moves = table[index]
    # Where a capture is due the step was not legal, and such a position has no count.
    if 0 < moves < DECIDED:
        table[index] = moves - 1 if plies & 1 and moves > 1 else DECIDED + plies + 1


@inlined
def _position(sets: Numbers, index: int) -> tuple[int, int, int]:
    """The inverse of `index_of`."""
    kinds = index // len(sets)
    rest = sets[index - kinds * len(sets)]
    occupied, own, kings, digit = rest, 0, 0, 2 * count(rest)
    while rest:
        piece = rest & -rest
        rest ^= piece
        digit -= 2
        own |= piece * (kinds >> digit + 1 & 1)
        kings |= piece * (kinds >> digit & 1)
    return own, occupied ^ own, kings
