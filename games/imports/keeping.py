"""Whose imports are whose, and how they go."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from games.due import work_on_next
from games.imports.models import Import, Upload
from games.models import Game
from games.players.identity import visitor

SESSION_KEY = "imports"
REMEMBERED = 100
DELETED_AT_ONCE = 500
UPLOADS_KEPT_FOR = timedelta(days=1)


def kept() -> QuerySet[Import]:
    return Import.objects.filter(expires_at__gt=Now())


def remember(request: HttpRequest, source: Import) -> None:
    """A visitor with no name has no player, so their browser's session holds their imports."""
    if source.player is None:
        request.session[SESSION_KEY] = [*request.session.get(SESSION_KEY, []), source.pk][
            -REMEMBERED:
        ]


def imports_of(request: HttpRequest) -> QuerySet[Import]:
    """Newest first. Those made before the visitor had a name become their player's here."""
    player = visitor(request)
    nameless = Q(pk__in=request.session.get(SESSION_KEY, []), player=None)
    if player and request.session.pop(SESSION_KEY, None):
        kept().filter(nameless).update(player=player)
    return kept().filter(Q(player=player) if player else nameless).order_by("-pk")


@transaction.atomic
def discard(imports: QuerySet[Import]) -> None:
    """Hide them and stop their reading at once. The lane deletes their games."""
    ids = list(imports.values_list("pk", flat=True))
    Import.objects.filter(pk__in=ids).update(
        player=None, name="", expires_at=Now(), due_at=None, finished_at=Now()
    )
    Upload.objects.filter(source__in=ids).delete()


def delete_next() -> bool:
    return work_on_next(Import, "expires_at", _delete_some)


def prune_uploads() -> None:
    """What is left of imports that the lane gave up on."""
    stopped = Import.objects.filter(due_at=None, created_at__lt=Now() - UPLOADS_KEPT_FOR)
    Upload.objects.filter(source__in=stopped).delete()


def _delete_some(source: Import) -> None:
    games = source.entries.exclude(game=None).values_list("game", flat=True)
    if batch := list(games[:DELETED_AT_ONCE]):
        Game.objects.filter(pk__in=batch).only("pk").delete()
    else:
        source.delete()
