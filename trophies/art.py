"""A trophy's picture: its tier's frame, round its family's emblem, on its board's enamel.

These are templates and not static files, which anyone could fetch to learn the secrets.
"""

import colorsys
import zlib
from functools import cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from trophies.trophy import Tier, Trophy

METALS = {
    Tier.BRONZE: {"shine": "#f8cfa6", "metal": "#d68f57", "shade": "#8f4f24"},
    Tier.SILVER: {"shine": "#f7fafc", "metal": "#bcc6cf", "shade": "#6f7d8a"},
    Tier.GOLD: {"shine": "#ffeca6", "metal": "#f2bd4b", "shade": "#a26f10"},
    Tier.PLATINUM: {"shine": "#f2feff", "metal": "#a9e4ea", "shade": "#4a93a6"},
}
ENAMELS = {
    "": "#173f47",
    "american": "#8f1f16",
    "international": "#1b4585",
    "nigerian": "#11633a",
    "russian": "#1d2657",
    "brazilian": "#3d6b12",
    "pool": "#2c2f36",
    "italian": "#7a1c48",
    "spanish": "#a3470c",
    "turkish": "#0a6a78",
}
SECRET_ENAMEL = "#45256e"


@cache
def picture(trophy: Trophy) -> SafeString:
    enamel = SECRET_ENAMEL if trophy.secret else _enamel(trophy.board)
    return _draw(trophy.tier, trophy.emblem, enamel, trophy.goal)


@cache
def veiled(tier: Tier) -> SafeString:
    """What stands in for a secret that is not yet earned."""
    return _draw(tier, "unknown", SECRET_ENAMEL)


@cache
def medal(tier: Tier) -> SafeString:
    """What stands for a whole tier."""
    return _draw(tier, "star", ENAMELS[""])


def _enamel(board: str) -> str:
    """A board with no colour of its own gets a dark one from its key."""
    hue = zlib.crc32(board.encode()) / 2**32
    derived = bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.27, 0.65))
    return ENAMELS.get(board, f"#{derived.hex()}")


def _draw(tier: Tier, emblem: str, enamel: str, goal: int = 1) -> SafeString:
    context = {"tier": tier, "emblem": emblem, "enamel": enamel, "goal": goal, **METALS[tier]}
    return render_to_string("trophies/art/trophy.svg", context)
