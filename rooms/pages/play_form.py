"""The one form from which a visitor starts any kind of game."""

from collections.abc import Mapping
from typing import Any

from games.choices import CLOCKS, INCREMENTS
from games.rules.rulesets import DEFAULT, RULE_SETS, RuleSet
from rooms.quick.pools import POOLS

OPTIONS = ("variant", "clock", "increment", "side", "fen", "rated", "public", "free_capture")
FIELDS = ("name", "pool", "code", *OPTIONS)
LONGEST_VALUE = 2000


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
