from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games import play
from games.models import Game, Seat
from games.people.alerts.signals import player_subscribed
from games.play.live import LiveGame
from games.players.signals import player_changed
from games.signals import game_changed, game_finished, game_written
from rooms import broadcast, notices
from rooms.models import Member
from rooms.play import game_alerts, locks


@receiver(game_changed)
def push_board(live: LiveGame, **_: Any) -> None:
    broadcast.game_changed(live)


@receiver(game_finished)
def tell_whoever_was_away(game: Game, **_: Any) -> None:
    """A game that can wait for days would otherwise just vanish from their home page."""
    if not game.can_wait_days or game.started_at is None or game.one_device:
        return
    # A corrected game is settled again, by when its seats are no longer current.
    sides = dict(game.seats.filter(current=True).values_list("player_id", "side"))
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
