from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.lib.responses import wants_partial
from games.players.identity import visitor
from games.players.limits import request_address
from games.records.record import find_game, record_of
from games.records.reviews import queue
from games.records.reviews.report import review_context


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, public_id: str) -> HttpResponse:
    """A POST asks for the review. The replay page polls with GET while it is being made."""
    game, player = find_game(public_id), visitor(request)
    if request.method == "POST":
        queue.ask(game, request_address(request), player.pk if player else None)
    elif wants_partial(request):
        return render(request, "reviews/review.html", review_context(record_of(game), player))
    return redirect(f"{game.get_absolute_url()}#review")
