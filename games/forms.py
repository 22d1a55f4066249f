"""What the forms that start a game offer."""

from collections.abc import Mapping

from games.rules.clocks import parse_clock
from games.rules.rulesets import AMERICAN, AMERICAN_QUICK, INTERNATIONAL, NIGERIAN

KINDS = [
    (rules, parse_clock(clock))
    for rules, clock in (
        (AMERICAN_QUICK, "60/move"),
        (AMERICAN, "5+0"),
        (AMERICAN, "3+2"),
        (INTERNATIONAL, "60/move"),
        (INTERNATIONAL, "5+0"),
        (INTERNATIONAL, "3+2"),
        (NIGERIAN, "60/move"),
        (NIGERIAN, "5+0"),
    )
]
"""The usual kinds of game. The first that fits completes a quick match that names only a part."""

CLOCKS = {
    "none": ("None", ""),
    "3+0": ("3", "min"),
    "5+0": ("5", "min"),
    "10+0": ("10", "min"),
    "60/move": ("60 s", "a move"),
}
"""Each clock's label, and the small print under it."""

INCREMENTS = {"0": "None", "2": "+2 s", "3": "+3 s", "5": "+5 s", "10": "+10 s"}

CLOCK_PARTS = {"days": "3", "custom_time": "15", "custom_unit": "minutes", "custom_added": "10"}
"""The fields that spell out a `clock` of `days` or `custom`, as a fresh form has them."""


def clock_of(options: Mapping[str, str]) -> str:
    """The clock that some options add up to, for `parse_clock` to judge."""
    clock, increment = options.get("clock", ""), options.get("increment", "")
    days, time, unit, added = (options.get(name, "").strip() for name in CLOCK_PARTS)
    if clock == "days":
        return f"{days}d/move"
    if clock == "custom":
        return f"{time or 0}/move" if unit == "seconds" else f"{time or 0}+{added or 0}"
    if "+" in clock and increment not in ("", "0"):
        return f"{clock.partition('+')[0]}+{increment}"
    return clock
