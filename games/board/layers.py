"""What the layers of a board share: the classes that name a square and put a thing on it."""

from functools import cache

from games.rules.geometry import Geometry


@cache
def places(geometry: Geometry) -> dict[int, str]:
    """By square, such as `sc3 y5 x2`. Styles and scripts learn a board's geometry from these."""
    names = geometry.names
    return {n: f"s{names[n]} y{row} x{column}" for n, (row, column) in geometry.cells.items()}
