from datetime import timedelta

from django.db.models.functions import Now

from games.imports.models import Import, Upload
from games.imports.reader import read_next
from games.lib.due import Chore, Queue, work_on_next
from games.lib.slices import lower_priority
from games.models import Game

DELETED_AT_ONCE = 500
UPLOADS_KEPT_FOR = timedelta(days=1)


def delete_next() -> bool:
    return work_on_next(Import, "expires_at", _delete_some)


def prune_uploads() -> None:
    """What is left of imports that the lane gave up on."""
    stopped = Import.objects.filter(
        due_at=None, encoding="", fitting="", created_at__lt=Now() - UPLOADS_KEPT_FOR
    )
    Upload.objects.filter(source__in=stopped).delete()


def _delete_some(source: Import) -> None:
    games = source.entries.exclude(game=None).values_list("game", flat=True)
    if batch := list(games[:DELETED_AT_ONCE]):
        Game.objects.filter(pk__in=batch).only("pk").delete()
    else:
        source.delete()


JOBS = [
    Queue("imports", "reviews", Import, "due_at", read_next, prepare=lower_priority),
    Queue("old-imports", "reviews", Import, "expires_at", delete_next),
    Chore("old-uploads", "reviews", timedelta(hours=1), prune_uploads),
]
