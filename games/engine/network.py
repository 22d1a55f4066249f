"""The network behind full strength: one for each way of moving, as `crownhead train` writes them.

Each of a position's terms (see `evaluation`) has a row of numbers, and the rows are summed. Half of
the sum are gates, held between 0 and 1; the others are values. The score is material plus each
value times its gate, so what a formation is worth can depend on the rest of the board.

A window's rows come from a small two-layer network over its eight squares, which lets rare
patterns learn from common ones. The search only looks them up: `bake` works all of them out.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.kernels.workspace import LANES, MAX_WINDOWS, UNIT, WEIGHT_COUNT, WINDOW_STATES
from games.engine.kinds import DATA, name_of, nearest_trained
from games.rules.movement import Movement

Floats = NDArray[np.float32]
Rows = NDArray[np.int16]

PLAIN_TERMS = WEIGHT_COUNT - MAX_WINDOWS * WINDOW_STATES

_DIGITS = np.arange(WINDOW_STATES)[:, None] // 3 ** np.arange(8) % 3
SQUARES = np.hstack([_DIGITS == 1, _DIGITS == 2, np.ones((WINDOW_STATES, 1))]).astype(np.float32)
"""For each state of a window: where its own men are, where the others are, and a constant."""


class Network(NamedTuple):
    """Each array has the mover's numbers first, and then the other side's."""

    plain: Floats
    """The rows of the terms that are not windows."""
    inner: Floats
    """For each window, from its squares to its hidden layer."""
    outer: Floats
    """For each window, from its hidden layer to its row."""


def shipped_path(movement: Movement) -> Path:
    return DATA / f"network-{name_of(movement)}.npz"


@cache
def shipped(movement: Movement) -> Rows | None:
    """Its own, or else any that goes with the `weights` that it uses."""
    is_trained = shipped_path(movement).exists()
    return _baked(name_of(movement) if is_trained else nearest_trained(movement))


@cache
def _baked(name: str | None) -> Rows | None:
    path = DATA / f"network-{name}.npz"
    return bake(load(path)) if path.exists() else None


def load(path: Path) -> Network:
    with np.load(path) as archive:
        return Network(*(archive[name].astype(np.float32) for name in Network._fields))


def save(path: Path, network: Network) -> None:
    plain, inner, outer = (array.astype(np.float16) for array in network)
    with path.open("wb") as file:
        np.savez_compressed(file, plain=plain, inner=inner, outer=outer)


def bake(network: Network) -> Rows:
    """Every term's row, each on a cache line of its own."""
    memory = np.zeros((2 * WEIGHT_COUNT + 1) * LANES, np.int16)
    start = -memory.ctypes.data % 64 // memory.itemsize
    rows = memory[start : start + 2 * WEIGHT_COUNT * LANES].reshape(2, WEIGHT_COUNT, LANES)
    rows[:, :PLAIN_TERMS] = np.round(network.plain * UNIT)
    for side, window in np.ndindex(2, MAX_WINDOWS):
        # Sums of whole numbers are exact in any order, so every machine bakes the same rows.
        inner, outer = (
            np.round(layer[side, window].astype(float) * 2**14) for layer in network[1:]
        )
        first = PLAIN_TERMS + window * WINDOW_STATES
        baked = np.maximum(SQUARES @ inner, 0) @ outer
        rows[side, first : first + WINDOW_STATES] = np.round(baked * (UNIT / 2**28))
    return rows
