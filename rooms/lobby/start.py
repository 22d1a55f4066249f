"""The Play button. A form without a script has one address, whichever opponent it names."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from rooms.lobby.quick.views import quick
from rooms.pages.play_form import remember_game
from rooms.views.rooms import create


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    fields = request.POST.dict()
    opponent = fields.get("opponent", "anyone")
    if opponent in ("bot", "local"):
        # The form hides these for a practice game, but still sends them.
        fields["rated"] = ""
        if "timed" not in fields:
            fields["clock"] = "none"
    response = quick(request) if opponent == "anyone" else create(request, fields)
    if isinstance(response, HttpResponseRedirect):
        remember_game(request, response)
    return response
