"""The one form from which a visitor starts any kind of game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules.clocks import TimeControl, parse_clock
from games.rules.rulesets import (
    AMERICAN,
    AMERICAN_QUICK,
    DEFAULT,
    INTERNATIONAL,
    NIGERIAN,
    RULE_SETS,
    RuleSet,
)

CLOCKS = {
    "none": ("None", ""),
    "3+0": ("3", "min"),
    "5+0": ("5", "min"),
    "10+0": ("10", "min"),
    "60/move": ("60 s", "a move"),
}
INCREMENTS = {"0": "None", "2": "+2 s", "3": "+3 s", "5": "+5 s", "10": "+10 s"}
OPTIONS = ("variant", "clock", "increment", "side", "fen", "rated", "public", "free_capture")
FIELDS = ("name", "pool", "code", *OPTIONS)
LONGEST_VALUE = 2000


@dataclass(frozen=True)
class Pool:
    rules: RuleSet
    clock: TimeControl

    @property
    def key(self) -> str:
        return f"{self.rules.key}:{self.clock}"


POOLS = [
    Pool(rules, parse_clock(clock))
    for rules, clock in (
        (AMERICAN_QUICK, "60/move"),
        (AMERICAN, "5+0"),
        (INTERNATIONAL, "60/move"),
        (INTERNATIONAL, "5+0"),
        (NIGERIAN, "60/move"),
        (NIGERIAN, "5+0"),
    )
]


def play_form(
    name: str,
    rules: RuleSet | None = None,
    typed: Mapping[str, Any] | None = None,
    error: str = "",
    field: str = "",
) -> dict[str, Any]:
    """What `pages/play_form.html` shows: for one rule set or all, fresh or as it was typed."""
    pools = [pool for pool in POOLS if rules in (None, pool.rules)]
    chosen = rules or DEFAULT
    values = {
        "name": name,
        "pool": pools[0].key,
        "variant": chosen.key,
        "clock": chosen.usual_clock,
        "increment": "0",
        "side": "random",
    }
    fresh = dict(values)
    values |= {key: _showable(typed[key]) for key in FIELDS if typed and key in typed}
    return {
        "values": values,
        "errors": {field if field in FIELDS else "form": error} if error else {},
        "options_open": field in OPTIONS
        or any(values.get(key, "") != fresh.get(key, "") for key in OPTIONS),
        "pools": pools,
        "rule_sets": [rules] if rules else list(RULE_SETS.values()),
        "colours": sorted({option.colours for option in RULE_SETS.values()}),
        "clocks": CLOCKS,
        "increments": INCREMENTS,
    }


def _showable(text: str) -> str:
    return text[:LONGEST_VALUE].replace("\0", "").encode(errors="replace").decode()
