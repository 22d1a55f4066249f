"""The room's page."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.board import BoardState, boards_of
from games.players.identity import visitor
from rooms.finding import find_room
from rooms.leaving import note_visit
from rooms.panels import room_context, viewer_context
from rooms.partials import partials_for
from rooms.sharing import sharing_of
from rooms.snapshot import Snapshot

LONGEST_ECHO = 100


@require_safe
@never_cache
@ensure_csrf_cookie
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    """Never takes a seat, so that a link preview cannot. htmx gets the partials, a script JSON."""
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
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse(BoardState.of(snapshot.live).to_dict(viewer.view), status=status)
    if request.headers.get("HX-Request"):
        return HttpResponse("".join(partials_for(snapshot, viewer)), status=status)
    rules = snapshot.live.game.rules
    context = {
        **room_context(snapshot),
        **viewer_context(snapshot, viewer),
        "board": boards_of(snapshot.live, (viewer.view,))[viewer.view],
        "bottom": viewer.side or rules.spectator_side,
        "sharing": sharing_of(request, snapshot),
        "modules": _modules(),
        "error": error,
        "typed_name": request.POST.get("name", "")[:LONGEST_ECHO] if error else "",
    }
    return render(request, "rooms/room.html", context, status=status)


@cache
def _modules() -> list[str]:
    static = settings.ASSETS_DIR / "static"
    found = (static.glob(f"{folder}/*.js") for folder in ("js/room", "js/board", "vendor"))
    return sorted(path.relative_to(static).as_posix() for paths in found for path in paths)
