from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.lib.refusals import Conflict, Forbidden
from games.players.identity import visitor
from games.records.record import find_game, record_of
from games.records.reviews import queue
from games.records.reviews.report import review_context
from rooms.results.moments import has_summary, moment_of
from rooms.results.progress import progress_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def summary(request: HttpRequest, public_id: str) -> HttpResponse:
    """A player's room POSTs once, which may start the review, then GETs while anything is due."""
    game, player = find_game(public_id), visitor(request)
    record = record_of(game)
    side = record.side_of(player)
    if not (player and side):
        raise Forbidden("game-no-seat")
    if not game.is_over:
        raise Conflict("review-not-over")
    if request.method == "POST" and has_summary(game):
        queue.volunteer(game, player.pk)
    context = review_context(record, player)
    report, review = context["report"], context["review"]
    context |= {
        "side": side,
        "bottom": game.rules.spectator_side if game.one_device else side,
        "moment": moment_of(record, report, side) if report else None,
        "progress": progress_of(game, player) if game.settled_at else None,
        "is_pending": not game.settled_at or (review and review.is_running),
    }
    return render(request, "results/summary.html", context)
