"""A player's games in progress, for the home page."""

from dataclasses import dataclass

from games.models import Seat, Status
from games.players.models import Player
from games.rules.clocks import TimeControl
from games.rules.fen import parse_fen
from games.rules.rulesets import RuleSet
from rooms.models import Room

MOST = 24


@dataclass(frozen=True)
class Listed:
    code: str
    url: str
    rules: RuleSet
    clock: TimeControl
    opponents: list[Player]
    bottom: str | None
    my_turn: bool
    waiting: bool
    fen: str


def rooms_in_progress(player: Player | None) -> list[Listed]:
    """Rooms where the player sits or hosts: those that wait on them first, then the newest."""
    if not player:
        return []
    rooms = (
        Room.objects.filter(members__player=player, members__removed=False, closure="")
        .exclude(game__status=Status.OVER)
        .select_related("game")
        .prefetch_related("game__seats__player")
        .order_by("-game__turn_started_at")[:MOST]
    )
    listed = []
    for room in rooms:
        seats = list(room.game.seats.all())
        if room.host_id == player.pk or any(seat.player_id == player.pk for seat in seats):
            listed.append(_describe(room, seats, player))
    return sorted(listed, key=lambda item: not item.my_turn)


def _describe(room: Room, seats: list[Seat], player: Player) -> Listed:
    game = room.game
    waiting = game.status == Status.WAITING
    mine = {seat.side for seat in seats if seat.player_id == player.pk}
    return Listed(
        code=room.code,
        url=room.get_absolute_url(),
        rules=game.rules,
        clock=game.time_control,
        opponents=[seat.player for seat in seats if seat.player_id != player.pk],
        bottom=min(mine, default=None),
        my_turn=not waiting and parse_fen(game.rules, game.fen).turn in mine,
        waiting=waiting,
        fen=game.fen,
    )
