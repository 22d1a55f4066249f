"""The one form from which a visitor starts any kind of game."""

from collections.abc import Mapping
from typing import Any

from games.forms import CLOCK_PARTS, CLOCKS, INCREMENTS, KINDS, kind_of, one_choice
from games.lib.refusals import Refusal
from games.rules.ballots import has_ballots
from games.rules.clocks import MOVE_DAYS, parse_clock
from games.rules.errors import RulesError
from games.rules.rulesets import RULE_SETS, RuleSet, rule_set

BEYOND_THE_MENU = ("side", "fen", "rated", "public", "free_capture", "ballots")
OPTIONS = ("variant", "clock", "increment", *CLOCK_PARTS, *BEYOND_THE_MENU)
FIELDS = ("name", "pool", "code", *OPTIONS)
LONGEST_VALUE = 2000


def play_form(
    rules: RuleSet | None = None,
    typed: Mapping[str, Any] | None = None,
    refusal: Refusal | None = None,
) -> dict[str, Any]:
    """What `pages/play_form.html` shows: for one rule set or all, fresh or as it was typed."""
    menu = [f"{each.key}:{clock}" for each, clock in KINDS if rules in (None, each)]
    if rules and not menu:
        menu = [f"{rules.key}:{rules.usual_clock}"]
    variant, clock = menu[0].split(":")
    values = {"variant": variant, "clock": clock, "increment": "0", "side": "random"}
    values |= CLOCK_PARTS
    fresh, sent = dict(values), one_choice(typed or {})
    values |= {key: _showable(sent[key]) for key in FIELDS if key in sent}
    values["pool"] = kind = kind_of(values)
    field = refusal.field if refusal else ""
    return {
        "values": values,
        "is_fresh": not (typed or refusal),
        "errors": {field if field in FIELDS else "form": refusal} if refusal else {},
        "options_open": field in OPTIONS
        or kind not in menu
        or any(values.get(key, "") != fresh.get(key, "") for key in BEYOND_THE_MENU),
        "menu": {key: _label(key) for key in menu},
        "own_kind": "" if kind in menu else _label(kind),
        "opponent": sent.get("opponent"),
        "rule_sets": [rules] if rules else list(RULE_SETS.values()),
        "with_ballots": [each for each in RULE_SETS.values() if has_ballots(each)],
        "colours": sorted({option.colours for option in RULE_SETS.values()}),
        "clocks": [(key, *label, parse_clock(key).label) for key, label in CLOCKS.items()],
        "increments": INCREMENTS,
        "days": {str(days): parse_clock(f"{days}d/move").label for days in MOVE_DAYS},
    }


def _label(kind: str) -> str:
    variant, _, clock = kind.partition(":")
    try:
        return f"{rule_set(variant).name} · {parse_clock(clock).label}"
    except RulesError:
        return "As in the options"


def _showable(text: str) -> str:
    return text[:LONGEST_VALUE].replace("\0", "").encode(errors="replace").decode()
