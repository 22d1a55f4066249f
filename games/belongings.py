from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet

from games import play
from games.lib.refusals import Conflict
from games.models import Game, Reason, Seat, Status
from games.players.models import Player
from games.players.ownership import Belongings

NEVER_PLAYED = Q(game__status=Status.OVER, game__started_at=None)
"""The seat of someone who waited for an opponent who never came."""

_EXPORTED = (
    *("variant", "free_capture", "jumps", "start_fen", "clock", "rated", "one_device", "help_used"),
    *("stand_in_moved", "status", "result", "reason", "created_at", "started_at", "finished_at"),
)


class Games(Belongings):
    by_hand = (Seat.player,)
    worthless = {Seat: NEVER_PLAYED}

    def to_lock(self, player_ids: Sequence[int]) -> QuerySet[Game]:
        seats = Seat.objects.filter(player_id__in=player_ids)
        return Game.objects.filter(pk__in=seats.values("game_id"), settled_at=None)

    def merge(self, guest: Player, member: Player) -> None:
        unsettled = list(_games_of(guest).filter(settled_at=None).values_list("pk", flat=True))
        for game_id in unsettled:
            play.hand_over(game_id, guest.pk, member.pk)
        # Nobody is their own opponent, so a game between the two reads as one on a single device.
        _games_of(guest).filter(pk__in=member.seats.values("game_id")).update(one_device=True)
        guest.seats.update(player=member)

    def delete(self, player: Player) -> None:
        for game in _games_of(player).exclude(status=Status.OVER):
            # A flag may turn out to have fallen already.
            with suppress(Conflict):
                play.forfeit(game.pk, player.pk, Reason.LEFT)

    def export(self, player: Player) -> dict[str, Any]:
        games = _games_of(player)
        seated: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        seats = Seat.objects.filter(game__in=games)
        for game_id, side, id_, name in seats.values_list(
            "game_id", "side", "player__public_id", "player__name"
        ):
            seated[game_id][side] = {"id": id_, "name": name}
        return {
            "games": [
                {"id": game["public_id"], "players": seated[game["pk"]], "moves": game["paths"]}
                | {name: game[name] for name in _EXPORTED}
                for game in games.values("pk", "public_id", "paths", *_EXPORTED)
            ]
        }


def _games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.values("game_id")).order_by("pk")
