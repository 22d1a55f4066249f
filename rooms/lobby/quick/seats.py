"""Whose seat is open: someone who waits, or who plays the bot that filled in, and is there.

These serve in `prepared` queries, so each time is passed in.
"""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.lib.prepared import Blank
from games.models import Status
from games.players.models import Player
from rooms.lobby.quick.models import Ticket
from rooms.models import Member, Room

PRESENT_FOR = timedelta(seconds=5)
"""How long one request shows that somebody is there."""

_SOMEONE_WAITS = (
    Q(game__status=Status.PLAYING, game__bot_side="", game__one_device=False)
    & ~Q(game__clock__endswith="d/move")
    & (Q(game__strangers=True) | ~Q(game__clock="none"))
)


def rooms_where_someone_waits(player: Blank) -> QuerySet[Room]:
    """Only these games keep a player out of the queue: a person's, by quick match or on a clock."""
    return Room.objects.filter(
        _SOMEONE_WAITS, game__seats__player=player, game__seats__current=True
    )


def free_to_play(now: Blank) -> QuerySet[Ticket]:
    return (
        Ticket.objects.exclude(player__banned_until__gt=now)
        .exclude(player__kind=Player.Kind.FORMER)
        .exclude(Exists(rooms_where_someone_waits(OuterRef("player"))))
    )


def is_there(now: Blank, lately: Blank) -> Q:
    """They have asked for their place, have their room open, or have been in it since `lately`."""
    in_room = Member.objects.filter(
        Q(away_since=None) | Q(away_since__gt=lately),
        room=OuterRef("room"),
        player=OuterRef("player"),
    )
    return Q(present_until__gt=now) | Q(Exists(in_room))


def open_seats(now: Blank, lately: Blank) -> QuerySet[Ticket]:
    # Ids only rise, so a rematch opens a seat again.
    takes_offers = Q(room__game__status=Status.PLAYING, closed_for__lt=F("room__game_id"))
    return free_to_play(now).filter(Q(room=None) | takes_offers, is_there(now, lately))
