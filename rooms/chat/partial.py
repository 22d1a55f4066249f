"""The chat log, rendered once for each kind of reader."""

from collections.abc import Collection

from django.template.loader import render_to_string

from rooms.chat.reading import Line, Reader, latest_lines, lines_for, readers
from rooms.snapshot import Snapshot, Viewer


def render_chat(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, str]:
    lines = latest_lines(snapshot)
    kinds = readers(snapshot, viewers, lines)
    html = {reader: _render(snapshot, reader, lines) for reader in set(kinds.values())}
    return {viewer: html[reader] for viewer, reader in kinds.items()}


def _render(snapshot: Snapshot, reader: Reader, lines: list[Line]) -> str:
    context = {
        "room": snapshot.room,
        "reader": reader,
        "lines": lines_for(snapshot, reader, lines),
        "seated": set(snapshot.live.players.values()),
    }
    return render_to_string("chat/log.html", context)
