"""Being one player on several devices, by a link that works once; and signing the others out."""

import hashlib
import secrets
from datetime import timedelta
from typing import cast

from django.contrib import auth
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone

from games.lib import broadcast
from games.lib.refusals import Conflict, Forbidden, NotFound
from games.people.accounts import logins, profiles
from games.people.accounts.models import DeviceLink
from games.players import identity, ownership
from games.players.limits import Limit
from games.players.models import Player, User

LASTS = timedelta(minutes=10)
LINKS = Limit("too-many-device-links", per_player="20 per hour")


def new_link(request: HttpRequest, player: Player) -> str:
    """The token of a link, which replaces the player's last. Only its hash is stored."""
    _require_may_link(player)
    LINKS.spend(request, player.pk)
    token = secrets.token_urlsafe(18)
    fields = {
        "digest": _digest(token),
        "session_id": request.session.session_key,
        "expires_at": timezone.now() + LASTS,
    }
    DeviceLink.objects.update_or_create(player=player, defaults=fields)
    return token


def owner_of(token: str) -> Player:
    """Whom a link stands for. It ends early if the browser that made it stops being them."""
    link = DeviceLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()
    player = identity.player_of_session(link.session_id) if link else None
    if link is None or player is None or player.pk != link.player_id:
        raise NotFound("device-link-spent")
    _require_may_link(player)
    return player


def refuse_opponent(request: HttpRequest, owner: Player) -> None:
    """Merged or not, they could move and resign for the one whom they are playing."""
    for player in filter(None, {identity.visitor(request), identity.session_guest(request)}):
        if player != owner and profiles.are_playing(player.pk, owner.pk):
            raise Conflict("device-link-of-opponent", name=owner.name)


def guest_to_merge(request: HttpRequest, owner: Player) -> Player | None:
    guest = identity.session_guest(request)
    return guest if guest and guest != owner and not ownership.is_empty(guest) else None


def use_link(request: HttpRequest, token: str, *, merge: bool) -> bool:
    """Make this browser the link's player, and say whether its guest was merged into them."""
    owner = owner_of(token)
    guest = guest_to_merge(request, owner)
    merged_id = guest.pk if guest and merge else None
    with ownership.holding(*filter(None, (owner.pk, merged_id))):
        # Of two browsers that came at once, the second finds it gone here.
        owner = owner_of(token)
        DeviceLink.objects.filter(player=owner).delete()
        merged = merged_id is not None and profiles.merge(merged_id, owner.pk)
        if owner.user:
            logins.log_in(request, owner.user)
        else:
            rotate_token(request)
            logins.become_guest(request, owner)
    return merged


def sign_others_out(request: HttpRequest, player: Player) -> None:
    """Every other session stops standing for them, which also ends its sockets and alerts."""
    user = cast(User, request.user) if player.is_member else None
    holder = user or player
    row = (User if user else Player).objects.filter(pk=holder.pk, sign_outs=holder.sign_outs)
    with transaction.atomic():
        # Of two devices that do this to each other at once, one stays.
        if not row.update(sign_outs=F("sign_outs") + 1):
            raise Conflict("device-signed-out")
        holder.sign_outs += 1
        DeviceLink.objects.filter(player=player).delete()
        if user:
            auth.update_session_auth_hash(request, user)
        else:
            identity.end_copies_of_cookie(request, player)
        broadcast.signed_out(player.pk)


def _require_may_link(player: Player) -> None:
    identity.require_not_banned(player)
    user = player.user
    if user and (user.is_staff or user.is_superuser):
        raise Forbidden("device-link-for-staff")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
