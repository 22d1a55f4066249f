"""The form that opens a room, and a move's fields, which a POST and a socket share."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from games import play
from games.bots.roster import bot_player
from games.engine.levels import LEVELS
from games.forms import clock_of
from games.lib.refusals import Invalid
from games.players.ids import whole_number
from games.players.models import Player
from games.rules.ballots import draw_ballot, has_ballots
from games.rules.clocks import TimeControl, parse_clock
from games.rules.errors import RulesError, excerpt
from games.rules.fen import parse_start
from games.rules.position import starting_position
from games.rules.rulesets import DEFAULT, RuleSet, rule_set
from games.rules.sides import Side

SIDES = ("first", "second", "random", "none")
BOTS = {f"bot-{number}": number for number in LEVELS}


class Switch(forms.BooleanField):
    """A checkbox's widget reads whatever is sent as yes, even a script's `0` or `off`."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> bool:
        return str(value or "").strip().lower() not in ("", "0", "false", "no", "off")


class RoomForm(forms.Form):
    """Every field is optional. The name is not here: `named_player` reads it for every form."""

    variant = forms.CharField(required=False)
    clock = forms.CharField(required=False)
    increment = forms.CharField(required=False, help_text="Seconds; replaces the I of M+I.")
    side = forms.CharField(required=False)
    opponent = forms.CharField(required=False)
    fen = forms.CharField(required=False)
    rated = Switch(required=False)
    public = Switch(required=False)
    free_capture = Switch(required=False)
    ballots = Switch(required=False)

    def clean_side(self) -> str:
        side = self.cleaned_data["side"].lower() or "random"
        if side not in SIDES:
            raise forms.ValidationError(
                f"{excerpt(side)} is not a side. Choose first, second, random or none."
            )
        return side

    def clean_opponent(self) -> str:
        opponent = self.cleaned_data["opponent"].lower() or "friend"
        if opponent not in ("friend", "local", *BOTS):
            raise forms.ValidationError(
                f"{excerpt(opponent)} is not an opponent. "
                f"Choose friend, local, or bot-1 to bot-{len(BOTS)}."
            )
        return opponent

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        field = "variant"
        try:
            rules = rule_set(data["variant"].lower() or DEFAULT.key, data["free_capture"])
            field = "clock"
            clock = self._clock(rules)
            field = "fen"
            start = parse_start(rules, data["fen"]) if data["fen"] else starting_position(rules)
        except RulesError as error:
            raise forms.ValidationError({field: str(error)}) from None
        with_friend = data["opponent"] == "friend"
        if data["side"] == "none" and not with_friend:
            raise forms.ValidationError({"side": "Take a side to play a bot or on one device."})
        if data["rated"] and not (with_friend and start == starting_position(rules)):
            raise forms.ValidationError(
                {"rated": "A rated game is between two people, from the usual starting position."}
            )
        if data["ballots"] and not (has_ballots(rules) and start == starting_position(rules)):
            raise forms.ValidationError(
                {"ballots": "Ballots are for American checkers, from the usual starting position."}
            )
        ballot = draw_ballot() if data["ballots"] else None
        self.terms = play.Terms(rules, clock, start, rated=data["rated"], ballot=ballot)
        return data

    def require_valid(self) -> None:
        for field, errors in self.errors.items():
            raise Invalid(str(errors[0]), field=field)

    def seats(self, host: Player) -> dict[Side, Player]:
        chosen, opponent = self.cleaned_data["side"], self.cleaned_data["opponent"]
        if chosen == "none":
            return {}
        side = secrets.choice(list(Side)) if chosen == "random" else Side(chosen)
        if opponent == "friend":
            return {side: host}
        return {side: host, side.other: host if opponent == "local" else bot_player(BOTS[opponent])}

    def _clock(self, rules: RuleSet) -> TimeControl:
        if self.cleaned_data["clock"] in ("days", "custom"):
            return parse_clock(clock_of(self.data))
        clock = parse_clock(self.cleaned_data["clock"] or rules.usual_clock)
        increment = self.cleaned_data["increment"]
        if increment not in ("", "0") and clock.timed and not clock.per_move:
            return parse_clock(f"{clock.initial_ms // 60_000}+{increment}")
        return clock


class MoveForm(NamedTuple):
    turn: str
    move: str
    thought_ms: int | None


def read_move(fields: Mapping[str, object]) -> MoveForm:
    """A missing field reads as empty, so that `play.move` refuses things in its own order."""
    turn, move = fields.get("turn", ""), fields.get("move", "")
    if not (isinstance(turn, str) and isinstance(move, str)):
        raise Invalid("A move's turn and move fields must both be text.")
    return MoveForm(turn, move, whole_number(str(fields.get("thought", "")), digits=9))
