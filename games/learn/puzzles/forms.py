from django import forms

ACTIONS = ("move", "hint", "arrow", "solution", "why")


class BoardForm(forms.Form):
    variant = forms.Field(required=False)

    def asked(self) -> str:
        self.is_valid()
        return str(self.cleaned_data["variant"] or "")


class StepForm(forms.Form):
    """The rules say what is wrong with a move, so `moves` may be any text."""

    action = forms.ChoiceField(
        required=False,
        choices=[(each, each) for each in ACTIONS],
        error_messages={"invalid_choice": f"The action must be one of {', '.join(ACTIONS)}."},
    )
    moves = forms.Field(required=False)
    press = forms.Field(required=False)
    daily = forms.BooleanField(required=False)

    def clean_moves(self) -> list[str]:
        text: str = self.cleaned_data["moves"] or ""
        return text.replace(",", " ").split()
