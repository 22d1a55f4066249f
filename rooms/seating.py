"""Opening a room, and taking a seat in one."""

from django.db import IntegrityError, transaction

from games import play
from games.players import blocks
from games.players.identity import require_not_banned
from games.players.models import Block, Player
from games.players.refusals import Conflict, Forbidden
from games.rules.sides import Side
from rooms import locking
from rooms.access import require_welcome
from rooms.models import Member, Room
from rooms.signals import kept_seat_taken

CODE_ATTEMPTS = 8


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
        room = _with_unused_code(game_id=game.pk, host=host, public=public, kept_for=kept_for)
        room.games.add(game)
        people = {each for each in (host, kept_for, *seats.values()) if each and not each.is_bot}
        Member.objects.bulk_create(Member(room=room, player=player) for player in people)
        _require_still_here(people)
    return room


def join(room_id: int, player: Player) -> Side | None:
    """Seat a player if a seat is free, and otherwise let them watch."""
    with locking.holding(room_id) as room:
        locking.require_open(room)
        member, _ = Member.objects.get_or_create(room=room, player=player)
        seated = set(room.game.seats.values_list("player_id", flat=True))
        may_sit = room.kept_for_id in (None, player.pk) or player.pk in seated
        side = play.sit(room.game_id, player) if may_sit and not member.removed else None
        require_welcome(room, member, could_sit=side is not None)
        _require_still_here({player})
        if side and player.pk not in seated:
            _require_no_block(player, {room.host_id, *seated})
        if side and member.away_since is None:
            room.spectators = max(0, room.spectators - 1)
        if side and room.kept_for_id == player.pk:
            room.kept_for = None
            kept_seat_taken.send(Room, room=room, player=player)
        locking.save(room)
    return side


def _require_no_block(player: Player, others: set[int | None]) -> None:
    """Whoever made a block is reminded of it. The other learns only that the seat is not theirs."""
    between = others & blocks.blocked_with(player.pk)
    if own := blocks.blocks_by(player).filter(kind=Block.Kind.BLOCK, target__in=between).first():
        raise Forbidden(f"You have blocked {own.target.name}. Unblock them to play in this room.")
    if between:
        raise Forbidden("That seat is not available. Try another room, or start your own game.")


def _require_still_here(people: set[Player]) -> None:
    """A merge, a deletion or a ban either sees this seat, or is seen here."""
    rows = Player.objects.filter(pk__in=[player.pk for player in people]).order_by("pk")
    for player in rows.select_for_update(no_key=True):
        if player.kind == Player.Kind.FORMER:
            raise Conflict("That profile has just been merged or deleted. Please try again.")
        require_not_banned(player)


def _with_unused_code(**fields: object) -> Room:
    for _ in range(CODE_ATTEMPTS - 1):
        try:
            with transaction.atomic():
                return Room.objects.create(**fields)
        except IntegrityError:
            continue
    return Room.objects.create(**fields)
