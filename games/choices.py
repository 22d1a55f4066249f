"""What the forms that start a game offer."""

from collections.abc import Mapping

from games.rules.clocks import parse_clock
from games.rules.rulesets import AMERICAN, AMERICAN_QUICK, INTERNATIONAL, NIGERIAN

KINDS = [
    (rules, parse_clock(clock))
    for rules, clock in (
        (AMERICAN_QUICK, "60/move"),
        (AMERICAN, "5+0"),
        (INTERNATIONAL, "60/move"),
        (INTERNATIONAL, "5+0"),
        (NIGERIAN, "60/move"),
        (NIGERIAN, "5+0"),
    )
]
"""The kinds of game on the home page's menu: only a few, so that people meet in quick match."""

CLOCKS = {
    "none": ("None", ""),
    "3+0": ("3", "min"),
    "5+0": ("5", "min"),
    "10+0": ("10", "min"),
    "60/move": ("60 s", "a move"),
}
"""Each clock's label, and the small print under it."""

INCREMENTS = {"0": "None", "2": "+2 s", "3": "+3 s", "5": "+5 s", "10": "+10 s"}


def one_choice(sent: Mapping[str, str]) -> dict[str, str]:
    """A form's fields, with the menu (`pool`) and the options (`variant`, `clock`) in agreement.

    The page's script keeps them so. Without it, an option that was left as `shown_kind` has it
    follows the menu. A script's request has no `shown_kind`, and is left as it is.
    """
    fields = dict(sent.items())
    if "shown_kind" in fields:
        shown, picked = fields["shown_kind"].split(":"), fields.get("pool", "").split(":")
        for name, was, now in zip(("variant", "clock"), shown, picked, strict=False):
            if now and fields.get(name, was) == was:
                fields[name] = now
        fields["pool"] = kind_of(fields)
    return fields


def kind_of(options: Mapping[str, str]) -> str:
    """The rule set and the clock that some options add up to, around a colon."""
    clock, increment = options.get("clock", ""), options.get("increment", "")
    if "+" in clock and increment not in ("", "0"):
        clock = f"{clock.partition('+')[0]}+{increment}"
    return f"{options.get('variant', '')}:{clock}"
