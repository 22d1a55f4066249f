"""What follows a game's end: ratings and trophies, exactly once for each result."""

from collections.abc import Iterable
from datetime import timedelta

from games import play
from games.lib.due import postpone, work_on_next
from games.models import Game, Seat
from games.players.models import Player
from games.rules.sides import Side
from games.signals import game_finished

WAIT_FOR_A_BUSY_PLAYER = timedelta(milliseconds=200)


def settle_next_game() -> bool:
    return work_on_next(Game, "settle_due_at", settle)


def settle(game: Game) -> None:
    """Run under the game's lock, in the transaction that also marks it settled.

    Receivers of `game_finished` may rely on its people being locked too.
    """
    if not _try_to_hold(game):
        postpone(game, "settle_due_at", WAIT_FOR_A_BUSY_PLAYER)
        return
    game_finished.send(Game, game=game)
    play.mark_settled(game.pk)


def seated_players(game: Game) -> dict[Side, Player]:
    return players_in(Seat.objects.filter(game=game).select_related("player__merged_into"))


def players_in(seats: Iterable[Seat]) -> dict[Side, Player]:
    """Who answers for each seat now: a merged guest's game is the member's."""
    return {Side(seat.side): seat.player.merged_into or seat.player for seat in seats}


def _try_to_hold(game: Game) -> bool:
    """Lock the game's people, unless a merge, a deletion or another game has one.

    Waiting instead would hold up the clocks' lane, and could deadlock with a merge.
    """
    wanted = _people(seated_players(game).values())
    free = Player.objects.filter(pk__in=wanted).select_for_update(skip_locked=True, no_key=True)
    held = set(free.values_list("pk", flat=True))
    # Read again, since a merge may have committed just before the locks were taken.
    return _people(seated_players(game).values()) == held


def _people(players: Iterable[Player]) -> set[int]:
    # Nothing is written about a bot, and it sits in many games at once.
    return {player.pk for player in players if not player.is_bot}
