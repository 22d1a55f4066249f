"""The leaderboards. The trophies' is made from these parts too."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.people.ratings.lookup import PROVISIONAL_GAMES
from games.people.ratings.models import Rating
from games.players.identity import visitor
from games.players.models import Player
from games.rules.rulesets import BOARDS

LENGTH = 100


@dataclass(frozen=True)
class Place:
    rank: int
    row: Any


def _listed(rows: QuerySet[Any], column: str, of_bots: bool) -> QuerySet[Any]:
    """The rows of people, or else of bot accounts, in good standing, best first."""
    kinds = [Player.Kind.PROGRAM] if of_bots else [Player.Kind.GUEST, Player.Kind.MEMBER]
    allowed = rows.filter(player__kind__in=kinds).exclude(player__banned_until__gt=Now())
    return allowed.select_related("player").order_by(f"-{column}", "pk")


def places(
    request: HttpRequest, rows: QuerySet[Any], column: str, of_bots: bool = False
) -> list[Place]:
    """The best rows, then the visitor's if it is further down. Equals share a rank."""
    rows = _listed(rows, column, of_bots)
    ranks: dict[float, int] = {}
    best = [
        Place(ranks.setdefault(getattr(row, column), rank), row)
        for rank, row in enumerate(rows[:LENGTH], 1)
    ]
    me = visitor(request)
    if me and all(place.row.player != me for place in best):
        for mine in rows.filter(player=me):
            ahead = rows.filter(**{f"{column}__gt": getattr(mine, column)}).count()
            best.append(Place(ahead + 1, mine))
    return best


@require_safe
def ratings_leaderboard(request: HttpRequest, board: str, of_bots: bool = False) -> HttpResponse:
    if board not in BOARDS:
        raise Http404
    ratings = Rating.objects.filter(board=board)
    context = {
        "boards": BOARDS,
        "board": board,
        "of_bots": of_bots,
        "board_name": BOARDS[board],
        "places": places(request, ratings.filter(games__gte=PROVISIONAL_GAMES), "mu", of_bots),
        "newcomers": places(request, ratings.filter(games__lt=PROVISIONAL_GAMES), "mu", of_bots),
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "ratings/leaderboard.html", context)
