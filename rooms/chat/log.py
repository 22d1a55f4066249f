"""The chat log: what each viewer may read, rendered once for each kind of reader."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string

from games.lib.prepared import Blank, each_of, prepared
from games.players.models import Block
from rooms.chat import phrases
from rooms.chat.models import Message
from rooms.display.snapshot import Snapshot, Viewer

SHOWN = 50


class Line(NamedTuple):
    id: int
    author_id: int
    author_public_id: str
    author_name: str
    author_kind: str
    text: str
    phrase: str
    hidden: bool
    key: str

    @property
    def words(self) -> str:
        return phrases.in_words(self.phrase) or self.text


_COLUMNS = (
    "pk",
    "author_id",
    "author__public_id",
    "author__name",
    "author__kind",
    "text",
    "phrase",
    "hidden",
    "key",
)


class Reader(NamedTuple):
    """A kind of viewer. All of one kind read the same lines."""

    hears_spectators: bool
    ignores: frozenset[int]


def render_chat(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, str]:
    lines = latest_lines(snapshot) if snapshot.has_chat else []
    kinds = readers(snapshot, viewers, lines)
    html = {reader: _render(snapshot, reader, lines) for reader in set(kinds.values())}
    return {viewer: html[reader] for viewer, reader in kinds.items()}


def _render(snapshot: Snapshot, reader: Reader, lines: list[Line]) -> str:
    context = {
        "room": snapshot.room,
        "is_off": not snapshot.has_chat,
        "reader": reader,
        "lines": lines_for(snapshot, reader, lines),
        "seated": set(snapshot.live.players.values()),
    }
    return render_to_string("chat/log.html", context)


def latest_lines(snapshot: Snapshot) -> list[Line]:
    """Oldest first. Read in two halves, so that a crowd cannot bury what the players said."""
    rows = _latest(snapshot.room.pk, list(snapshot.live.players.values()))
    removed = {player_id for player_id, member in snapshot.members.items() if member.removed}
    return [line for line in sorted(map(Line._make, rows)) if line.author_id not in removed]


@prepared
def _latest(room_id: Blank, seated: Blank) -> Iterable[tuple[Any, ...]]:
    latest = Message.objects.filter(room=room_id).order_by("-pk").values_list(*_COLUMNS)
    by_players = Q(author__in=each_of(seated))
    return latest.filter(by_players)[:SHOWN].union(latest.exclude(by_players)[:SHOWN], all=True)


def readers(
    snapshot: Snapshot, viewers: Collection[Viewer], lines: list[Line]
) -> dict[Viewer, Reader]:
    ignored: defaultdict[int | None, set[int]] = defaultdict(set)
    if lines:
        authors = {line.author_id for line in lines}
        blocks = Block.objects.filter(
            Q(target__in=authors) | Q(target__bots__in=authors),
            player__in=[viewer.player_id for viewer in viewers if viewer.player_id],
        )
        for player_id, *targets in blocks.values_list("player", "target", "target__bots"):
            ignored[player_id].update(authors.intersection(targets))
    return {
        viewer: Reader(hears_spectators(snapshot, viewer), frozenset(ignored[viewer.player_id]))
        for viewer in viewers
    }


def hears_spectators(snapshot: Snapshot, viewer: Viewer) -> bool:
    return viewer.side is None or snapshot.live.game.is_over


def lines_for(snapshot: Snapshot, reader: Reader, lines: list[Line]) -> list[Line]:
    seated = snapshot.live.players.values()
    return [
        line._replace(author_name=snapshot.name_of(line.author_id, line.author_name))
        for line in lines
        if line.author_id not in reader.ignores
        and (reader.hears_spectators or line.author_id in seated)
    ]
