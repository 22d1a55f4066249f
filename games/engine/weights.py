"""The tuned weights: one table for each way of moving, as `crownhead tune` writes them."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.kernels.workspace import WEIGHT_COUNT
from games.engine.kinds import DATA, name_of, nearest_trained
from games.rules.movement import Movement

Weights = NDArray[np.int16]


def shipped_path(movement: Movement) -> Path:
    return DATA / f"weights-{name_of(movement)}.npz"


@cache
def shipped(movement: Movement) -> Weights:
    """A movement that has none of its own borrows the nearest."""
    name = nearest_trained(movement)
    return load(DATA / f"weights-{name}.npz") if name else blank()


def blank() -> Weights:
    """Weights that leave only material to count."""
    return np.zeros((WEIGHT_COUNT, 2), np.int16)


def load(path: Path) -> Weights:
    with np.load(path) as archive:
        return archive["weights"].T


def save(path: Path, weights: Weights) -> None:
    # Like values lie together in the transpose, so it compresses better.
    with path.open("wb") as file:
        np.savez_compressed(file, weights=np.ascontiguousarray(weights.T))
