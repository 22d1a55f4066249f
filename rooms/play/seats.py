"""Opening a room, and taking a seat in one."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils import timezone

from games import play
from games.lib.refusals import Conflict, Forbidden
from games.players import blocks
from games.players.identity import require_not_banned
from games.players.models import Block, Player
from games.rules.sides import Side
from rooms import broadcast, codes, notices
from rooms.models import Member, Room
from rooms.play import game_alerts, locks
from rooms.play.access import require_welcome

CODE_ATTEMPTS = 8
NOT_YET_COME = Q(away_since=F("room__created_at"))
"""A member whom `open_rooms` seated, and who has yet to open the room."""


def open_room(
    terms: play.Terms,
    seats: dict[Side, Player],
    *,
    host: Player | None,
    public: bool = False,
    kept_for: Player | None = None,
) -> Room:
    with transaction.atomic():
        game = play.create(terms, seats).game
        room = Room(game_id=game.pk, host=host, public=public, kept_for=kept_for)
        _with_unused_codes([room])
        room.games.add(game)
        people = {each for each in (host, kept_for, *seats.values()) if each and not each.is_bot}
        Member.objects.bulk_create(Member(room=room, player=player) for player in people)
        require_still_here(people)
        game_alerts.warn_of_turns([game])
    return room


def open_rooms(terms: play.Terms, tables: Sequence[dict[Side, Player]]) -> list[Room]:
    """Rooms with no host, in a fixed number of queries.

    The caller holds a lock that a merge, a deletion or a ban of any of the players waits for.
    """
    now = timezone.now()
    with transaction.atomic():
        games = play.create_many(terms, tables)
        rooms = _with_unused_codes([Room(game=game, created_at=now) for game in games])
        played_in = Room.games.through
        played_in.objects.bulk_create(played_in(room=room, game=room.game) for room in rooms)
        members = Member.objects.bulk_create(
            Member(room=room, player=player, away_since=now)
            for room, seats in zip(rooms, tables, strict=True)
            for player in seats.values()
        )
        broadcast.waiting_changed(*(member.player_id for member in members))
        game_alerts.warn_of_turns(games)
    return rooms


def join(room_id: int, player: Player) -> Side | None:
    """Seat a player if a seat is free, and otherwise let them watch."""
    with locks.holding(room_id) as room:
        locks.require_open(room)
        member, _ = Member.objects.get_or_create(room=room, player=player)
        seated = set(room.game.seats.values_list("player_id", flat=True))
        may_sit = room.kept_for_id in (None, player.pk) or player.pk in seated
        side = play.sit(room.game_id, player) if may_sit and not member.removed else None
        require_welcome(room, member, could_sit=side is not None)
        require_still_here({player})
        if side and player.pk not in seated:
            _require_no_block(player, {room.host_id, *seated})
        if side and member.away_since is None:
            room.spectators = max(0, room.spectators - 1)
        if side and room.kept_for_id == player.pk:
            _accept_challenge(room, player)
        if side and player.pk not in seated:
            game_alerts.warn_of_turns([room.game])
        locks.save(room)
    return side


def _accept_challenge(room: Room, player: Player) -> None:
    room.kept_for = None
    game_alerts.forget_challenge(room, player.pk)
    if room.host_id and room.members.filter(player=room.host_id, away_since__isnull=False).exists():
        notices.tell_of_challenge(notices.CHALLENGE_ACCEPTED, room.host_id, player.pk, room)


def _require_no_block(player: Player, others: set[int | None]) -> None:
    """Whoever made a block is reminded of it. The other learns only that the seat is not theirs."""
    between = others & blocks.blocked_with(player.pk)
    if own := blocks.blocks_by(player).filter(kind=Block.Kind.BLOCK, target__in=between).first():
        raise Forbidden("room-blocked", name=own.target.name)
    if between:
        raise Forbidden("room-seat-unavailable")


def require_still_here(people: set[Player]) -> None:
    """A merge, a deletion or a ban either sees this seat, or is seen here."""
    rows = Player.objects.filter(pk__in=[player.pk for player in people]).order_by("pk")
    for player in rows.select_for_update(no_key=True):
        if player.kind == Player.Kind.FORMER:
            raise Conflict("room-profile-gone")
        require_not_banned(player)


def _with_unused_codes(rooms: list[Room]) -> list[Room]:
    for _ in range(CODE_ATTEMPTS - 1):
        with suppress(IntegrityError), transaction.atomic():
            return Room.objects.bulk_create(rooms)
        for room in rooms:
            room.code = codes.new_code()
    return Room.objects.bulk_create(rooms)
