"""What `level` allows a search, and how a clock is shared among moves. Times are in seconds."""

import math
from collections.abc import Mapping

from games.engine.hub.lines import HubError
from games.rules.errors import excerpt

Limits = Mapping[str, float]

MOVES_TO_GO = 30
"""Assumed at every move, where the clock has to last the game."""
RESERVE = 0.1
"""The end of a clock, which is never spent on searching."""
MARGIN = 0.05
"""The part of a `move-time` that is kept for answering, up to half of it."""

_COUNTS = {"depth": 1, "nodes": 1, "moves": 0}
# A client that counts the increment after the move takes it off `time`, which may go below zero.
_TIMES = {"move-time": 0, "time": -math.inf, "inc": -math.inf}


def read_limits(arguments: Mapping[str, str]) -> Limits:
    limits = {}
    for name, least in (_COUNTS | _TIMES).items():
        if name not in arguments:
            continue
        try:
            limits[name] = value = float(arguments[name])
        except ValueError:
            value = math.nan
        if not math.isfinite(value) or value < least or (name in _COUNTS and value % 1):
            wanted = f"a whole number from {least}" if name in _COUNTS else "a time in seconds"
            raise HubError(f"{name} must be {wanted}, not {excerpt(arguments[name])}.")
    if "infinite" not in arguments and limits.keys() <= {"moves", "inc"}:
        raise HubError("level needs depth, nodes, move-time, time or infinite.")
    return limits


def allowance(limits: Limits) -> float:
    """The longest that the next search may take, which is infinite without a clock."""
    seconds = math.inf
    if "move-time" in limits:
        seconds = max(limits["move-time"] - MARGIN, limits["move-time"] / 2)
    if "time" in limits:
        increment = limits.get("inc", 0)
        usable = limits["time"] + increment - RESERVE
        share = usable / (limits.get("moves") or MOVES_TO_GO) + 0.75 * max(increment, 0)
        seconds = min(seconds, share, usable / 2)
    return max(seconds, 0)
