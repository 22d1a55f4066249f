"""When an opponent leaves: a countdown, after which the game can be claimed."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from games import play
from games.lib import database
from games.lib.prepared import prepared
from games.lib.refusals import Conflict, Forbidden
from games.models import Heartbeat, Status
from games.play.live import LiveGame, read
from games.players.models import Player
from games.rules.clocks import DAY_MS, HOUR_MS
from rooms import broadcast
from rooms.models import Member
from rooms.play import locks

AFTER_AN_OUTAGE = timedelta(hours=1)

# One statement and one commit, since a whole event arrives at once. A move comes this way too,
# and must not wait for the room.
_VISIT = """
    WITH visited AS (
        UPDATE rooms_member SET away_since = statement_timestamp(), has_come = has_come OR %s
        WHERE room_id = %s AND player_id = %s AND away_since IS NOT NULL RETURNING room_id)
    UPDATE rooms_room SET version = version + 1
    WHERE id = (SELECT id FROM rooms_room WHERE id = (SELECT room_id FROM visited)
        FOR NO KEY UPDATE SKIP LOCKED)
"""


def claimable_at(live: LiveGame, member: Member | None) -> datetime | None:
    """When this member's opponent may claim the game, if they stay away."""
    game = live.game
    if member is None or member.away_since is None or game.one_device or game.bot_side:
        return None
    wait = game.claim_seconds
    if game.status != Status.PLAYING or game.started_at is None or wait is None:
        return None
    since, span = max(member.away_since, game.started_at), timedelta(seconds=wait)
    if game.can_wait_days:
        # Only whoever owes the move keeps anyone waiting. A turn's start has outages added to it.
        if live.players[live.to_move] != member.player_id:
            return None
        since = max(since, game.turn_started_at)
    # Nobody is blamed for being away while the site was.
    grace = min(span, AFTER_AN_OUTAGE) if game.can_wait_days else span
    return max([since + span, *(back_at + grace for back_at in _back_at())])


def claim(room_id: int, player: Player, *, as_draw: bool) -> None:
    with locks.holding(room_id) as room:
        live = read(room.game_id)
        side = live.side_of(player.pk)
        if side is None:
            raise Forbidden("game-no-seat")
        if live.game.status != Status.PLAYING:
            raise Conflict("claim-no-game")
        if live.game.is_slow:
            raise Conflict("claim-over-days")
        opponent = room.members.filter(player_id=live.players[side.other]).first()
        due = claimable_at(live, opponent)
        if due is None and live.game.can_wait_days and side is live.to_move:
            raise Conflict("claim-own-move")
        if due is None:
            raise Conflict("claim-opponent-here")
        if due > live.now:
            raise _too_soon(math.ceil((due - live.now).total_seconds()))
        play.claim(room.game_id, player.pk, as_draw=as_draw)


def note_visit(room_id: int, player_id: int, *, socket_follows: bool = False) -> None:
    """A member with no socket has loaded the room or acted in it, so their countdown restarts.

    If a socket follows, the others' pages are told once, as it comes; or else by the poll.
    """
    visited = database.run_often(_VISIT, [not socket_follows, room_id, player_id])
    if visited.rowcount and not socket_follows:
        broadcast.rooms_changed([room_id])


def _too_soon(seconds: int) -> Conflict:
    """It rounds as the page's countdown does (`games.rules.clocks.in_words`)."""
    if days := (seconds * 1000 + HOUR_MS // 2) // DAY_MS:
        return Conflict("claim-in-days", count=days)
    if hours := seconds * 1000 // HOUR_MS:
        return Conflict("claim-in-hours", count=hours)
    return Conflict("claim-in-seconds", count=seconds)


@prepared
def _back_at() -> Iterable[datetime]:
    return Heartbeat.objects.values_list("back_at", flat=True)
