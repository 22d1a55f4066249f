"""A member's page of their bots. A token is made as it is shown, so that it is never stored."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.lib.refusals import Forbidden, Refusal
from games.people.accounts import profiles
from games.people.accounts.views import GUEST, MEMBER, NOBODY, View, page_for
from games.people.programs import bots, tokens
from games.players import limits
from games.players.identity import visitor
from games.players.models import Player


@page_for(NOBODY, GUEST, MEMBER)
def own_bots(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    owner = visitor(request)
    try:
        if not (owner and owner.is_member):
            raise Forbidden("bot-needs-member")
        limits.NEW_GUESTS.spend(request)
        return _page(request, *bots.create(owner, request.POST.get("name", "")))
    except Refusal as refusal:
        return refusal.applied_to(_page(request, refusal=refusal))


def _to_own_bot(act: Callable[[HttpRequest, Player], HttpResponse]) -> View:
    @page_for(MEMBER)
    @wraps(act)
    def view(request: HttpRequest, public_id: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("account-bots")
        try:
            with bots.holding(cast(Player, visitor(request)), public_id) as bot:
                return act(request, bot)
        except Refusal as refusal:
            return refusal.applied_to(_page(request, refusal=refusal))

    return view


@_to_own_bot
def replace_token(request: HttpRequest, bot: Player) -> HttpResponse:
    return _page(request, bot, tokens.issue(bot))


@_to_own_bot
def revoke_token(request: HttpRequest, bot: Player) -> HttpResponse:
    tokens.revoke(bot)
    messages.success(request, gettext("The token of {name} no longer works.").format(name=bot.name))
    return redirect("account-bots")


@_to_own_bot
def delete(request: HttpRequest, bot: Player) -> HttpResponse:
    profiles.delete(bot.pk)
    messages.success(request, gettext("{name} is deleted.").format(name=bot.name))
    return redirect("account-bots")


def _page(
    request: HttpRequest,
    given_to: Player | None = None,
    token: str = "",
    refusal: Refusal | None = None,
) -> HttpResponse:
    owner = visitor(request)
    own = owner.bots.select_related("token").order_by("pk") if owner else []
    context = {
        "bots": sorted(own, key=lambda bot: bot != given_to),
        "most": bots.MOST_BOTS,
        "given_to": given_to,
        "token": token,
        "refusal": refusal,
    }
    return render(request, "programs/own.html", context)
