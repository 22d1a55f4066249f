"""When nobody wants a player's game, the seats of those who wait for another."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.lib.prepared import Blank, each_of, prepared
from rooms.lobby import panel
from rooms.lobby.quick.pools import Pool
from rooms.lobby.quick.seats import PRESENT_FOR, open_seats
from rooms.play import locks

ByRoom = dict[int, panel.OpenSeat | None]


def seats_for(listing: panel.Listing, player_id: int, pool: Pool) -> list[panel.OpenSeat]:
    return [each for each in listing.seats_for(player_id) if each.code or each.pool != pool]


def in_bots_rooms(player_ids: list[int]) -> ByRoom:
    """For those who are alone in their pool, so a crowd costs at most one room for each pool.

    Nobody need be waiting at a seat for a game over days.
    """
    now = timezone.now()
    if not (alone := _alone(player_ids, now, now - PRESENT_FOR)):
        return {}
    listing, found = panel.current().listing, {}
    for player_id, room_id, key in alone:
        seats = seats_for(listing, player_id, Pool.named(key))
        found[room_id] = next((each for each in seats if not each.pool.clock.days), None)
    return found


def show_changes(player_ids: list[int], shown: ByRoom) -> ByRoom:
    """`shown` is what the last call gave."""
    found = in_bots_rooms(player_ids)
    if changed := found.items() ^ shown.items():
        locks.refresh(room_id for room_id, _ in changed)
    return found


@prepared
def _alone(player_ids: Blank, now: Blank, lately: Blank) -> Iterable[tuple[int, int, str]]:
    seats = open_seats(now, lately)
    company = seats.filter(pool=OuterRef("pool")).exclude(pk=OuterRef("pk"))
    own = seats.filter(player__in=each_of(player_ids), room__isnull=False)
    return own.exclude(Exists(company)).values_list("player", "room", "pool")
