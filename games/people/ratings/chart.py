"""A rating's recent past, laid out for `templates/ratings/chart.html`."""

from dataclasses import dataclass
from datetime import datetime

from games.people.ratings.models import RatingChange
from games.players.models import Player
from games.rules.rulesets import BOARDS

GAMES = 100
WIDTH, HEIGHT = 300, 100
STEP = 50
"""The scale's ends are multiples of this."""


@dataclass(frozen=True)
class Chart:
    values: list[int]
    """The rating before the first game shown, and after each."""
    since: datetime
    until: datetime

    @property
    def games(self) -> int:
        return len(self.values) - 1

    @property
    def bottom(self) -> int:
        return (min(self.values) - 1) // STEP * STEP

    @property
    def top(self) -> int:
        return (max(self.values) // STEP + 1) * STEP

    @property
    def points(self) -> str:
        top, span = self.top, self.top - self.bottom
        return " ".join(
            f"{WIDTH * at / self.games:.1f},{HEIGHT * (top - value) / span:.1f}"
            for at, value in enumerate(self.values)
        )


def charts(player: Player) -> dict[str, Chart]:
    """A chart of the latest games on each board where the player is rated, in one query."""
    first, *others = (
        player.rating_changes.filter(board=board).order_by("-played_at")[:GAMES] for board in BOARDS
    )
    by_board: dict[str, list[RatingChange]] = {}
    for change in first.union(*others, all=True).order_by("played_at", "id"):
        by_board.setdefault(change.board, []).append(change)
    return {
        board: Chart(
            [changes[0].before, *(change.after for change in changes)],
            changes[0].played_at,
            changes[-1].played_at,
        )
        for board, changes in by_board.items()
    }
