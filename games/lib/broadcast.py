"""Sending to the groups that consumers join. Any thread may call, and none waits.

An event may be lost, since each web process also asks Postgres what it has missed.
"""

from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

Event = dict[str, Any]


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def notice_waiting(player_id: int) -> None:
    send_on_commit(player_group(player_id), {"type": "notice.waiting"})


def show(player_id: int, html: str) -> None:
    """Swap a partial, with its `hx-swap-oob`, into the player's open pages. It is not repeated."""
    send_on_commit(player_group(player_id), {"type": "partial.sent", "html": html})


def signed_out(player_id: int) -> None:
    """A cookie that stood for them may no longer, so their sockets must ask again."""
    send_on_commit(player_group(player_id), {"type": "signed.out"})


def send_on_commit(group: str, event: Event) -> None:
    transaction.on_commit(partial(send, group, event), robust=True)


def send(group: str, event: Event) -> None:
    get_channel_layer().group_send_soon(group, event)
