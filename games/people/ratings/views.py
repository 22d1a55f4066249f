from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.people.ratings import leaderboard
from games.people.ratings.lookup import PROVISIONAL_GAMES
from games.people.ratings.models import Rating
from games.rules.rulesets import BOARDS


@require_safe
def ratings_leaderboard(request: HttpRequest, board: str) -> HttpResponse:
    if board not in BOARDS:
        raise Http404
    ratings = Rating.objects.filter(board=board)
    return leaderboard.page(
        request,
        "ratings/leaderboard.html",
        board=board,
        board_name=BOARDS[board],
        places=leaderboard.places(request, ratings.filter(games__gte=PROVISIONAL_GAMES), "mu"),
        newcomers=leaderboard.places(request, ratings.filter(games__lt=PROVISIONAL_GAMES), "mu"),
        provisional_games=PROVISIONAL_GAMES,
    )
