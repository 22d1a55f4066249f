"""What players do: enter, sit out, leave and come back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.lib.refusals import Refusal
from games.lib.responses import wants_partial
from games.players.identity import acting_player, named_player, visitor
from games.players.limits import Limit
from rooms.events.access import event_with
from rooms.events.models import Event
from rooms.events.play import entries
from rooms.events.sheet import Sheet
from rooms.events.views.pages import event_at, render_event
from rooms.pages.views import refuse_at_home
from rooms.play.access import visitor_id
from rooms.views.rooms import join_room

ENTRIES = Limit("too-many-entry-changes", per_player="20 per minute")
"""Each redraws the event for everybody."""


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    return enter(request, event_at(request, code))


@require_POST
def code_box(request: HttpRequest) -> HttpResponse:
    """The box at home takes an event's code as well as a room's."""
    try:
        event = event_with(request.POST.get("code", ""), request, visitor_id(request))
        return enter(request, event) if event else join_room(request)
    except Refusal as refusal:
        return refuse_at_home(request, refusal)


def enter(request: HttpRequest, event: Event) -> HttpResponse:
    """From the event's own form, or from the code box at home."""
    try:
        # No guest is made for someone who cannot get in.
        if visitor(request) is None and (why_not := Sheet(event).why_no_entry()):
            raise why_not
        player = named_player(request)
        ENTRIES.spend(request, player.pk)
        entries.join(event.pk, player)
    except Refusal as refusal:
        if wants_partial(request):
            raise
        return refusal.applied_to(render_event(request, event, refusal))
    return done(request, event)


@require_POST
def sit_out(request: HttpRequest, code: str) -> HttpResponse:
    event, player = event_at(request, code), acting_player(request)
    ENTRIES.spend(request, player.pk)
    entries.sit_out(event.pk, player)
    return done(request, event)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    entries.leave(event.pk, acting_player(request))
    return done(request, event)


def done(request: HttpRequest, event: Event) -> HttpResponse:
    """htmx is answered with the event's live parts, and a plain form is sent back to its page."""
    if not wants_partial(request):
        return redirect(event)
    event.refresh_from_db()
    return render_event(request, event)
