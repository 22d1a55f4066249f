"""What the board and the editor both need: their choice of rules, and "Play from here"."""

from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from games.engine.levels import LEVELS
from games.learn.analysis.sources import is_free
from games.rules.rulesets import RULE_SETS, RuleSet, rule_set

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
    choices = dict.fromkeys(rule_set(key, free) for key in RULE_SETS for free in (False, True))
    urls = {name: reverse(route) for name, route in ROUTES.items()}
    return {
        "rules": rules,
        "rules_name": _name(rules),
        "rules_query": urlencode(_fields(rules)),
        "rule_sets": [(each, _name(each), urlencode(_fields(each))) for each in choices],
        "bottom": side or rules.spectator_side,
        "variant": rules.key,
        "free_capture": is_free(rules),
        "levels": LEVELS.values(),
        "script_data": {"fields": _fields(rules), "urls": urls, **script_data},
    }


def _fields(rules: RuleSet) -> dict[str, str]:
    """What `RulesForm` reads."""
    return {"variant": rules.key} | ({"free_capture": "on"} if is_free(rules) else {})


def _name(rules: RuleSet) -> str:
    return f"{rules.name}, free capture" if is_free(rules) else rules.name
