"""What the board and the editor both need: their choice of rules, and "Play from here"."""

from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from games.engine.levels import LEVELS
from games.rules.rulesets import RULE_SETS, RuleSet

ROUTES = {
    "analysis": "analysis",
    "moves": "analysis-moves",
    "editor": "analysis-editor",
    "check": "analysis-check",
    "export": "analysis-export",
    "studies": "study-create",
}
"""Those that the pages' scripts call."""


def context(rules: RuleSet, side: str | None, script_data: dict[str, Any]) -> dict[str, Any]:
    choices = dict.fromkeys([*RULE_SETS.values(), *rules.with_each_option])
    urls = {name: reverse(route) for name, route in ROUTES.items()}
    return {
        "rules": rules,
        "rules_name": rules.label,
        "rules_query": urlencode(rules.fields),
        "rule_sets": [(each, each.label, urlencode(each.fields)) for each in choices],
        "bottom": side or rules.spectator_side,
        "levels": LEVELS.values(),
        "script_data": {"fields": rules.fields, "urls": urls, **script_data},
    }
