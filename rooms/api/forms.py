"""A bot's challenge, as the form that a person's is."""

from collections.abc import Mapping

from games.lib.forms import valid, whole_number
from games.lib.refusals import Invalid
from games.rules.errors import excerpt
from games.rules.fen import format_fen, parse_fen
from games.rules.rulesets import rule_set
from games.rules.sides import Side
from rooms.api import shapes
from rooms.forms import RoomForm


def room_form(fields: Mapping[str, str]) -> RoomForm:
    variant = fields.get("variant") or "standard"
    rules = rule_set(shapes.OUR_KEYS.get(variant, variant))
    sides = {shapes.colour(rules, side): side.value for side in Side} | {"random": "random"}
    fen = fields.get("fen", "").removeprefix("startpos")
    ours = {
        "variant": rules.key,
        "clock": _clock(fields),
        "side": _choice(fields, "color", sides, "random"),
        "rated": _choice(fields, "rated", {"true": "on", "false": ""}, "false"),
        "fen": fen and format_fen(rules, parse_fen(shapes.numbered(rules), fen)),
    }
    return valid(RoomForm(ours))


def _choice(fields: Mapping[str, str], name: str, choices: dict[str, str], usual: str) -> str:
    sent = fields.get(name, "").lower() or usual
    if sent not in choices:
        raise Invalid("api-bad-choice", name=name, text=excerpt(sent), choices=", ".join(choices))
    return choices[sent]


def _clock(fields: Mapping[str, str]) -> str:
    limit, increment = fields.get("clock.limit"), fields.get("clock.increment")
    if not (limit or increment):
        return f"{days}d/move" if (days := fields.get("days")) else "none"
    seconds = whole_number(limit or "")
    if seconds is None or seconds % 60 or fields.get("days"):
        raise Invalid("api-bad-clock")
    return f"{seconds // 60}+{increment or 0}"
