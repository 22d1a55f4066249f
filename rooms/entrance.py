"""The two ways into a room: opening one, and joining one by its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.bots.views import render_practice
from games.choices import one_choice
from games.fair_play import refuse_engine_help
from games.players import limits, presses
from games.players.identity import named_player, visitor
from games.players.models import Player
from games.players.refusals import Invalid, Refusal
from rooms import locking, seating
from rooms.finding import find_room
from rooms.forms import BOTS, RoomForm
from rooms.models import Room
from rooms.page import render_room
from rooms.pages.views import render_home, render_play_on


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = RoomForm(one_choice(request.POST.dict()))
    try:
        form.require_valid()
        host = named_player(request, request.POST.get("name", ""))
        room_id = presses.once(request, f"room of {host.pk}", lambda: _open(request, form, host))
    except Refusal as refusal:
        return _refuse_where_sent(request, form, refusal)
    return redirect(Room.objects.get(pk=room_id))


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


def _open(request: HttpRequest, form: RoomForm, host: Player) -> int:
    if form.cleaned_data["opponent"] in BOTS and form.terms.start:
        refuse_engine_help(host.pk, form.terms.rules, [form.terms.start])
    limits.ROOMS.spend(request, host.pk)
    public = form.cleaned_data["public"]
    return seating.open_room(form.terms, form.seats(host), host=host, public=public).pk


def _refuse_where_sent(request: HttpRequest, form: RoomForm, refusal: Refusal) -> HttpResponse:
    """Only the home page has a field for every option that can be wrong."""
    if form.is_valid() and "from_practice" in request.POST:
        page = render_practice(request, error=refusal.message, field=refusal.field)
    elif form.is_valid() and "from_position" in request.POST:
        page = render_play_on(request, form, refusal)
    else:
        return refuse_at_home(request, refusal)
    return refusal.applied_to(page)
