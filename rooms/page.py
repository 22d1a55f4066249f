"""The room's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.players.identity import visitor
from rooms.finding import find_room
from rooms.leaving import note_visit
from rooms.partials import partials_for
from rooms.snapshot import Snapshot


@require_safe
@never_cache
@ensure_csrf_cookie
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    """Never takes a seat, so that a link preview cannot. htmx gets the partials alone."""
    player = visitor(request)
    room = find_room(code, request, player.pk if player else None)
    if code != room.code:
        return redirect(room)
    if player:
        note_visit(room.pk, player.pk)
    return render_room(request, room.pk)


def render_room(
    request: HttpRequest, room_id: int, *, error: str = "", status: int = 200
) -> HttpResponse:
    """`error` is why the form to take a seat was refused."""
    player = visitor(request)
    snapshot = Snapshot.of(room_id)
    viewer = snapshot.admit(player.pk if player else None)
    partials = partials_for(snapshot, viewer)
    if request.headers.get("HX-Request"):
        return HttpResponse("".join(partials), status=status)
    context = {
        "snapshot": snapshot,
        "room": snapshot.room,
        "viewer": viewer,
        "partials": partials,
        "error": error,
    }
    return render(request, "rooms/room.html", context, status=status)
