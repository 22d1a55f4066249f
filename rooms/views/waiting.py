"""What waits for the visitor: the header's count, and the way to the next game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.refusals import Forbidden
from games.players.identity import visitor
from rooms.inbox import Waiting


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    """What the player's socket pushes, for a page that can have none."""
    player = visitor(request)
    if player is None:
        raise Forbidden("room-inbox-no-player")
    html = Waiting.of(player.pk).html(pushed=True)
    if player.notices.exists():
        html += render_to_string("players/notice_fetcher.html")
    return HttpResponse(html)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """The most urgent game at the visitor's turn, or else home."""
    player = visitor(request)
    return redirect((player and Waiting.of(player.pk).next_url) or "home")
