"""What every leaderboard shares: who may be on it, its ranks and its page."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.players.identity import visitor
from games.players.models import Player
from games.rules.rulesets import BOARDS

LENGTH = 100


@dataclass(frozen=True)
class Place:
    rank: int
    row: Any


def _listed(rows: QuerySet[Any], column: str) -> QuerySet[Any]:
    """The rows of people in good standing, best first."""
    people = rows.filter(player__kind__in=[Player.Kind.GUEST, Player.Kind.MEMBER])
    allowed = people.exclude(player__banned_until__gt=Now())
    return allowed.select_related("player").order_by(f"-{column}", "pk")


def places(request: HttpRequest, rows: QuerySet[Any], column: str) -> list[Place]:
    """The best rows, then the visitor's if it is further down. Equals share a rank."""
    rows = _listed(rows, column)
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


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"boards": BOARDS, **context})
