"""Why someone is muted, blocked or reported."""

from django import forms

from games.lib.forms import error
from games.lib.refusals import Invalid
from games.players.models import Reason
from rooms.chat.messages import clean_text


class BlockForm(forms.Form):
    reason = forms.ChoiceField(choices=Reason, required=False)


class ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=Reason)
    details = forms.Field(required=False)

    def clean_details(self) -> str:
        try:
            return clean_text(self.cleaned_data["details"] or "", "details")
        except Invalid as refusal:
            raise error(refusal) from None
