"""Changing who a browser is: claiming a profile, logging in and out, and switching guests."""

from typing import cast

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from games.lib import broadcast
from games.lib.refusals import Conflict, Forbidden
from games.people.accounts import recovery
from games.people.accounts.models import DeviceLink
from games.people.accounts.throttle import PASSWORDS
from games.people.accounts.usernames import hold_username
from games.players import identity, ownership
from games.players.models import Player, User
from games.players.sessions import SessionStore
from games.players.signals import player_changed

_BACKEND = "django.contrib.auth.backends.ModelBackend"


def claim(request: HttpRequest, username: str, password: str) -> Player:
    """Make a member of this browser's guest, or of a new player if it has none."""
    PASSWORDS.spend(request)
    guest = identity.session_guest(request)
    user = User(username=username)
    user.set_password(password)
    with transaction.atomic():
        hold_username(username)
        user.save()
        if guest is None:
            return log_in(request, user)
        player_changed.send(Player, player_id=guest.pk)
        unclaimed = Player.objects.filter(pk=guest.pk, kind=Player.Kind.GUEST)
        if not unclaimed.update(kind=Player.Kind.MEMBER, user=user):
            raise Conflict("profile-just-claimed")
        DeviceLink.objects.filter(player=guest).delete()
        # An app on an iPhone's home screen starts with a copy of Safari's cookie. Both go on.
        old = cast(SessionStore, request.session).fork()
        member = log_in(request, user)
        old.clear()
        old.update(dict(request.session.items()))
        old.save()
    return member


def log_in(request: HttpRequest, user: User) -> Player:
    """A guest with any history stays in the session, to be merged or to come back after logout."""
    before, guest = identity.visitor(request), identity.session_guest(request)
    with transaction.atomic():
        member = identity.member_of(user)
        if guest:
            _leave_key(request)
        # Django keeps the key when the same user logs in again, as staff do after the admin.
        request.session.flush()
        auth.login(request, user, _BACKEND)
        if guest and not ownership.is_empty(guest):
            identity.keep_guest(request, guest)
        if before:
            broadcast.signed_out(before.pk)
    return member


def log_out(request: HttpRequest) -> Player | None:
    """End the login, and give the guest whom this browser is again, if there is one."""
    guest = identity.session_guest(request)
    with transaction.atomic():
        auth.logout(request)
    if guest:
        identity.keep_guest(request, guest)
    return guest


def switch_to_new_guest(request: HttpRequest, name: str) -> None:
    if player := identity.visitor(request):
        identity.require_not_banned(player)
    _switch(request, identity.new_guest(request, name))


def switch_back(request: HttpRequest, public_id: str) -> None:
    for guest in (identity.session_guest(request), *identity.earlier_guests(request)):
        if guest and guest.public_id == public_id:
            return _switch(request, guest)
    raise Forbidden("guest-not-here")


@transaction.atomic
def _switch(request: HttpRequest, guest: Player) -> None:
    """The device changes hands, so the last person's alerts on it stop."""
    if old := Session.objects.filter(pk=become_guest(request, guest)).first():
        # Deleting a session deletes its subscription. The session itself stays, for the copies.
        Session.objects.filter(pk=old.pk).delete()
        old.save()


def become_guest(request: HttpRequest, guest: Player) -> str | None:
    """Any login ends, and the guest who was here can come back. Gives the key left to copies."""
    before = identity.visitor(request)
    old_key = _leave_key(request)
    identity.set_guest_aside(request)
    if request.user.is_authenticated:
        auth.logout(request)
    identity.keep_guest(request, guest)
    if before:
        broadcast.signed_out(before.pk)
    return old_key


def _leave_key(request: HttpRequest) -> str | None:
    old_key = identity.leave_key_to_copies(request)
    DeviceLink.objects.filter(session=old_key).delete()
    return old_key


def set_password(request: HttpRequest, user: User, password: str, code: str | None = None) -> None:
    """Log every other browser out, and this one in. A recovery `code` is used up."""
    user.set_password(password)
    with transaction.atomic():
        if code is not None and not recovery.spend_code(user, code):
            raise Conflict("recovery-code-used")
        user.save(update_fields=["password"])
        broadcast.signed_out(log_in(request, user).pk)
