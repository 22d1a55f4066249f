"""What two people have played together."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from games.lib.prepared import Blank, prepared
from games.models import Game, Result, Seat
from games.players.blocks import blocked_with
from games.players.models import Player
from rooms.models import Room

RECENT_GAMES = 100
"""How far back a list of recent opponents looks."""

_FINISHED = Q(game__result__in=[Result.FIRST, Result.SECOND, Result.DRAW])


class Score(NamedTuple):
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> tuple[float, float]:
        return self.won + self.drawn / 2, self.lost + self.drawn / 2


def seats_against(player_id: int, other_id: int) -> QuerySet[Seat]:
    """The one's seats in their finished games against the other."""
    theirs = Seat.objects.filter(player_id=other_id).values("game_id")
    return Seat.objects.filter(_FINISHED, player_id=player_id, game__in=theirs)


def score(player_id: int, other_id: int) -> Score:
    won = drawn = lost = 0
    for side, result, games in _results(player_id, other_id):
        if result == Result.DRAW:
            drawn += games
        elif result == side:
            won += games
        else:
            lost += games
    return Score(won, drawn, lost)


@prepared
def _results(player_id: Blank, other_id: Blank) -> Iterable[tuple[str, str, int]]:
    seats = seats_against(player_id, other_id)
    return seats.values_list("side", "game__result").annotate(Count("pk"))


def last_game(player_id: int, other_id: int) -> Game | None:
    seat = seats_against(player_id, other_id).select_related("game").order_by("game").last()
    return seat.game if seat else None


def have_played(player_id: int, other_id: int) -> bool:
    return seats_against(player_id, other_id).exists()


def are_friends(player_id: int, other_id: int) -> bool:
    """They have played in a private room, to which one of them must have asked the other."""
    games = seats_against(player_id, other_id).filter(game__phrases_only=False).values("game_id")
    rooms = Room.objects.filter(games__in=games, public=False, host__in=[player_id, other_id])
    return rooms.exists()


def recent_opponents(player: Player, most: int) -> list[Player]:
    """People whom the player could challenge, the latest first."""
    games = player.seats.order_by("-game_id").values("game_id")[:RECENT_GAMES]
    people = (Player.Kind.GUEST, Player.Kind.MEMBER)
    seats = Seat.objects.filter(_FINISHED, game__in=games, player__kind__in=people)
    seats = seats.exclude(player=player).select_related("player").order_by("-game_id")
    opponents = [
        each for each in dict.fromkeys(seat.player for seat in seats) if not each.is_banned
    ]
    avoided = blocked_with(player.pk) if opponents else set()
    return [each for each in opponents if each.pk not in avoided][:most]
