from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games.models import Reason
from games.people.alerts import outbox
from games.play.live import LiveGame
from games.players.models import Player
from games.players.signals import blocks_changing
from games.signals import game_changed, game_written
from rooms import broadcast, notices
from rooms.display import inbox
from rooms.lobby.challenges import alerts
from rooms.models import Room
from rooms.play import game_alerts


@receiver(game_written)
def tell_the_challenger_of_its_expiry(live: LiveGame, **_: Any) -> None:
    game = live.game
    if game.reason != Reason.EXPIRED or game.started_at or game.finished_at != live.now:
        return
    room = Room.objects.filter(game=game).first()
    if room and room.host_id and room.kept_for_id:
        notices.tell_of_challenge(notices.CHALLENGE_EXPIRED, room.host_id, room.kept_for_id, room)
        link = room.get_absolute_url()
        outbox.send(room.host_id, alerts.EXPIRED, game.pk, link=link, shown_under="/")


@receiver(game_changed)
def drop_a_challenge_that_ended_otherwise(live: LiveGame, **_: Any) -> None:
    """It expired, a moderator stopped it, or its sender was banned or deleted."""
    if live.game.is_over and live.game.started_at is None:
        room = Room.objects.filter(game=live.game).first()
        if room and room.kept_for_id:
            game_alerts.forget_challenge(room, room.kept_for_id)


@receiver(blocks_changing)
def count_again(player: Player, blocked: Player | None = None, **_: Any) -> None:
    if blocked:
        pair = [player, blocked]
        between = Q(host__in=pair, kept_for__in=pair) | Q(host__owner=blocked, kept_for=player)
        for room in inbox.unanswered().filter(between):
            game_alerts.forget_challenge(
                room, blocked.pk if room.host_id == player.pk else player.pk
            )
    challenged = inbox.unanswered().filter(host=player).values_list("kept_for", flat=True)
    broadcast.waiting_changed(player.pk, *challenged)
