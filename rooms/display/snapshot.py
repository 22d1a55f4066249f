"""Everything that a room's page shows, read once however many are looking."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.board import WATCHING
from games.lib.prepared import Blank, prepared
from games.models import Game, Result, Seat
from games.play import live as games
from games.play.live import LiveGame
from games.players.models import Player
from games.rules.sides import Side
from rooms.models import Member, Room
from rooms.play.access import require_welcome

T = TypeVar("T")


class Viewer(NamedTuple):
    player_id: int | None
    side: Side | None
    """The first, for someone who holds both seats."""
    is_host: bool
    is_member: bool
    is_invited: bool = False
    """The free seat is kept for them."""

    @property
    def view(self) -> str:
        """Which rendering of the board they get."""
        return self.side.value if self.side else WATCHING


class Occasion(NamedTuple):
    """The event that a room is part of."""

    title: str
    url: str
    stage: str
    names: dict[int, str]
    """By player id: what each is called there."""
    chat: bool
    ruling: str
    """How the event has scored the game, if that is not how it ended."""

    @classmethod
    def of(cls, room: Room) -> "Occasion | None":
        return import_string(settings.OCCASION_OF_ROOM)(room.pk) if room.game.binding else None


@dataclass(frozen=True)
class Snapshot:
    room: Room
    live: LiveGame
    seats: dict[Side, Player]
    members: dict[int, Member]
    """By player id."""
    occasion: Occasion | None = None
    _read: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, room_id: int) -> "Snapshot":
        # The room is read first, so that nothing here is older than the version it is sent under.
        if (room := _room.first(room_id)) is None:
            raise Room.DoesNotExist(f"There is no room {room_id}.")
        live = games.read(room.game_id)
        room.game = live.game
        members = {member.player_id: member for member in _members(room_id)}
        players = {player_id: member.player for player_id, member in members.items()}
        if others := set(live.players.values()) - players.keys():
            players |= Player.objects.in_bulk(others)
        seats = {side: players[player_id] for side, player_id in live.players.items()}
        return cls(room, live, seats, members, Occasion.of(room))

    @property
    def has_chat(self) -> bool:
        return self.occasion is None or self.occasion.chat

    def name_of(self, player_id: int, own: str) -> str:
        return self.occasion.names.get(player_id, own) if self.occasion else own

    def admit(self, player_id: int | None) -> Viewer:
        """What this visitor is to the room; a `Refusal` if they may not see it."""
        member = self.members.get(player_id) if player_id else None
        side = self.live.seat_of(player_id)
        is_invited = player_id is not None and player_id == self.room.kept_for_id
        is_free = len(self.seats) < 2 and (is_invited or not self.room.kept_for_id)
        require_welcome(self.room, member, could_sit=side is not None or is_free)
        is_host = player_id is not None and player_id == self.room.host_id
        return Viewer(player_id, side, is_host, member is not None, is_invited)

    def once(self, name: str, read: Callable[[], T]) -> T:
        """What an app above this one adds to the panels, read for the first viewer only."""
        if name not in self._read:
            self._read[name] = read()
        return self._read[name]

    def score(self) -> dict[Side, float]:
        """The points of whoever now sits on each side, over this room's finished games."""
        game = self.live.game
        points: Counter[int] = Counter()
        if (game.rematch_of_id or game.is_over) and not game.one_device:
            seats = Seat.objects.filter(game__in=self.room.games.all())
            for player_id, side, result in seats.values_list("player_id", "side", "game__result"):
                points[player_id] += 2 if result == side else int(result == Result.DRAW)
        return {side: points[player.pk] / 2 for side, player in self.seats.items()}


def admit_to_game(game: Game, player_id: int | None) -> None:
    """A game that is not over is kept from whomever its room keeps out."""
    for room_id in Room.objects.filter(game=game).values_list("pk", flat=True):
        Snapshot.of(room_id).admit(player_id)


@prepared
def _room(room_id: Blank) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


@prepared
def _members(room_id: Blank) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id).select_related("player")
