"""The parts of a room's page that a move does not change: who is here, and what they offer."""

from collections.abc import Collection

from django.template.loader import render_to_string

from rooms.snapshot import Snapshot, Viewer


def render_panels(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, str]:
    context = {"snapshot": snapshot, "room": snapshot.room}
    kinds = {viewer._replace(player_id=None) for viewer in viewers}
    html = {
        kind: render_to_string("rooms/parts.html", {**context, "viewer": kind}) for kind in kinds
    }
    return {viewer: html[viewer._replace(player_id=None)] for viewer in viewers}
