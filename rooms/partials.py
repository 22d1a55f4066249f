"""A room's partials, rendered once for each kind of viewer and never with a request."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from games.board import render_board
from rooms.panels import render_panels
from rooms.snapshot import Snapshot, Viewer


class Partials(NamedTuple):
    board: str
    room: str
    chat: str


Renderer = Callable[[Snapshot, Collection[Viewer]], dict[Viewer, str]]
_renderers: dict[str, Renderer] = {}


def register(name: str, renderer: Renderer) -> None:
    """Let an app above this one render the field of `Partials` that has this name."""
    _renderers[name] = renderer


def render_partials(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, Partials]:
    boards = {view: render_board(snapshot.live, view) for view in {each.view for each in viewers}}
    panels = render_panels(snapshot, viewers)
    parts = {name: render(snapshot, viewers) for name, render in _renderers.items()}
    return {
        each: Partials(
            boards[each.view], panels[each], **{name: parts[name][each] for name in parts}
        )
        for each in viewers
    }


def partials_for(snapshot: Snapshot, viewer: Viewer) -> Partials:
    return render_partials(snapshot, [viewer])[viewer]
