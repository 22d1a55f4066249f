"""The code box at home, which takes an event's code as well as a room's."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.lib.refusals import Refusal
from games.players.identity import visitor
from rooms.events.access import event_with
from rooms.events.views.entrants import enter
from rooms.views import rooms


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    known = visitor(request)
    try:
        event = event_with(request.POST.get("code", ""), request, known.pk if known else None)
        return enter(request, event) if event else rooms.join(request)
    except Refusal as refusal:
        return rooms.refuse_at_home(request, refusal)
