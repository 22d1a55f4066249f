"""What rooms and their games tell open pages.

A board travels rendered. Anything rarer travels as a nudge, and each web process renders it for
its own sockets.
"""

from games.board import render_boards
from games.lib.broadcast import player_group, send, send_on_commit
from games.play.live import LiveGame


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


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


def waiting_changed(*player_ids: int) -> None:
    """What waits for these players has changed: their headers and home pages will read it again."""
    for player_id in set(player_ids):
        send_on_commit(player_group(player_id), {"type": "waiting.changed"})
