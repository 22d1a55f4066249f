"""The account forms. Each checks what was typed, and `submit` acts on it or raises a `Refusal`."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from games.lib.refusals import Invalid
from games.people.accounts import logins, throttle
from games.people.accounts.usernames import clean_username
from games.players import identity
from games.players.models import Player, User
from games.players.names import clean_name

_LONGEST = 150
_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_ADVICE = "At least 8 characters. A few unrelated words work well."
_WEAKNESSES = {
    "password_too_short": "That password is too short. Use at least 8 characters.",
    "password_too_common": "That password is one of the first that anyone would guess.",
    "password_entirely_numeric": "A password of digits alone is easy to guess. Add some letters.",
    "password_too_similar": "That password is too like your username.",
}


def _text(label: str, missing: str, widget: forms.Widget, **options: Any) -> forms.CharField:
    errors = {
        "required": missing,
        "max_length": f"That is too long: it can have at most {_LONGEST} characters.",
    }
    return forms.CharField(
        label=label, widget=widget, max_length=_LONGEST, error_messages=errors, **options
    )


def _username(help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "dir": "auto", **_VERBATIM})
    return _text("Username", "Type a username.", widget, help_text=help_text)


def _password(label: str, *, new: bool = False) -> forms.CharField:
    purpose = "new-password" if new else "current-password"
    widget = forms.PasswordInput({"autocomplete": purpose, **_VERBATIM})
    return _text(label, "Type a password.", widget, strip=False, help_text=_ADVICE if new else "")


class AccountForm(forms.Form):
    key: str
    """Names the form in templates and in its fields' ids, as several share a page."""

    def __init__(self, request: HttpRequest, *, bound: bool = False) -> None:
        super().__init__(request.POST if bound else None, auto_id=f"{self.key}-%s")
        self.request = request

    def submit(self) -> object:
        """Called on a valid form. One that only asks for a confirmation has nothing to do."""
        return None

    def strong_password(self, field: str, username: str) -> str:
        password = self.cleaned_data[field]
        try:
            validate_password(password, User(username=username))
        except forms.ValidationError as weak:
            first = weak.error_list[0]
            raise Invalid(
                _WEAKNESSES.get(first.code or "", weak.messages[0]), field=field
            ) from None
        return password


class ClaimForm(AccountForm):
    key = "claim"
    username = _username("You log in with it, and nobody else can take it as their name.")
    password = _password("Password", new=True)

    def submit(self) -> Player:
        username = clean_username(self.cleaned_data["username"])
        return logins.claim(self.request, username, self.strong_password("password", username))


class LoginForm(AccountForm):
    key = "login"
    username = _username()
    password = _password("Password")

    def submit(self) -> Player:
        user = throttle.authenticate(self.request, **self.cleaned_data)
        if user is None:
            raise Invalid("That username and password do not match.", field="password")
        return logins.log_in(self.request, user)


class ResetForm(AccountForm):
    key = "reset"
    username = _username()
    recovery_code = _text(
        "Recovery code",
        "Type the code that you saved when you made your account.",
        forms.TextInput({"class": "code", "autocomplete": "off", **_VERBATIM}),
        help_text="20 letters and digits. Case, spaces and dashes do not matter.",
    )
    new_password = _password("New password", new=True)

    def submit(self) -> None:
        username, code = self.cleaned_data["username"], self.cleaned_data["recovery_code"]
        password = self.strong_password("new_password", username)
        user = throttle.authenticate(self.request, username, recovery_code=code)
        if user is None:
            raise Invalid(
                "That username and code do not match. Only your newest code works, and only once.",
                field="recovery_code",
            )
        logins.set_password(self.request, user, password, code)


class ConfirmForm(AccountForm):
    """Asks a member for their password again, in case someone else has found their browser."""

    key = "confirm"
    password = _password("Your password")

    def submit(self) -> User:
        username = self.request.user.get_username()
        user = throttle.authenticate(self.request, username, password=self.cleaned_data["password"])
        if user is None:
            raise Invalid("That is not your password.", field="password")
        return user


class PasswordForm(ConfirmForm):
    key = "password"
    password = _password("Current password")
    new_password = _password("New password", new=True)

    def submit(self) -> User:
        password = self.strong_password("new_password", self.request.user.get_username())
        user = super().submit()
        logins.set_password(self.request, user, password)
        return user


class DeleteForm(AccountForm):
    key = "delete"
    sure = forms.BooleanField(error_messages={"required": "Tick the box if you are sure."})


class DeleteMemberForm(ConfirmForm, DeleteForm):
    key = "delete"


class SwitchForm(AccountForm):
    key = "switch"
    name = forms.CharField(
        label="Your name",
        required=False,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "words", "dir": "auto", "spellcheck": "false"}
        ),
    )

    def submit(self) -> None:
        if public_id := self.data.get("player"):
            logins.switch_back(self.request, public_id)
        else:
            logins.switch_to_new_guest(self.request, clean_name(self.cleaned_data["name"]))


class NameForm(AccountForm):
    key = "rename"
    name = forms.CharField(
        label="Your name",
        help_text="What other players see.",
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto", "spellcheck": "false"}),
    )

    def __init__(self, request: HttpRequest, *, bound: bool = False) -> None:
        super().__init__(request, bound=bound)
        if player := identity.visitor(request):
            self.initial["name"] = player.name

    def submit(self) -> None:
        player = identity.acting_player(self.request)
        if self.cleaned_data["name"] != player.name:
            identity.rename(player, clean_name(self.cleaned_data["name"], player))
