from typing import Any

from django import template

from games.rules.ballots import has_ballots
from games.rules.rulesets import DEFAULT, RULE_SETS

register = template.Library()


@register.inclusion_tag("games/rule_set_picker.html")
def rule_set_picker(key: str | None, fixed: bool = False) -> dict[str, Any]:
    """A form's `variant`, with `key` chosen if it names a rule set. A `fixed` one has no other."""
    chosen = RULE_SETS.get(key or "", DEFAULT)
    offered = [chosen] if fixed else RULE_SETS.values()
    return {
        "chosen": chosen,
        "fixed": fixed,
        "offered": [(rules, has_ballots(rules)) for rules in offered],
    }
