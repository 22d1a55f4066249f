"""The tuned weights: one table for each board size, as `crownhead tune` writes them."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.kernels.workspace import WEIGHT_COUNT

Weights = NDArray[np.int16]


def shipped_path(size: int) -> Path:
    return Path(__file__).with_name("data") / f"weights-{size}x{size}.npz"


@cache
def shipped(size: int) -> Weights:
    return load(shipped_path(size))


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
