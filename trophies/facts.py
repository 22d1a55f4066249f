"""Reading a finished game into a fact for each person who played it."""

from zoneinfo import ZoneInfo

from games.models import Game, Result
from games.play import earnings
from games.players.models import Player
from games.rules.sides import Side
from trophies.feats import feats_of, plies_of
from trophies.models import Fact, Outcome

MIN_PLIES = earnings.MIN_PLIES


def has_profile(player: Player) -> bool:
    return player.is_guest or player.is_member


def facts_of(game: Game, players: dict[Side, Player]) -> list[Fact]:
    """Unsaved facts: none for an aborted game, and one for someone who held both seats."""
    if game.result == Result.ABORTED or game.finished_at is None or len(players) < 2:
        return []
    alone = len(set(players.values())) == 1
    counts = earnings.counts_as_played(game)
    plies = plies_of(game) if counts and not (alone or game.help_used) else []
    return [
        Fact(
            player=player,
            game=game,
            side=side,
            opponent=None if alone else players[side.other],
            board=game.rules.board,
            outcome=Outcome.BOTH if alone else _outcome(game, side),
            finished_at=game.finished_at,
            day=game.finished_at.astimezone(ZoneInfo(player.time_zone)).date(),
            counts=counts,
            unaided=not game.help_used,
            feats=feats_of(game, plies, side, players[side.other].bot_level) if plies else {},
        )
        for side, player in players.items()
        if has_profile(player) and (side is Side.FIRST or not alone)
    ]


def _outcome(game: Game, side: Side) -> Outcome:
    if game.winner is None:
        return Outcome.DRAWN
    return Outcome.WON if game.winner is side else Outcome.LOST
