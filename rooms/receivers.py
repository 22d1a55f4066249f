"""What rooms do when the apps below them speak."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games import play
from games.live import LiveGame
from games.models import Game, Seat
from games.players.signals import notice_waiting, player_changed, player_signed_out
from games.signals import game_changed, live_game_requested
from rooms import broadcast, locking, player_rows  # noqa: F401
from rooms.models import Member, Room
from rooms.snapshot import Snapshot


@receiver(game_changed)
def push_board(live: LiveGame, **_: Any) -> None:
    broadcast.game_changed(live)


@receiver(live_game_requested)
def keep_out_whom_the_room_does(game: Game, player_id: int | None, **_: Any) -> bool:
    for room_id in Room.objects.filter(game=game).values_list("pk", flat=True):
        Snapshot.of(room_id).admit(player_id)
    return True


@receiver(player_changed)
def show_player_again(player_id: int, **_: Any) -> None:
    memberships = Member.objects.filter(player_id=player_id, room__closure="")
    locking.refresh(memberships.values_list("room_id", flat=True))
    # A result names its winner.
    wins = Seat.objects.filter(
        player_id=player_id, side=F("game__result"), game__in=memberships.values("room__game")
    )
    for game_id in wins.order_by("game").values_list("game", flat=True):
        play.show_again(game_id)


@receiver(player_signed_out)
def identify_sockets_again(player_id: int, **_: Any) -> None:
    broadcast.player_signed_out(player_id)


@receiver(notice_waiting)
def fetch_notices(player_id: int, **_: Any) -> None:
    broadcast.notice_waiting(player_id)
