"""The two ways into a room: opening one, and joining one by its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.bots.views import render_practice
from games.players import limits
from games.players.identity import named_player, visitor
from games.players.refusals import Invalid, Refusal
from rooms import locking, seating
from rooms.finding import find_room
from rooms.forms import RoomForm
from rooms.page import render_room
from rooms.pages.views import render_home


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = RoomForm(request.POST)
    try:
        form.require_valid()
        host = named_player(request, request.POST.get("name", ""))
        limits.ROOMS.spend(request, host.pk)
    except Refusal as refusal:
        if refusal.field == "name" and "from_practice" in request.POST:
            return render_practice(request, error=refusal.message, status=refusal.status)
        return refuse_at_home(request, refusal)
    public = form.cleaned_data["public"]
    return redirect(seating.open_room(form.terms, form.seats(host), host=host, public=public))


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    """With `from_room`, a refused name is shown on the room's page rather than at home."""
    known = visitor(request)
    try:
        room = find_room(request.POST.get("code", ""), request, known.pk if known else None)
        locking.require_open(room)
        try:
            player = named_player(request, request.POST.get("name", ""))
        except Invalid as refusal:
            if "from_room" not in request.POST:
                raise
            return render_room(request, room.pk, error=refusal.message, status=refusal.status)
        seating.join(room.pk, player)
    except Refusal as refusal:
        return refuse_at_home(request, refusal)
    return redirect(room)


def refuse_at_home(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The home page, with what was typed and why it was refused."""
    return refusal.applied_to(render_home(request, error=refusal.message, field=refusal.field))
