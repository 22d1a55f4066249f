"""Which streams each bot has open, across web processes."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from games.lib.refusals import TooMany
from games.models import Status
from games.players.models import Player
from rooms import broadcast
from rooms.api.models import Line
from rooms.models import WebProcess
from rooms.sockets.pulse import GIVEN_UP_SECONDS, PROCESS_ID

MOST_STREAMS = 20
RETRY_SECONDS = 10

_ALIVE = WebProcess.objects.filter(seen_at__gt=Now() - timedelta(seconds=GIVEN_UP_SECONDS))
_OPEN = Q(process=PROCESS_ID) | Q(process__in=_ALIVE.values("pk"))


def register(line_id: UUID, bot_id: int, game_id: int | None) -> None:
    """A game has one stream for each bot, the newest, so that two copies do not both play it."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=bot_id)
        own = Line.objects.filter(bot=bot_id)
        useless = ~_OPEN & ~Q(game__status=Status.PLAYING)
        own.filter(useless | Q(pk=line_id) | Q(game=game_id or 0)).delete()
        if own.filter(_OPEN).count() >= MOST_STREAMS:
            raise TooMany("api-too-many-streams", RETRY_SECONDS)
        Line.objects.create(pk=line_id, bot_id=bot_id, game_id=game_id, process=PROCESS_ID)


def forget(line_ids: Collection[UUID]) -> None:
    Line.objects.filter(pk__in=line_ids).delete()


def cut(line_id: UUID, bot_id: int) -> None:
    Line.objects.filter(pk=line_id).update(process=None)
    broadcast.waiting_changed(bot_id)


def cut_off(bot_ids: Collection[int]) -> dict[tuple[int, int | None], UUID]:
    """By bot and game, the streams that a process took with it as it stopped or died."""
    lost = Line.objects.filter(~_OPEN, bot__in=bot_ids).values_list("bot", "game", "pk")
    return {(bot_id, game_id): line_id for bot_id, game_id, line_id in lost}


def standing() -> set[tuple[UUID, str]]:
    """This process's streams that may go on, each with the digest of its bot's present token."""
    lines = Line.objects.filter(process=PROCESS_ID).exclude(bot__banned_until__gt=Now())
    return set(lines.values_list("pk", "bot__token__digest"))
