"""The groups that consumers join, and the events sent to them. Any thread may call; none waits.

A board travels rendered. Anything rarer travels as a nudge, and each web process renders it for
its own sockets. An event may be lost, since each also asks Postgres what it has missed.
"""

from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.board import render_boards
from games.play.live import LiveGame

Event = dict[str, Any]


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def game_changed(live: LiveGame) -> None:
    """Called after the commit. The board is rendered once for each point of view."""
    game = live.game
    event = {
        "type": "game.changed",
        "game": game.pk,
        "version": game.version,
        "status": str(game.status),
        "boards": render_boards(live),
    }
    send(game_group(game.pk), event)
    # A live move sends nothing more: its players' other pages listen to the game itself.
    if game.is_slow or game.is_over or not game.own_plies:
        event = {"type": "waiting.changed", "game": game.pk, "slow": game.is_slow}
        for player_id in set(live.players.values()):
            send(player_group(player_id), event)


def rooms_changed(room_ids: list[int]) -> None:
    for room_id in room_ids:
        send_on_commit(room_group(room_id), {"type": "room.changed"})


def notice_waiting(player_id: int) -> None:
    send_on_commit(player_group(player_id), {"type": "notice.waiting"})


def waiting_changed(*player_ids: int) -> None:
    """What waits for these players has changed: their headers and home pages will read it again."""
    for player_id in set(player_ids):
        send_on_commit(player_group(player_id), {"type": "waiting.changed"})


def show(player_id: int, html: str) -> None:
    """Swap a partial, with its `hx-swap-oob`, into the player's open pages. It is not repeated."""
    send_on_commit(player_group(player_id), {"type": "partial.sent", "html": html})


def player_signed_out(player_id: int) -> None:
    send_on_commit(player_group(player_id), {"type": "signed.out"})


def send_on_commit(group: str, event: Event) -> None:
    transaction.on_commit(partial(send, group, event), robust=True)


def send(group: str, event: Event) -> None:
    get_channel_layer().group_send_soon(group, event)
