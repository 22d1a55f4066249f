from typing import Any

from django import forms

from games.engine.levels import LEVELS
from games.lib.forms import error
from games.rules.clocks import TimeControl, parse_clock
from games.rules.errors import ClockError

OPPONENTS = ("local", *(f"bot-{number}" for number in LEVELS))


class PracticeForm(forms.Form):
    """What the practice page shows as chosen. It is `RoomForm` that starts the game."""

    like = forms.SlugField(required=False)
    opponent = forms.ChoiceField(required=False, choices=[(each, each) for each in OPPONENTS])
    variant = forms.CharField(required=False)
    clock = forms.CharField(required=False)
    free_capture = forms.CharField(required=False)
    jumps = forms.CharField(required=False)
    side = forms.CharField(required=False)

    def chosen(self) -> dict[str, Any]:
        """The choices that were sent and make sense. The page has its own for the rest."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if name in self.data}

    def clean_clock(self) -> TimeControl:
        try:
            return parse_clock(self.cleaned_data["clock"] or "none")
        except ClockError as refusal:
            raise error(refusal) from None
