"""An event's games as the formats see them, and the choice of sides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.rules.sides import FIRST, SECOND, Side

MOST_UNEVEN = 2
"""A player should not have had one side more than this many times more than the other."""


class Result(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    BYE = "bye"
    NONE = "none"
    """Neither scores."""


class Game(NamedTuple):
    """A game or a bye. The games of one round at one board are a match."""

    round: int
    board: int
    first: int
    second: int | None
    result: Result | None = None
    stopped: bool = False
    """From outside, so that its lack of a score is no fault of its players."""
    unplayed: bool = False
    """Forfeited before both had moved."""

    def points(self, player: int) -> float:
        """What the game itself gives. A bye's worth depends on the format."""
        if self.result == Result.DRAW:
            return 0.5
        return float(self.result == (Result.FIRST if player == self.first else Result.SECOND))

    def opponent(self, player: int) -> int | None:
        return self.second if player == self.first else self.first


class SideCost(NamedTuple):
    """What is wrong with a choice of sides, the worst first."""

    third_in_a_row: int
    too_uneven: int
    uneven: int
    second_in_a_row: int


def matches(games: Iterable[Game]) -> dict[tuple[int, int], list[Game]]:
    """By round and board."""
    found = defaultdict(list)
    for game in games:
        found[game.round, game.board].append(game)
    return dict(found)


def side_costs(players: Iterable[int], games: Iterable[Game]) -> dict[int, dict[Side, SideCost]]:
    """What it would cost to give each player each side next."""
    had: defaultdict[int, list[Side]] = defaultdict(list)
    for game in games:
        if game.second is not None:
            had[game.first].append(FIRST)
            had[game.second].append(SECOND)
    return {player: {side: _cost(had[player], side) for side in Side} for player in players}


def choose_sides(
    one: int, other: int, costs: dict[int, dict[Side, SideCost]]
) -> tuple[SideCost, int, int]:
    """The cost, then who moves first and who second. If it is all the same, `one` moves first."""
    kept = _sum(costs[one][FIRST], costs[other][SECOND])
    swapped = _sum(costs[other][FIRST], costs[one][SECOND])
    return (kept, one, other) if kept <= swapped else (swapped, other, one)


def _sum(one: SideCost, other: SideCost) -> SideCost:
    return SideCost(one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3])


def _cost(had: Sequence[Side], side: Side) -> SideCost:
    lead = 2 * had.count(side) - len(had) + 1
    return SideCost(
        third_in_a_row=list(had[-2:]) == [side, side],
        too_uneven=lead > MOST_UNEVEN,
        uneven=max(0, lead - 1),
        second_in_a_row=list(had[-1:]) == [side],
    )
