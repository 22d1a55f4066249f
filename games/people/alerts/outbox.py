"""Raising an alert. It commits, or rolls back, with the caller's transaction."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models.functions import Now

from games.people.alerts.kinds import AlertKind
from games.people.alerts.models import Alert, Subscription


def send(
    player_id: int,
    kind: AlertKind,
    game_id: int | None,
    *,
    link: str,
    shown_under: str = "",
    at: datetime | None = None,
    downtime_ms: int | None = None,
    **values: object,
) -> None:
    """Push to the player's browsers, if any has asked for that, unless they are looking.

    They are looking if a visible page's path starts with `shown_under`, by default `link`. So "/"
    is for news that every page shows. An alert replaces their earlier ones with the same `link`,
    sent or not; one that is put off until `at` does so only as it arrives, and until then is
    replaced only by another of its kind. Given the site's `downtime_ms` so far, `at` moves with
    later outages, as a clock does.
    """
    if not Subscription.objects.filter(player_id=player_id).exists():
        return
    if at is None:
        withdraw([player_id], link)
    else:
        Alert.objects.filter(player_id=player_id, link=link, code=kind.code).delete()
    Alert.objects.create(
        player_id=player_id,
        code=kind.code,
        values=values,
        game_id=game_id,
        link=link,
        shown_under=shown_under or link,
        due_at=at or Now(),
        downtime_ms=downtime_ms,
    )


def withdraw(player_ids: Iterable[int], link: str, *, put_off_too: bool = False) -> None:
    """Drop these players' unsent alerts for a link, as they are no longer true."""
    alerts = Alert.objects.filter(player_id__in=list(player_ids), link=link)
    if not put_off_too:
        alerts = alerts.exclude(due_at__gt=Now(), checks=0, attempts=0)
    alerts.delete()
