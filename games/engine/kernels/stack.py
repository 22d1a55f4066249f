"""The line being searched: playing a move on to it, and the draw rules along it."""

from games.engine.compiler import inlined, kernel
from games.engine.kernels.bits import count, reverse
from games.engine.kernels.movegen import FAR_ROW
from games.engine.kernels.workspace import MAX_EARLIER, Workspace

NO_LIMIT = 1000

# Odd constants with well-mixed bits.
_MIX_A, _MIX_B, _MIX_C = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85


@inlined
def turned(ws: Workspace, bits: int) -> int:
    """A bitboard as the other side sees it."""
    return reverse(bits << (63 - ws.last_bit))


@inlined
def key_of(own: int, other: int, kings: int) -> int:
    key = own * _MIX_A
    key = ((key ^ key >> 32 & 0xFFFFFFFF) + other) * _MIX_B
    key = ((key ^ key >> 32 & 0xFFFFFFFF) + kings) * _MIX_C
    return key ^ key >> 32 & 0xFFFFFFFF


@kernel
def play(ws: Workspace, ply: int, move: int) -> None:
    """Write the position after `move` at the next ply. This mirrors `State.after`."""
    start, end, taken = 1 << (move >> 6 & 63), 1 << (move & 63), move >> 12
    kings = ws.kings[ply]
    by_king = kings & start != 0
    crowns = not by_king and end & FAR_ROW != 0
    kings = turned(ws, kings & ~(start | taken) | (end if by_king or crowns else 0))
    own = turned(ws, ws.other[ply] & ~taken)
    other = turned(ws, ws.own[ply] & ~start | end)
    after = ply + 1
    ws.own[after], ws.other[after], ws.kings[after] = own, other, kings
    ws.keys[MAX_EARLIER + after] = key_of(own, other, kings)

    reversible = by_king and taken == 0
    progress = not reversible if ws.man_move_is_progress else taken != 0 or crowns
    ws.reversible[after] = ws.reversible[ply] + 1 if reversible else 0
    ws.quiet_left[after] = ws.quiet_limit if progress else ws.quiet_left[ply] - 1
    ws.ending_left[after] = min(ws.ending_left[ply] - 1, _limit_of(ws, own, other, kings))


@inlined
def _limit_of(ws: Workspace, own: int, other: int, kings: int) -> int:
    """The plies after which a lone king draws, were the count to start in this position."""
    if own & kings and other & kings and min(count(own), count(other)) == 1:
        return ws.ending_limit[count(own | other) - 1]
    return NO_LIMIT


@inlined
def plies_left(ws: Workspace, ply: int) -> int:
    """Until a limit draws the game."""
    return min(ws.quiet_left[ply], ws.ending_left[ply])


@inlined
def repeats(ws: Workspace, ply: int) -> bool:
    """Whether the position stands for the third time, or has come round within the search.

    A side that could do better than go round would have done so the first time.
    """
    here, seen, back = MAX_EARLIER + ply, False, 4
    while back <= ws.reversible[ply]:
        if ws.keys[here - back] == ws.keys[here]:
            if seen or back <= ply:
                return True
            seen = True
        back += 2
    return False
