"""A Swiss round, as the cheapest perfect matching of the players who have not yet met.

A greedy pass down the table can leave its last two with nobody new to play. A matching finds a
pairing whenever one exists. In order of weight, it avoids: a third like side in a row; sides that
grow too uneven; a bye above the lowest score; differences in score; lesser unevenness of sides;
and straying from the usual pairing of a score group's top half with its bottom half.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, groupby

import rustworkx

from rooms.events.formats.games import Game, Result, choose_sides, side_costs
from rooms.events.formats.standings import standings

BYE_POINTS = 1
MOST_ROUNDS = 20
NEARBY = 6
"""A large field is first matched among those within this many places of each other, or of each
other's usual opponent. All 32,640 pairs of 256 would stop the process for a third of a second."""
LARGE_FIELD = 40

_TIER = 2**20
"""More than the sum, over a round, of any one kind of cost."""


def suggested_rounds(players: int) -> int:
    """Enough to leave one player with a perfect score, and at least three if there can be."""
    all_play_all = players - 1 + players % 2
    return max(1, min(max(3, (players - 1).bit_length()), all_play_all))


def pair(
    seeds: Sequence[int], games: Sequence[Game], present: Collection[int], number: int
) -> list[Game] | None:
    """Round `number` for those present, the leaders' board first; None if there is no valid one."""
    field = _Field(seeds, games, present)
    everyone = combinations(range(len(field.order)), 2)
    found = field.match(field.nearby(), strict=True) if len(present) > LARGE_FIELD else None
    found = found or field.match(everyone)
    if not found:
        return None
    pairs = []
    for board, (high, low) in enumerate(sorted(found, key=field.board_order), 1):
        if low == field.bye:
            pairs.append(Game(number, board, field.order[high], None, Result.BYE))
        else:
            # With nothing else to go by, the leaders take each side in turn down the boards.
            one, other = (high, low) if board % 2 else (low, high)
            _, first, second = choose_sides(field.order[one], field.order[other], field.sides)
            pairs.append(Game(number, board, first, second))
    return pairs


class _Field:
    """The players to pair, known by their places in `order`. The next place is the bye."""

    def __init__(
        self, seeds: Sequence[int], games: Sequence[Game], present: Collection[int]
    ) -> None:
        lines = [each for each in standings(seeds, games, bye=BYE_POINTS) if each.player in present]
        self.order = [line.player for line in lines]
        self.halves = [int(2 * line.points) for line in lines]
        self.bye = len(lines)
        self.met = {frozenset((game.first, game.second)) for game in games}
        self.games_had = Counter(each for game in games for each in (game.first, game.second))
        self.sides = side_costs(self.order, games)
        self.usual_gap: list[int] = []
        for _, group in groupby(self.halves):
            size = len(list(group))
            self.usual_gap += [size // 2] * size

    def nearby(self) -> Iterator[tuple[int, int]]:
        for high, usual in enumerate(self.usual_gap):
            gaps = {*range(1, NEARBY + 1), *range(max(1, usual - NEARBY), usual + NEARBY + 1)}
            yield from ((high, high + gap) for gap in sorted(gaps) if high + gap < self.bye)

    def match(
        self, pairs: Iterable[tuple[int, int]], *, strict: bool = False
    ) -> list[tuple[int, int]] | None:
        """With `strict`, no pair may break a rule of sides."""
        costs = {}
        for high, low in pairs:
            if frozenset((self.order[high], self.order[low])) not in self.met:
                cost = self._cost(high, low)
                if not (strict and cost[0]):
                    costs[high, low] = cost
        if self.bye % 2:
            for place, player in enumerate(self.order):
                if frozenset((player, None)) not in self.met:
                    costs[place, self.bye] = self._bye_cost(place)
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(self.bye + self.bye % 2))
        graph.add_edges_from([(*pair, _weight(cost)) for pair, cost in costs.items()])
        found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        if 2 * len(found) < graph.num_nodes():
            return None
        return [(min(pair), max(pair)) for pair in found]

    def board_order(self, pair: tuple[int, int]) -> tuple[bool, int]:
        return pair[1] == self.bye, pair[0]

    def _cost(self, high: int, low: int) -> tuple[int, ...]:
        sides, _, _ = choose_sides(self.order[high], self.order[low], self.sides)
        apart = self.halves[high] - self.halves[low]
        astray = low - high if apart else abs(low - high - self.usual_gap[high])
        broken = 1000 * sides.third_in_a_row + sides.too_uneven
        return broken, 0, apart**2, 4 * sides.uneven + sides.second_in_a_row, astray

    def _bye_cost(self, place: int) -> tuple[int, ...]:
        # Someone who has only just arrived came to play.
        is_new = not self.games_had[self.order[place]]
        return 0, 2 * self.halves[place] + is_new, 0, 0, 1000 * (self.bye - place)


def _weight(cost: tuple[int, ...]) -> int:
    total = 0
    for part in cost:
        total = total * _TIER + part
    return _TIER ** len(cost) - total
