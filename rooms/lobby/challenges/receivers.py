from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from games.lib.prepared import Blank, prepared
from games.models import Reason
from games.people.accounts import history
from games.people.alerts import outbox
from games.play.live import LiveGame
from games.players.models import Player
from games.players.signals import blocks_changing, data_requested, player_deleted, players_merged
from games.signals import game_changed, game_written
from rooms import broadcast
from rooms.lobby.challenges import alerts, invitations, notices
from rooms.lobby.challenges.models import KnownOnly
from rooms.models import Room
from rooms.signals import kept_seat_taken, waiting_requested

history.disregard(KnownOnly)


@receiver(waiting_requested)
def count_challenges(player_id: int, **_: Any) -> list[str]:
    if not _kept_for(player_id):
        return []
    codes = invitations.received_by(player_id).values_list("code", flat=True)
    return [Room(code=code).get_absolute_url() for code in codes]


@prepared
def _kept_for(player_id: Blank) -> Iterable[int]:
    return Room.objects.filter(kept_for=player_id).values_list("pk", flat=True)[:1]


@receiver(kept_seat_taken)
def tell_the_challenger(room: Room, player: Player, **_: Any) -> None:
    invitations.forget_news(room, player.pk)
    if room.host_id and room.members.filter(player=room.host_id, away_since__isnull=False).exists():
        notices.tell(notices.ACCEPTED, room.host_id, player.pk, room)


@receiver(game_written)
def tell_the_challenger_of_its_expiry(live: LiveGame, **_: Any) -> None:
    game = live.game
    if game.reason != Reason.EXPIRED or game.started_at or game.finished_at != live.now:
        return
    room = Room.objects.filter(game=game).first()
    if room and room.host_id and room.kept_for_id:
        notices.tell(notices.EXPIRED, room.host_id, room.kept_for_id, room)
        link = room.get_absolute_url()
        outbox.send(room.host_id, alerts.EXPIRED, game.pk, link=link, shown_under="/")


@receiver(game_changed)
def drop_a_challenge_that_ended_otherwise(live: LiveGame, **_: Any) -> None:
    """It expired, a moderator stopped it, or its sender was banned or deleted."""
    if live.game.is_over and live.game.started_at is None:
        room = Room.objects.filter(game=live.game).first()
        if room and room.kept_for_id:
            invitations.forget_news(room, room.kept_for_id)


@receiver(blocks_changing)
def count_again(player: Player, blocked: Player | None = None, **_: Any) -> None:
    if blocked:
        pair = [player, blocked]
        for room in invitations.unanswered().filter(host__in=pair, kept_for__in=pair):
            invitations.forget_news(room, blocked.pk if room.host_id == player.pk else player.pk)
    challenged = invitations.unanswered().filter(host=player).values_list("kept_for", flat=True)
    broadcast.waiting_changed(player.pk, *challenged)


@receiver(players_merged)
def move_challenges(guest: Player, member: Player, **_: Any) -> None:
    for room in invitations.unanswered().filter(host__in=[guest, member], kept_for=member):
        invitations.end(room, Room.Closure.WITHDRAWN)
        invitations.forget_news(room, guest.pk)
    if KnownOnly.objects.filter(player=guest).delete()[0]:
        KnownOnly.objects.get_or_create(player=member)


@receiver(player_deleted)
def decline_challenges(player: Player, **_: Any) -> None:
    for room in invitations.unanswered().filter(kept_for=player):
        invitations.end(room, Room.Closure.DECLINED)
        if room.host_id:
            notices.LEFT.send(room.host_id, link="/")
    KnownOnly.objects.filter(player=player).delete()


@receiver(data_requested)
def list_challenges(player: Player, **_: Any) -> dict[str, Any]:
    rooms = invitations.unanswered().filter(Q(host=player) | Q(kept_for=player)).order_by("pk")
    return {
        "challenges": list(
            rooms.values("code", "created_at", by=F("host__name"), to=F("kept_for__name"))
        ),
        "challenges_from_strangers": not KnownOnly.objects.filter(player=player).exists(),
    }
