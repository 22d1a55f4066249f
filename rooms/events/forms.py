"""The form that makes an event, and the one that changes it."""

import unicodedata
from typing import Any

from django import forms

from games.lib.refusals import Invalid
from games.players.profanity import is_profane
from games.rules.ballots import has_ballots
from games.rules.clocks import parse_clock
from games.rules.errors import RulesError
from games.rules.rulesets import DEFAULT, RULE_SETS, rule_set
from rooms.events.formats.round_robin import MOST_PLAYERS
from rooms.events.formats.swiss import MOST_ROUNDS
from rooms.events.models import MAX_TITLE_LENGTH, PLAIN_TITLE, Event
from rooms.forms import Switch

CLOCKS = ("3+2", "5+0", "5+3", "10+0", "15+10", "30/move", "60/move", "none", "1d/move", "3d/move")
FORMATS = [
    ("swiss", "Swiss", "All play every round, and latecomers can join. Best for a class or club."),
    ("round-robin", "Round robin", f"Everyone plays everyone. Up to {MOST_PLAYERS} players."),
    ("knockout", "Knockout", "Win to go through, up to a final."),
]
USUAL_CLOCK = "5+3"
BREAKS = {
    "": "When I press Start",
    "15": "After a 15-second break",
    "60": "After a 1-minute break",
    "180": "After a 3-minute break",
    "600": "After a 10-minute break",
    "3600": "After a 1-hour break",
    "86400": "After a 1-day break",
}
LONGEST_BREAK = 7 * 86_400


def _number(what: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    why = f"{what} must be a whole number from {least} to {most:,}."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), why)
    return forms.IntegerField(
        required=False, min_value=least, max_value=most, error_messages=messages, **options
    )


class SettingsForm(forms.Form):
    """What an organiser can change later. Every field is optional."""

    title = forms.CharField(
        label="Event’s name",
        required=False,
        widget=forms.TextInput(
            {"placeholder": PLAIN_TITLE, "maxlength": MAX_TITLE_LENGTH, "dir": "auto"}
        ),
    )
    rounds = _number(
        "The number of rounds",
        1,
        MOST_ROUNDS,
        help_text="Leave it empty to suit the field: 3 rounds for up to 8 players, 4 for 16, "
        "5 for 32.",
        widget=forms.NumberInput({"placeholder": "As suggested"}),
    )
    break_seconds = _number(
        "A break, in seconds,",
        0,
        LONGEST_BREAK,
        label="Later rounds start",
        widget=forms.Select(choices=BREAKS.items()),
    )
    no_chat = Switch(required=False)

    def clean_title(self) -> str:
        title = " ".join(self.cleaned_data["title"].split())
        if len(title) > MAX_TITLE_LENGTH:
            raise forms.ValidationError(
                f"An event’s name can have at most {MAX_TITLE_LENGTH} characters."
            )
        # Emoji and some scripts are spelt with joiners.
        seen = title.replace("\u200c", "").replace("\u200d", "")
        if any(unicodedata.category(char) in ("Cc", "Cf", "Cs") for char in seen):
            raise forms.ValidationError("An event’s name cannot hold invisible characters.")
        if is_profane(seen):
            raise forms.ValidationError("Children play here too, so choose another name for it.")
        return title if seen else PLAIN_TITLE

    def require_valid(self) -> None:
        for field, errors in self.errors.items():
            raise Invalid(str(errors[0]), field=field)

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        kept = {name: data[name] for name in ("title", "rounds", "break_seconds")}
        return kept | {"chat": not data["no_chat"]}


class EventForm(SettingsForm):
    """The organiser's name is not here: `named_player` reads it for every form."""

    format = forms.CharField(required=False)
    variant = forms.CharField(
        label="Rules",
        required=False,
        widget=forms.Select(choices=[(key, rules.name) for key, rules in RULE_SETS.items()]),
    )
    clock = forms.CharField(
        required=False,
        initial=USUAL_CLOCK,
        widget=forms.Select(choices=[(clock, parse_clock(clock).label) for clock in CLOCKS]),
    )
    own_clock = forms.CharField(
        label="Another clock",
        required=False,
        help_text="Such as 7+2 (minutes, and seconds added), 45/move or 5d/move.",
    )
    double = Switch(required=False)
    ballots = Switch(required=False)

    def clean_format(self) -> str:
        name = self.cleaned_data["format"].lower() or Event.Format.SWISS
        if name not in Event.Format.values:
            raise forms.ValidationError("Choose a format: swiss, round-robin or knockout.")
        return name

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        field = "variant"
        try:
            rules = rule_set(data["variant"].lower() or DEFAULT.key)
            field = "own_clock" if data["own_clock"] else "clock"
            clock = parse_clock(data[field] or USUAL_CLOCK)
        except RulesError as error:
            raise forms.ValidationError({field: str(error)}) from None
        if data["ballots"] and not has_ballots(rules):
            raise forms.ValidationError({"ballots": "Ballots are for American checkers."})
        return data | {"variant": rules.key, "clock": str(clock)}

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        terms = {name: data[name] for name in ("format", "variant", "clock", "ballots")}
        terms["double"] = data["double"] and data["format"] == Event.Format.ROUND_ROBIN
        if data["format"] != Event.Format.SWISS:
            terms["rounds"] = None
        return super().settings() | terms
