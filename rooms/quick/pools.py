"""Which pool a request asks for. There are few, so that people meet."""

from games.players.refusals import Invalid
from games.rules.clocks import parse_clock
from games.rules.errors import RulesError
from games.rules.rulesets import rule_set
from rooms.pages.play_form import POOLS, Pool

BY_KEY = {pool.key: pool for pool in POOLS}


def find_pool(variant: str, clock: str) -> Pool:
    """The first pool that fits. Either part may be left empty."""
    variant, clock = variant.strip().lower(), clock.strip()
    field = "variant"
    try:
        rules = rule_set(variant) if variant else None
        field = "clock"
        control = parse_clock(clock) if clock else None
    except RulesError as error:
        raise Invalid(str(error), field=field) from None
    for pool in POOLS:
        if rules in (None, pool.rules) and control in (None, pool.clock):
            return pool
    offered = ", ".join(f"{pool.rules.key} at {pool.clock}" for pool in POOLS)
    asked = f"{variant or 'game'} at {control}" if control else variant
    raise Invalid(f"Quick match has no {asked}. Choose from {offered}.", field="clock")
