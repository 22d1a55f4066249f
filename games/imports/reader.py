"""Turning an upload into games and a report, a slice at a time."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.imports.models import Entry, Import, Upload, require_room
from games.lib.refusals import Refusal
from games.lib.slices import lease_next, save_slice
from games.models import Game, Status
from games.rules.fen import format_fen
from games.rules.pdn import PdnFailure, PdnFile, PdnGame, decode
from games.rules.position import starting_position
from games.rules.rulesets import RULE_SETS, rule_set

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
    encoding: str
    preferred: str

    @classmethod
    def of(cls, source: Import, data: bytes) -> "Reader":
        """Raises `PdnError` for a file that is refused as a whole."""
        rules = rule_set(source.variant) if source.variant else None
        text, encoding = decode(data, source.encoding)
        file = PdnFile(text, RULE_SETS.get(source.preferred))
        items = (file.game(index, rules) for index in range(source.done, len(file)))
        return cls(items, len(file), source.done, source.encoding or encoding, source.preferred)

    def serves(self, source: Import) -> bool:
        asked = source.done, source.encoding, source.preferred
        return (self.done, self.encoding, self.preferred) == asked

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
    if reader is None or not reader.serves(source):
        upload = Upload.objects.filter(source=source).first()
        if upload is None:
            return True
        try:
            reader = Reader.of(source, bytes(upload.data))
            if source.total is None:
                require_room(source, reader.total)
        except Refusal as refusal:
            _refuse(source, refusal)
            return True
        source.encoding = reader.encoding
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
    unsure = [item for item in items if isinstance(item, PdnGame) and item.also_fits]
    keys = {rules.key for item in unsure for rules in (item.rules, *item.also_fits)}
    fitting = " ".join(sorted(keys.union(source.fitting.split())))
    fields = {"total": total, "refused": refused, "encoding": source.encoding, "fitting": fitting}
    if not save_slice(source, len(items), last=last, keep_place=False, **fields):
        return False
    source.done, source.refused, source.total = source.done + len(items), refused, total
    source.fitting = fitting
    entries = [_entry(source, item) for item in items]
    if source.is_a_guess:
        _replace_earlier(source, entries, last=last)
    Game.objects.bulk_create([entry.game for entry in entries if entry.game and not entry.game.pk])
    Entry.objects.bulk_create(entries)
    if last and not source.is_a_guess:
        Upload.objects.filter(source=source).delete()
    return True


def read_again(source: Import, **choices: str) -> bool:
    """Queue it once more, unless it is being read now or its file is gone; say which."""
    resting = Import.objects.filter(pk=source.pk, due_at=None, upload__isnull=False)
    afresh = {"done": 0, "refused": 0, "attempts": 0, "error": None, "finished_at": None}
    return bool(resting.update(due_at=Now(), **afresh, **choices))


def _replace_earlier(source: Import, entries: list[Entry], *, last: bool) -> None:
    """Drop what another reading gave. A game that is the same keeps its link and its review."""
    earlier = source.entries.filter(number__gte=entries[0].number)
    if not last:
        earlier = earlier.filter(number__lte=entries[-1].number)
    games = {each.number: each.game for each in earlier.select_related("game") if each.game}
    for entry in entries:
        if entry.game and (game := games.get(entry.number)) and _play(game) == _play(entry.game):
            entry.game = games.pop(entry.number)
    earlier.delete()
    Game.objects.filter(pk__in=[game.pk for game in games.values()]).delete()


def _play(game: Game) -> tuple[object, ...]:
    return game.rules, game.start_fen, game.paths, game.result


@transaction.atomic
def _refuse(source: Import, why: Refusal) -> None:
    stored = Import.objects.filter(pk=source.pk)
    stored.update(error=why, due_at=None, finished_at=Now())
    # Where another encoding gave games, they stay, and so does the file, for a better choice.
    if not source.entries.exists():
        Upload.objects.filter(source=source).delete()
        stored.update(encoding="")


def _entry(source: Import, item: Item) -> Entry:
    entry = Entry(source=source, number=item.index + 1)
    if isinstance(item, PdnFailure):
        entry.error = item.refusal
        return entry
    rules = item.rules
    entry.tags, entry.notes, entry.clocks = item.tags, list(item.remarks), list(item.clocks)
    entry.game = Game(
        variant=rules.key,
        free_capture=rules.free_capture,
        jumps=rules.movement.jumps,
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
