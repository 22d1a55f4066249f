"""Turning an upload into games and a report, a slice at a time."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.imports.models import Entry, Import, Upload
from games.models import Game, Status
from games.rules.fen import format_fen
from games.rules.pdn import PdnError, PdnFailure, PdnGame, count_games, read_games
from games.rules.position import starting_position
from games.rules.rulesets import rule_set
from games.slices import lease_next, save_slice

SLICE_SECONDS = 1.0
SLICE_GAMES = 500
LEASE = timedelta(seconds=30)
OPEN_FILES = 3

Item = PdnGame | PdnFailure


@dataclass
class Reader:
    items: Iterator[Item]
    total: int
    done: int

    @classmethod
    def of(cls, source: Import, data: bytes) -> "Reader":
        """Raises `PdnError` for a file that is refused as a whole."""
        rules = rule_set(source.variant) if source.variant else None
        total = source.total or count_games(data)
        return cls(read_games(data, rules, skip=source.done), total, source.done)

    def take(self, seconds: float) -> list[Item]:
        stop_at, taken = time.monotonic() + seconds, []
        for item in self.items:
            taken.append(item)
            if len(taken) == SLICE_GAMES or time.monotonic() >= stop_at:
                break
        self.done += len(taken)
        return taken


# Opening a file scans all of it, so the lane keeps its place in the last few between slices.
_open: dict[str, Reader] = {}


def read_next() -> bool:
    """Read a few more games of the import whose turn it is, and say whether there was one."""
    source = lease_next(Import, LEASE)
    if source is None:
        return False
    started, reader = time.monotonic(), _open.pop(source.public_id, None)
    if reader is None or reader.done != source.done:
        upload = Upload.objects.filter(source=source).first()
        if upload is None:
            return True
        try:
            reader = Reader.of(source, bytes(upload.data))
        except PdnError as error:
            _refuse(source, str(error))
            return True
    # Reading for at least as long as opening took keeps the total linear, however often it reopens.
    stop_at = time.monotonic() + max(SLICE_SECONDS, time.monotonic() - started)
    while store(source, reader.take(SLICE_SECONDS), reader.total) and reader.done < reader.total:
        if time.monotonic() >= stop_at:
            _open[source.public_id] = reader
            break
    if len(_open) > OPEN_FILES:
        del _open[next(iter(_open))]
    return True


@transaction.atomic
def store(source: Import, items: Sequence[Item], total: int) -> bool:
    """Save the next games with the progress that they make. False if they are no longer wanted."""
    refused = source.refused + sum(isinstance(item, PdnFailure) for item in items)
    last = source.done + len(items) == total
    if not save_slice(source, len(items), last=last, total=total, refused=refused):
        return False
    source.done, source.refused, source.total = source.done + len(items), refused, total
    entries = [_entry(source, item) for item in items]
    Game.objects.bulk_create([entry.game for entry in entries if entry.game])
    Entry.objects.bulk_create(entries)
    if last:
        Upload.objects.filter(source=source).delete()
    return True


@transaction.atomic
def _refuse(source: Import, reason: str) -> None:
    Import.objects.filter(pk=source.pk).update(error=reason, due_at=None, finished_at=Now())
    Upload.objects.filter(source=source).delete()


def _entry(source: Import, item: Item) -> Entry:
    entry = Entry(source=source, number=item.index + 1)
    if isinstance(item, PdnFailure):
        entry.error = item.error
        return entry
    rules = item.rules
    entry.tags, entry.notes, entry.clocks = item.tags, list(item.notes), list(item.clocks)
    entry.game = Game(
        variant=rules.key,
        free_capture=rules.offers_free_capture and not rules.must_take_most,
        start_fen="" if item.start == starting_position(rules) else format_fen(rules, item.start),
        imported=True,
        status=Status.OVER,
        result=item.result or "",
        finished_at=timezone.now(),
        fen=format_fen(rules, item.final),
        paths=" ".join(item.moves),
        ply=len(item.moves),
    )
    return entry
