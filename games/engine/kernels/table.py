"""The transposition table: buckets of two entries, each a key and a packed record."""

from games.engine.compiler import inlined
from games.engine.kernels.bits import prefetch
from games.engine.kernels.workspace import MAX_EARLIER, WIN, Workspace

LOWER, UPPER = 1, 2
"""Which bounds a stored score is. An exact score is both."""
PROVED = 255
"""The depth of a score that the caller vouches for."""


@inlined
def look_ahead(ws: Workspace, ply: int) -> None:
    """Start loading the bucket of the position at `ply`, which is slow to reach."""
    prefetch(ws.table_address + 32 * (ws.keys[MAX_EARLIER + ply] & ws.bucket_mask))


@inlined
def probe(ws: Workspace, key: int) -> int:
    """The record stored under `key`, or 0."""
    slot, check = 4 * (key & ws.bucket_mask), key ^ ws.salt
    if ws.table[slot] == check:
        return ws.table[slot + 1]
    return ws.table[slot + 3] if ws.table[slot + 2] == check else 0


@inlined
def unpack(record: int, ply: int) -> tuple[int, int, int, int]:
    """A record's move (its start and end only), bounds, depth and score."""
    score = (record >> 22 & 0xFFFF) - 0x8000
    if abs(score) > WIN:
        score -= ply if score > 0 else -ply
    return record & 0xFFF, record >> 12 & 3, record >> 14 & 0xFF, score


@inlined
def store(
    ws: Workspace, key: int, ply: int, move: int, bounds: int, depth: int, score: int
) -> None:
    """Replace the same position, else an entry of an earlier search, else the shallower one."""
    slot, check = 4 * (key & ws.bucket_mask), key ^ ws.salt
    first, second = ws.table[slot + 1], ws.table[slot + 3]
    first_worth = first >> 14 & 0xFF if first >> 38 == ws.age else 0
    second_worth = second >> 14 & 0xFF if second >> 38 == ws.age else 0
    if ws.table[slot] != check and (ws.table[slot + 2] == check or second_worth < first_worth):
        slot += 2
    if abs(score) > WIN:
        # A win is stored as its distance from this position, not from the root.
        score += ply if score > 0 else -ply
    ws.table[slot] = check
    ws.table[slot + 1] = (
        ws.age << 38 | score + 0x8000 << 22 | depth << 14 | bounds << 12 | move & 0xFFF
    )
