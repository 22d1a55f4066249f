"""Legal moves on bitboards (see `layout`), for a side that plays toward bit 0.

A move is one integer: `captured << 12 | start << 6 | end`. Pieces on the edge cannot be captured,
which is why the captured set fits.
"""

from games.engine.compiler import inlined, kernel
from games.engine.kernels.bits import count, lowest, shift
from games.engine.kernels.workspace import MAX_MOVES, Workspace

DIRECTIONS = (-6, -5, 5, 6)
FAR_ROW = 0b11111


@inlined
def ahead(bits: int) -> int:
    return bits >> 5 | bits >> 6


@inlined
def behind(bits: int) -> int:
    return bits << 5 | bits << 6


@inlined
def can_step(own: int, kings: int, empty: int) -> bool:
    return (ahead(own) | behind(own & kings)) & empty != 0


@inlined
def jumpers(ws: Workspace, up: int, down: int, prey: int, empty: int, kings: int) -> int:
    """The pieces that can capture, of those that may jump `up` and those that may jump `down`."""
    found = up & (prey << 5 & empty << 10 | prey << 6 & empty << 12)
    found |= down & (prey >> 5 & empty >> 10 | prey >> 6 & empty >> 12)
    if ws.flying and kings:
        for way in DIRECTIONS:
            # Walk back from each piece that has room behind it, until something is in the way.
            run = shift(prey & shift(empty, way), way)
            while run:
                found |= run & kings
                run = shift(run & empty, way)
    return found


@inlined
def own_jumpers(ws: Workspace, own: int, other: int, kings: int) -> int:
    down = own if ws.backward else own & kings
    return jumpers(ws, own, down, other, ws.board & ~(own | other), own & kings)


@inlined
def is_threatened(ws: Workspace, own: int, other: int, kings: int) -> bool:
    """Whether the other side could capture, were it to move."""
    up = other if ws.backward else other & kings
    return jumpers(ws, up, other, own, ws.board & ~(own | other), other & kings) != 0


@kernel
def generate(ws: Workspace, ply: int, capturers: int) -> int:
    """Write the moves of the position at `ply`, given its `own_jumpers`, and count them."""
    own, other, kings = ws.own[ply], ws.other[ply], ws.kings[ply]
    empty = ws.board & ~(own | other)
    total = count(0)
    if capturers:
        while capturers:
            piece = capturers & -capturers
            capturers ^= piece
            total = _extend(ws, ply, total, piece, piece, other, empty | piece)
        return total
    for way in DIRECTIONS:
        ends = shift(own if way < 0 else own & kings, way) & empty
        sliders = shift(own & kings, way) if ws.flying else 0
        distance = way
        while ends:
            sliders &= ends
            while ends:
                end = lowest(ends)
                ends &= ends - 1
                ws.moves[ply, total] = end - distance << 6 | end
                total += 1
            sliders = shift(sliders, way)
            ends = sliders & empty
            distance += way
    return total


@kernel
def _extend(ws: Workspace, ply: int, total: int, start: int, at: int, prey: int, empty: int) -> int:
    """Follow a chain of jumps. A jumped piece leaves `prey`, but blocks until the move ends."""
    ws.fuel -= 1
    king = start & ws.kings[ply] != 0
    flies = king and ws.flying != 0
    finished = True
    for way in DIRECTIONS:
        if way > 0 and not (king or ws.backward):
            break
        victim = shift(at, way)
        while flies and victim & empty:
            victim = shift(victim, way)
        landing = shift(victim & prey, way) & empty
        while landing:
            finished = False
            total = _extend(ws, ply, total, start, landing, prey ^ victim, empty)
            landing = shift(landing, way) & empty if flies else 0
    if not finished:
        return total

    taken = ws.other[ply] ^ prey
    move = taken << 12 | lowest(start) << 6 | lowest(at)
    if ws.take_most and total:
        lead = count(taken) - count(ws.moves[ply, 0] >> 12)
        if lead < 0:
            return total
        if lead > 0:
            total = 0
    if ws.flying:
        for index in range(total):
            if ws.moves[ply, index] == move:
                return total
    if total == MAX_MOVES:
        return total
    ws.moves[ply, total] = move
    return total + 1
