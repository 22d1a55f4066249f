"""The form that opens a room, and a move's fields, which a POST and a socket share."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from django import forms

from games import play
from games.bots.roster import bot_player
from games.bots.strength import level_for
from games.engine.levels import LEVELS
from games.forms import clock_of
from games.lib.forms import Switch, error, whole_number
from games.lib.refusals import Invalid, Refusal
from games.players.models import Player
from games.rules.ballots import draw_ballot, has_ballots
from games.rules.clocks import TimeControl, parse_clock
from games.rules.errors import excerpt
from games.rules.fen import parse_start
from games.rules.movement import Jumps
from games.rules.position import starting_position
from games.rules.rulesets import DEFAULT, RuleSet, rule_set
from games.rules.sides import Side

SIDES = ("first", "second", "random", "none")
BOTS = {f"bot-{number}": number for number in LEVELS}


@contextmanager
def _as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise error(refusal) from None


class RulesField(forms.CharField):
    """A rule set's key; the usual one, if it is left empty."""

    @_as_form_error()
    def clean(self, value: Any) -> str:
        return rule_set(super().clean(value).lower() or DEFAULT.key).key


class ClockField(forms.CharField):
    """A clock as it is stored, or empty."""

    @_as_form_error()
    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        return typed and str(parse_clock(typed))


class ClockOptions(forms.TextInput):
    """The home page spells a clock out in several inputs."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return clock_of(data)


class RoomForm(forms.Form):
    """Every field is optional. The name is not here: `named_player` reads it for every form."""

    variant = RulesField(required=False)
    clock = ClockField(required=False, widget=ClockOptions)
    side = forms.CharField(required=False)
    opponent = forms.CharField(required=False)
    fen = forms.CharField(required=False)
    rated = Switch(required=False)
    public = Switch(required=False)
    free_capture = Switch(required=False)
    jumps = forms.CharField(required=False)
    ballots = Switch(required=False)

    def clean_side(self) -> str:
        side = self.cleaned_data["side"].lower() or "random"
        if side not in SIDES:
            raise error(Invalid("room-bad-side", typed=excerpt(side)))
        return side

    def clean_jumps(self) -> str:
        return self.cleaned_data["jumps"].lower() or Jumps.FORCED

    def clean_opponent(self) -> str:
        opponent = self.cleaned_data["opponent"].lower() or "friend"
        if opponent not in ("friend", "local", "bot", *BOTS):
            raise error(Invalid("room-bad-opponent", typed=excerpt(opponent), most=len(BOTS)))
        return opponent

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        try:
            rules = rule_set(data["variant"], data["free_capture"], data["jumps"])
            usual_clock = rules.usual_clock if data["opponent"] == "friend" else "none"
            self.terms = self._terms(rules, parse_clock(data["clock"] or usual_clock))
        except Invalid as refusal:
            self.add_error(refusal.field or "fen", error(refusal))
        return data

    def seats(self, host: Player) -> dict[Side, Player]:
        chosen, opponent = self.cleaned_data["side"], self.cleaned_data["opponent"]
        if chosen == "none":
            return {}
        side = secrets.choice(list(Side)) if chosen == "random" else Side(chosen)
        if opponent == "friend":
            return {side: host}
        if opponent == "local":
            return {side: host, side.other: host}
        level = BOTS.get(opponent) or level_for(host, self.terms.rules.board).number
        return {side: host, side.other: bot_player(level)}

    def _terms(self, rules: RuleSet, clock: TimeControl) -> play.Terms:
        data, usual = self.cleaned_data, starting_position(rules)
        start = parse_start(rules, data["fen"]) if data["fen"] else usual
        with_friend = data["opponent"] == "friend"
        if data["side"] == "none" and not with_friend:
            raise Invalid("room-needs-side", field="side")
        if data["rated"] and not (with_friend and start == usual):
            raise Invalid("room-cannot-rate", field="rated")
        if data["rated"] and rules.movement.jumps is not Jumps.FORCED:
            raise Invalid("room-cannot-rate-jumps", field="rated")
        if data["ballots"] and not (has_ballots(rules) and start == usual):
            raise Invalid("room-cannot-ballot", field="ballots")
        ballot = draw_ballot() if data["ballots"] else None
        return play.Terms(rules, clock, start, rated=data["rated"], ballot=ballot)


class MoveForm(NamedTuple):
    turn: str
    move: str
    thought_ms: int | None


def read_move(fields: Mapping[str, object]) -> MoveForm:
    """A missing field reads as empty, so that `play.move` refuses things in its own order."""
    turn, move = fields.get("turn", ""), fields.get("move", "")
    if not (isinstance(turn, str) and isinstance(move, str)):
        raise Invalid("room-move-not-text")
    return MoveForm(turn, move, whole_number(str(fields.get("thought", "")), digits=9))
