"""What rooms do when a game changes, and when a player is changed, merged or deleted."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.template.loader import render_to_string

from games import play
from games.models import Game, Seat
from games.people.accounts import history
from games.people.accounts.signals import players_locking
from games.people.alerts.signals import alert_waiting, player_subscribed
from games.play.live import LiveGame
from games.players.models import Player
from games.players.signals import (
    data_requested,
    notice_waiting,
    player_changed,
    player_deleted,
    player_signed_out,
    players_merged,
)
from games.signals import game_changed, game_finished, game_written, live_game_requested
from rooms import broadcast, game_alerts, locks, notices
from rooms.models import Member, Room
from rooms.signals import rooms_locking
from rooms.snapshot import Snapshot


@receiver(game_changed)
def push_board(live: LiveGame, **_: Any) -> None:
    broadcast.game_changed(live)


@receiver(game_finished)
def tell_whoever_was_away(game: Game, **_: Any) -> None:
    """A game that can wait for days would otherwise just vanish from their home page."""
    if not game.can_wait_days or game.started_at is None or game.one_device:
        return
    sides = dict(game.seats.values_list("player_id", "side"))
    away = Member.objects.filter(room__games=game, player__in=sides, away_since__isnull=False)
    for member in away.select_related("room"):
        notices.GAME_ENDED.send(
            member.player_id,
            about=next(player_id for player_id in sides if player_id != member.player_id),
            link=member.room.get_absolute_url(),
            variant=game.variant,
            result=game.result,
            reason=game.reason,
            side=sides[member.player_id],
        )


@receiver(game_written)
def raise_alerts(live: LiveGame, **_: Any) -> None:
    game_alerts.tell(live)


@receiver(player_subscribed)
def warn_of_present_turns(player_id: int, **_: Any) -> None:
    game_alerts.warn_of_turns(Game.objects.filter(seats__player=player_id, seats__current=True))


@receiver(alert_waiting)
def ask_pages_if_in_sight(player_id: int, **_: Any) -> None:
    broadcast.show(player_id, render_to_string("alerts/check.html", {"pushed": True}))


@receiver(live_game_requested)
def keep_out_whom_the_room_does(game: Game, player_id: int | None, **_: Any) -> bool:
    for room_id in Room.objects.filter(game=game).values_list("pk", flat=True):
        Snapshot.of(room_id).admit(player_id)
    return True


@receiver(player_changed)
def show_player_again(player_id: int, **_: Any) -> None:
    memberships = Member.objects.filter(player_id=player_id, room__closure="")
    locks.refresh(memberships.values_list("room_id", flat=True))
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


history.disregard(Member, ~Q(room__closure=""))
# Whoever a room points at is one of its members, and is kept for that while it is open.
history.disregard(Room)


@receiver(players_locking)
def lock_tickets_and_rooms(player_ids: Sequence[int], **_: Any) -> None:
    rooms_locking.send(Room, player_ids=player_ids)
    joined = Member.objects.filter(player_id__in=player_ids).values("room_id")
    rooms = Room.objects.filter(pk__in=joined, closure="").order_by("pk")
    list(rooms.select_for_update(no_key=True).values_list("pk"))


@receiver(players_merged)
def move_memberships(guest: Player, member: Player, **_: Any) -> None:
    rooms = Room.objects.filter(pk__in=guest.memberships.values("room_id"))
    rooms.filter(host=guest).update(host=member)
    rooms.filter(kept_for=guest).update(kept_for=member)
    rooms.filter(rematch_offered_by=guest).update(rematch_offered_by=member)
    for kept in member.memberships.filter(room__in=rooms).select_related("room"):
        _absorb(kept, guest.memberships.get(room=kept.room))
    guest.memberships.update(player=member)
    broadcast.waiting_changed(member.pk)


@receiver(player_deleted)
def leave_rooms(player: Player, **_: Any) -> None:
    rooms = Room.objects.filter(pk__in=player.memberships.values("room_id"))
    rooms.filter(host=player).update(host=None)
    rooms.filter(rematch_offered_by=player).update(rematch_offered_by=None)
    player.memberships.all().delete()


@receiver(data_requested)
def list_rooms(player: Player, **_: Any) -> dict[str, Any]:
    rooms = player.memberships.order_by("room_id").values(
        "removed", code=F("room__code"), created_at=F("room__created_at"), host=F("room__host")
    )
    return {"rooms": [{**room, "host": room["host"] == player.pk} for room in rooms]}


def _absorb(kept: Member, other: Member) -> None:
    """Both were in one room. A removal holds, unless it would lock out its host or a player."""
    room = kept.room
    seats = room.game.seats.filter(player_id__in=[kept.player_id, other.player_id])
    belongs = room.host_id == kept.player_id or seats.exists()
    kept.removed = (kept.removed or other.removed) and not belongs
    if kept.away_since:
        kept.away_since = other.away_since and max(kept.away_since, other.away_since)
    kept.save(update_fields=["removed", "away_since"])
    other.delete()
