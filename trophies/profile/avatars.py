"""Generated avatars: the turned face of a piece, in a pattern and colours fixed by the player's ID.

An avatar is a list of shapes on a 100-unit square, so that a link preview can paint it too.
"""

import hashlib
import math
from collections.abc import Sequence
from typing import NamedTuple

GROUNDS = (
    *("#b3281c", "#c2571a", "#8a5a1b", "#55701c", "#1d6b48", "#0f6b70"),
    *("#1c5a9c", "#33408f", "#66369c", "#9c2a6e", "#5c2a2a", "#26323a"),
)
PAINTS = ("#ffd76e", "#ffb199", "#a9e4ea", "#c4e88f", "#f7b8dc", "#c9c2ff")
CREAM = "#fff8e6"


class Disc(NamedTuple):
    colour: str
    x: float
    y: float
    radius: float


class Star(NamedTuple):
    colour: str
    corners: list[tuple[float, float]]


Drawing = Sequence[Disc | Star]

BLANK: Drawing = [
    Disc("#8c8a80", 50, 50, 50),
    Disc("#a8a69b", 50, 50, 36),
    Disc("#8c8a80", 50, 50, 31),
]
"""For a player who has gone."""


def shapes(public_id: str) -> Drawing:
    dice = iter(hashlib.sha256(public_id.encode()).digest())
    ground, paint = GROUNDS[next(dice) % len(GROUNDS)], PAINTS[next(dice) % len(PAINTS)]
    outer, inner = (paint, CREAM) if next(dice) % 2 else (CREAM, paint)
    arms = (4, 5, 6, 8)[next(dice) % 4]
    drawn: list[Disc | Star] = [Disc(ground, 50, 50, 50)]
    match next(dice) % 3:
        case 0:
            drawn += [Disc(inner, 50, 50, 45), Disc(ground, 50, 50, 42)]
        case 1:
            drawn += [Disc(inner, *_spoke(at / arms / 3, 43), 2.6) for at in range(arms * 3)]
        case _:
            drawn += [Disc(inner, *_spoke((at + 0.5) / arms, 37), 5) for at in range(arms)]
    if next(dice) % 2:
        drawn.append(_star(outer, arms, 37, 14 + next(dice) % 10))
    else:
        drawn += [Disc(outer, *_spoke(at / arms, 21), 16 - arms) for at in range(arms)]
    drawn.append(Disc(ground, 50, 50, 12))
    drawn.append(_star(inner, arms, 10, 5) if next(dice) % 2 else Disc(inner, 50, 50, 6.5))
    return drawn


def svg(drawn: Drawing) -> str:
    body = "".join(map(_element, drawn))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'


def _element(shape: Disc | Star) -> str:
    if isinstance(shape, Disc):
        return f'<circle cx="{shape.x}" cy="{shape.y}" r="{shape.radius}" fill="{shape.colour}"/>'
    corners = " ".join(f"{x},{y}" for x, y in shape.corners)
    return f'<polygon points="{corners}" fill="{shape.colour}"/>'


def _star(colour: str, arms: int, tip: float, waist: float) -> Star:
    return Star(colour, [_spoke(at / arms / 2, waist if at % 2 else tip) for at in range(arms * 2)])


def _spoke(turns: float, length: float) -> tuple[float, float]:
    angle = turns * math.tau
    return round(50 + length * math.sin(angle), 1), round(50 - length * math.cos(angle), 1)
