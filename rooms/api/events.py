"""What a bot's event stream tells: the difference between two readings of what waits for it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import IntEnum
from uuid import UUID

from games.models import Reason, Seat, Status
from games.play.live import read
from games.players.models import Player
from games.rules.sides import Side
from rooms.api import lines, shapes
from rooms.api.shapes import Json
from rooms.display.inbox import unanswered
from rooms.models import Room


class Kind(IntEnum):
    """Games are told first, so that a client knows how busy it is before it takes another."""

    GAME = 0
    SENT = 1
    RECEIVED = 2


Agenda = dict[tuple[Kind, int], UUID | None]
"""By kind and game. A game whose stream the site has cut off has that stream's id."""


def agendas(bot_ids: Collection[int]) -> defaultdict[int, Agenda]:
    seats = Seat.objects.filter(player__in=bot_ids, current=True)
    # Challenges are read before games, so that one accepted meanwhile is not missed by both.
    rows = {
        Kind.RECEIVED: unanswered().filter(kept_for__in=bot_ids).values_list("kept_for", "game"),
        Kind.SENT: unanswered().filter(host__in=bot_ids).values_list("host", "game"),
        Kind.GAME: seats.filter(game__status=Status.PLAYING).values_list("player", "game"),
    }
    found: defaultdict[int, Agenda] = defaultdict(dict)
    cut_off = lines.cut_off(bot_ids)
    for kind, pairs in rows.items():
        for bot_id, game_id in pairs:
            found[bot_id][kind, game_id] = cut_off.get((bot_id, game_id))
    return found


def news(bot: Player, before: Agenda) -> tuple[Agenda, list[Json]]:
    now = agendas([bot.pk])[bot.pk]
    told = [event for gone in sorted(before.keys() - now) for event in _ended(bot, *gone)]
    for (kind, game_id), lost in sorted(now.items()):
        is_new = (kind, game_id) not in before
        # A client opens a game's stream only when it is told of the game.
        if kind is Kind.GAME and (is_new or lost not in (None, before[kind, game_id])):
            told.append({"type": "gameStart", "game": shapes.summary(read(game_id), bot)})
        elif is_new and kind is Kind.RECEIVED:
            told.append({"type": "challenge", "challenge": challenge_at(game_id, bot)})
    return now, told


def challenge_at(game_id: int, bot: Player) -> Json:
    """A challenge has its game's id."""
    room = Room.objects.select_related("game", "kept_for").get(game=game_id)
    # The challenger sat down first.
    host, *others = room.game.seats.select_related("player").order_by("pk")
    other = room.kept_for or (others[0].player if others else bot)
    return shapes.challenge(room.game, host.player, other, Side(host.side), bot)


def _ended(bot: Player, kind: Kind, game_id: int) -> Iterator[Json]:
    live = read(game_id)
    if kind is Kind.GAME:
        yield {"type": "gameFinish", "game": shapes.summary(live, bot)}
    elif live.game.started_at is None:
        ending = "challengeDeclined" if live.game.reason == Reason.DECLINED else "challengeCanceled"
        yield {"type": ending, "challenge": challenge_at(game_id, bot)}
