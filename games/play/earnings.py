"""What a finished game counts for. Results, histories, trophies and bots all read it here."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from games.models import Game, Result
from games.rules.sides import Side

MIN_PLIES = 10
WINS_A_DAY = 5
"""Against one opponent. A further win is a game played, and nothing more."""


class Shortfall(StrEnum):
    """Why a game earns fewer trophies than others. None of these changes a rating."""

    PROGRAM = "program"
    SET_POSITION = "set-position"
    TOO_SHORT = "too-short"
    ONE_DEVICE = "one-device"
    HELP = "help"
    DAILY_LIMIT = "daily-limit"
    STAND_IN = "stand-in"


class Earnings(NamedTuple):
    """What settlement made of a game, as far as its result tells of it."""

    rating_changes: dict[Side, int]
    over_daily_limit: bool
    """For its winner."""


@dataclass(frozen=True)
class EventRecord:
    """What one person did in an event."""

    event_id: int
    finished_at: datetime
    opponents: int
    """The different people with whom they had a game that counts as played."""
    won: bool


def earnings_of(game: Game) -> Earnings:
    """Empty until the game is settled."""
    if not game.settled_at:
        return Earnings({}, False)
    changes = game.rating_changes.all() if game.rated else ()
    is_over = bool(game.winner) and game.facts.filter(over_daily_limit=True).exists()
    return Earnings({Side(each.side): each.gain for each in changes}, is_over)


def counts_as_played(game: Game) -> bool:
    return len(game.path_list) >= MIN_PLIES and not (game.start_fen or game.has_program)


def shortfall(game: Game, side: Side, *, over_daily_limit: bool = False) -> Shortfall | None:
    """The weightiest for the person on this side. A game that was called off says so itself."""
    if not game.is_over or game.result == Result.ABORTED:
        return None
    if game.has_program:
        return Shortfall.PROGRAM
    if not counts_as_played(game):
        return Shortfall.SET_POSITION if game.start_fen else Shortfall.TOO_SHORT
    if game.one_device:
        return Shortfall.ONE_DEVICE
    if game.help_used:
        return Shortfall.HELP
    if game.winner is side and over_daily_limit:
        return Shortfall.DAILY_LIMIT
    return Shortfall.STAND_IN if game.winner is side and game.stand_in_moved else None
