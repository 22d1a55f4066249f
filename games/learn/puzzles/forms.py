from django import forms

from games.learn.fields import Paths, Text

ACTIONS = ("move", "hint", "arrow", "solution", "why")


class StepForm(forms.Form):
    action = forms.ChoiceField(required=False, choices=[(each, each) for each in ACTIONS])
    moves = Paths()
    press = Text()
    daily = forms.BooleanField(required=False)
