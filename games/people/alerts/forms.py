from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms

from games.lib.forms import error
from games.lib.refusals import Invalid
from games.people.alerts.subscriptions import service_of


class SubscriptionForm(forms.Form):
    """A browser's `PushSubscription`, with its keys in URL-safe Base64."""

    endpoint = forms.CharField(max_length=2000, label="endpoint")
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z", label="p256dh")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z", label="auth")

    def clean_endpoint(self) -> str:
        if service_of(endpoint := self.cleaned_data["endpoint"]) is None:
            raise error(Invalid("alerts-unknown-service"))
        return endpoint

    def clean_p256dh(self) -> str:
        key = self.cleaned_data["p256dh"]
        try:
            point = urlsafe_b64decode(f"{key}=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise error(Invalid("alerts-bad-key")) from None
        return key


class SeenForm(forms.Form):
    page = forms.RegexField(r"\A/")
