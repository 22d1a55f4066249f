from collections.abc import Collection

from rooms.snapshot import Snapshot, Viewer


def render_chat(snapshot: Snapshot, viewers: Collection[Viewer]) -> dict[Viewer, str]:
    return dict.fromkeys(viewers, "")
