"""What waits for a player: turns, offers and challenges; its template tag, and its two views."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from django import template
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.prepared import Blank, prepared
from games.lib.refusals import Forbidden
from games.models import Status
from games.players.identity import visitor
from games.players.models import Block
from games.rules.clocks import parse_clock
from games.rules.fen import parse_fen
from games.rules.rulesets import rule_set
from rooms.models import Room

register = template.Library()

# Written out, since every page and every socket asks: the ORM would cost five times as much.
_GAMES = """
    SELECT game.id, game.version, room.code, game.clock, game.status, game.variant, game.fen,
        seat.side, game.one_device, game.bot_side, game.binding AND EXISTS (
            SELECT FROM rooms_member WHERE room_id = room.id AND player_id = seat.player_id
                AND away_since = room.created_at),
        game.draw_offer NOT IN ('', seat.side) OR game.takeback_offer NOT IN ('', seat.side)
    FROM games_seat AS seat
    JOIN games_game AS game ON game.id = seat.game_id
    JOIN rooms_room AS room ON room.game_id = seat.game_id
    WHERE seat.player_id = %s AND seat.current AND game.status <> 'over'
    ORDER BY game.deadline_at, game.id
"""


class Going(NamedTuple):
    game_id: int
    version: int
    url: str
    is_slow: bool
    waits: bool
    """For this player's move. A game on one device never does, nor a bot's unless it is slow."""
    calls: bool = False
    """An event's live game, to which they have not yet come (`rooms.play.seats.NOT_YET_COME`)."""
    asks: bool = False
    """A game over days, in which the opponent's offer waits for an answer."""


@dataclass(frozen=True)
class Waiting:
    games: list[Going]
    """The nearest deadline first."""
    others: list[str]
    """The addresses of their challenges."""
    here: int = 0
    """The game on the page. Unless it is slow it is left out, or the count would blink."""

    @classmethod
    def of(cls, player_id: int, here: int = 0) -> "Waiting":
        games = [game for game in games_going(player_id) if game.is_slow or game.game_id != here]
        codes = (
            received_by(player_id).values_list("code", flat=True) if _kept_for(player_id) else []
        )
        return cls(games, [Room(code=code).get_absolute_url() for code in codes], here)

    @property
    def turns(self) -> int:
        return sum(game.waits for game in self.games)

    @property
    def count(self) -> int:
        return sum(game.waits or game.asks for game in self.games) + len(self.others)

    @property
    def next_url(self) -> str:
        """The most urgent game at the player's turn, other than the one on the page."""
        return next(
            (each.url for each in self.games if each.waits and each.game_id != self.here), ""
        )

    @property
    def called_to(self) -> str:
        """The room that the player's page should take them to."""
        return next((each.url for each in self.games if each.calls), "")

    @property
    def stamp(self) -> str:
        """Home's lists are the same for as long as this is."""
        versions = sorted((game.game_id, game.version) for game in self.games)
        return format(zlib.crc32(repr((versions, self.others)).encode()), "x")

    def html(self, *, pushed: bool = False) -> str:
        return render_to_string("rooms/waiting.html", {"waiting": self, "pushed": pushed})


def unanswered() -> QuerySet[Room]:
    """The rooms of challenges that wait."""
    return Room.objects.filter(kept_for__isnull=False, closure="", game__status=Status.WAITING)


def received_by(player_id: int) -> QuerySet[Room]:
    """A block hides one, and its sender is not told."""
    own = [player_id, OuterRef("kept_for__owner")]
    senders = [OuterRef("host"), OuterRef("host__owner")]
    between = Q()
    for one, other in product(own, senders):
        between |= Q(player=one, target=other) | Q(player=other, target=one)
    blocked = Block.objects.filter(between, kind=Block.Kind.BLOCK)
    return unanswered().filter(~Exists(blocked), kept_for=player_id).order_by("pk")


@prepared
def _kept_for(player_id: Blank) -> Iterable[int]:
    return Room.objects.filter(kept_for=player_id).values_list("pk", flat=True)[:1]


def games_going(player_id: int) -> list[Going]:
    with connection.cursor() as cursor:
        cursor.execute(_GAMES, [player_id])
        rows = cursor.fetchall()
    games = []
    for (
        game_id,
        version,
        code,
        clock,
        status,
        variant,
        fen,
        side,
        one_device,
        bot_side,
        new,
        offered,
    ) in rows:
        is_slow = parse_clock(clock).days > 0
        can_wait = status == Status.PLAYING and not one_device and (is_slow or not bot_side)
        waits = can_wait and parse_fen(rule_set(variant), fen).turn == side
        calls, asks = new and not is_slow, offered and can_wait and is_slow
        games.append(Going(game_id, version, f"/r/{code}/", is_slow, waits, calls, asks))
    return games


@register.simple_tag(takes_context=True)
def waiting_count(context: template.Context) -> str:
    """The header's count. A view that has read `waiting_for_visitor` saves it the query."""
    player = context.get("visitor")
    if not player:
        return ""
    return (context.get("waiting_for_visitor") or Waiting.of(player.pk)).html()


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    """What the player's socket pushes, for a page that can have none."""
    player = visitor(request)
    if player is None:
        raise Forbidden("room-inbox-no-player")
    html = Waiting.of(player.pk).html(pushed=True)
    if player.notices.exists():
        html += render_to_string("players/notice_fetcher.html")
    return HttpResponse(html)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """The most urgent game at the visitor's turn, or else home."""
    player = visitor(request)
    return redirect((player and Waiting.of(player.pk).next_url) or "home")
