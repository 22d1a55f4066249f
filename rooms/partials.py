"""A room's partials, rendered once for each kind of viewer and never with a request."""

from collections.abc import Collection
from typing import NamedTuple

from games.board import render_board
from rooms.chat.partial import render_chat
from rooms.panels import render_panels
from rooms.snapshot import Snapshot, Viewer


class Partials(NamedTuple):
    board: str
    room: str
    chat: str


def render_partials(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, Partials]:
    boards = {view: render_board(snapshot.live, view) for view in {each.view for each in viewers}}
    panels = render_panels(snapshot, viewers)
    chats = render_chat(snapshot, viewers)
    return {each: Partials(boards[each.view], panels[each], chats[each]) for each in viewers}


def partials_for(snapshot: Snapshot, viewer: Viewer) -> Partials:
    return render_partials(snapshot, [viewer])[viewer]
