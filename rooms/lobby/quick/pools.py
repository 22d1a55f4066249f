"""Pools: people are paired only with others who asked for the same rule set and clock."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.forms import KINDS, clock_of
from games.lib.refusals import Invalid
from games.rules.clocks import TimeControl, parse_clock
from games.rules.rulesets import RuleSet, rule_set


@dataclass(frozen=True)
class Pool:
    rules: RuleSet
    clock: TimeControl

    @property
    def key(self) -> str:
        return f"{self.rules.key}:{self.clock}"

    @classmethod
    def named(cls, key: str) -> "Pool":
        variant, _, clock = key.partition(":")
        return cls(rule_set(variant), parse_clock(clock))


POOLS = [Pool(rules, clock) for rules, clock in KINDS]


def read_pool(fields: Mapping[str, str]) -> Pool:
    """The pool that a form asks for. A part left out comes from the first of `POOLS` that fits.

    A `pool` overrides `variant` and `clock`.
    """
    variant, clock = fields.get("variant", "").strip().lower(), clock_of(fields).strip()
    try:
        if key := fields.get("pool"):
            return Pool.named(key)
        rules = rule_set(variant) if variant else None
        control = parse_clock(clock) if clock else None
    except Invalid as refusal:
        refusal.field = "pool"
        raise
    fitting = (
        pool for pool in POOLS if rules in (None, pool.rules) and control in (None, pool.clock)
    )
    return next(fitting, None) or Pool(rules or POOLS[0].rules, control or POOLS[0].clock)
