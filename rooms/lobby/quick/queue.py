"""The queue. All matching happens in the requests of those who wait, so it needs no worker, and
a page that has been closed can never be given a bot.

Locks are taken in this order: the pool, one's own ticket, and then, without waiting, another's.
"""

import secrets
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from prometheus_client import Histogram

from games import play
from games.bots.roster import bot_player
from games.bots.strength import level_for
from games.lib.prepared import Blank, each_of, prepared
from games.models import Game, Seat, Status
from games.players.blocks import blocked_with
from games.players.models import Player
from games.rules.sides import Side
from rooms.lobby.quick.models import Ticket
from rooms.lobby.quick.pools import Pool
from rooms.models import Room
from rooms.play.seats import open_room

PRESENT_FOR = timedelta(seconds=5)
"""How long one request shows that somebody is there."""
KEPT_FOR = timedelta(minutes=10)
"""How long an absent player can come back to their ticket."""

_SOMEONE_WAITS = Q(game__bot_side="") & ~Q(game__clock__endswith="d/move")
"""Only these games keep a player out of the queue: not a bot's, nor one over days."""

WAIT_SECONDS = Histogram(
    "crownhead_quick_match_wait_seconds",
    "From pressing Play to being seated.",
    ["opponent"],
    buckets=(0.1, 0.5, 1, 2, 3, 3.5, 4, 10, 30, 120),
)


@dataclass(frozen=True)
class Waiting:
    pool: Pool
    seconds_to_bot: float | None
    """None for a player who waits for a person."""


def room_in_play(player: Player) -> Room | None:
    """The room of the player's quick game, or of its rematch, while that game lasts.

    A game that can be left stops being that once the player has had another.
    """
    for room in _latest_rooms(player.pk):
        if not (can_be_left(room.game) and _has_had_a_later_game(player, room)):
            return room
    return None


def can_be_left(game: Game) -> bool:
    return bool(game.bot_side) or game.is_slow


def join(player: Player, pool: Pool) -> Room | Waiting:
    """Take a place in a pool, giving up any other, and be seated at once if someone waits."""
    with transaction.atomic():
        now = _lock_pool(pool)
        ticket = Ticket(
            player=player, pool=pool.key, joined_at=now, present_until=now + PRESENT_FOR
        )
        # One statement makes or replaces the ticket, and so holds back the player's other tabs.
        Ticket.objects.bulk_create(
            [ticket],
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=["pool", "joined_at", "present_until", "people_only"],
        )
        return _match(ticket, pool, now)


def visit(
    player: Player, *, present_for: timedelta = PRESENT_FOR, bot_now: bool = False
) -> Room | Waiting | None:
    """Keep the player's place, and seat them if it is time. None means that they have no place."""
    while key := _pool_of.first(player.pk):
        pool = Pool.named(key)
        with transaction.atomic():
            now = _lock_pool(pool)
            # While we waited for the lock, the ticket may have been seated, or changed pools.
            if ticket := _held_ticket.first(player.pk, pool.key):
                ticket.player, ticket.present_until = player, now + present_for
                ticket.save(update_fields=["present_until"])
                return _match(ticket, pool, now, bot_now=bot_now)
    return room_in_play(player)


def wait_for_a_person(player: Player) -> None:
    Ticket.objects.filter(player=player).update(people_only=True)


def step_away(player: Player) -> None:
    """A page has closed. The ticket stays, as it may be a reload or one tab of two."""
    Ticket.objects.filter(player=player).update(present_until=Now())


def cancel(player: Player) -> bool:
    """Leave the queue, and say whether the player was still in it."""
    return bool(Ticket.objects.filter(player=player).delete()[0])


def prune_tickets() -> None:
    Ticket.objects.filter(present_until__lt=Now() - KEPT_FOR).delete()


def _lock_pool(pool: Pool) -> datetime:
    """Hold the pool until the transaction ends, and give the database's time once it is held."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT clock_timestamp() FROM pg_advisory_xact_lock(%s::bigint)",
            [zlib.crc32(f"quick match {pool.key}".encode())],
        )
        return cursor.fetchone()[0]


def _match(ticket: Ticket, pool: Pool, now: datetime, *, bot_now: bool = False) -> Room | Waiting:
    player = ticket.player
    if room := _room_where_someone_waits.first(player.pk):
        ticket.delete()
        return room
    if not bot_now and (other := _longest_waiting(ticket, now)):
        return _seat(pool, other.player, [ticket, other], now)
    seconds_left = settings.QUICK_MATCH_WAIT - (now - ticket.joined_at).total_seconds()
    if bot_now or (seconds_left <= 0 and not ticket.people_only):
        return _seat(pool, bot_player(level_for(player, pool.rules.board).number), [ticket], now)
    return Waiting(pool, None if ticket.people_only else seconds_left)


def _longest_waiting(ticket: Ticket, now: datetime) -> Ticket | None:
    avoided = [ticket.player_id, *blocked_with(ticket.player_id)]
    return _first_in_line.first(ticket.pool, now, avoided)


def _seat(pool: Pool, opponent: Player, tickets: list[Ticket], now: datetime) -> Room:
    side = secrets.choice(list(Side))
    terms = play.Terms(pool.rules, pool.clock, rated=not opponent.is_bot, strangers=True)
    room = open_room(terms, {side: tickets[0].player, side.other: opponent}, host=None)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).delete()
    waits = WAIT_SECONDS.labels("bot" if opponent.is_bot else "person")
    for ticket in tickets:
        transaction.on_commit(partial(waits.observe, (now - ticket.joined_at).total_seconds()))
    return room


def _rooms_in_play(player: Player | OuterRef) -> QuerySet[Room]:
    in_play = Room.objects.filter(game__strangers=True, game__status=Status.PLAYING)
    return in_play.filter(Q(game__seats__player=player))


def _has_had_a_later_game(player: Player, room: Room) -> bool:
    return Seat.objects.filter(player=player, game__strangers=True, game__gt=room.game_id).exists()


@prepared
def _latest_rooms(player_id: Blank) -> QuerySet[Room]:
    return _rooms_in_play(player_id).select_related("game").order_by("-game_id")


@prepared
def _room_where_someone_waits(player_id: Blank) -> QuerySet[Room]:
    return _rooms_in_play(player_id).filter(_SOMEONE_WAITS).order_by("-game_id")[:1]


@prepared
def _pool_of(player_id: Blank) -> Iterable[str]:
    return Ticket.objects.filter(player=player_id).values_list("pool", flat=True)


@prepared
def _held_ticket(player_id: Blank, pool: Blank) -> QuerySet[Ticket]:
    return Ticket.objects.filter(player=player_id, pool=pool).select_for_update()


@prepared
def _first_in_line(pool: Blank, now: Blank, avoided: Blank) -> QuerySet[Ticket]:
    # A ticket that is locked without the pool is on its way out, or to another pool.
    return (
        Ticket.objects.filter(pool=pool, present_until__gt=now)
        .exclude(player__in=each_of(avoided))
        .exclude(player__banned_until__gt=now)
        .exclude(player__kind=Player.Kind.FORMER)
        .exclude(Exists(_rooms_in_play(OuterRef("player")).filter(_SOMEONE_WAITS)))
        .select_related("player")
        .select_for_update(skip_locked=True, of=["self"])
        .order_by("joined_at")[:1]
    )
