"""Which puzzle comes next. It reads one row, however many puzzles the player has tried.

That row has a bit for each of the board's puzzles, easiest first, which is set once it has been
tried. When all are set they are cleared, and the puzzles come round again, unrated.
"""

import hashlib
import random
from bisect import bisect_left, bisect_right
from functools import cache

from games.learn.puzzles import collection
from games.learn.puzzles.collection import Puzzle
from games.learn.puzzles.models import Attempt, PuzzleRating
from games.rules.rulesets import RuleSet

EASIER, HARDER = 150, 50
"""How far from the player's rating a puzzle is sought. Most should be solved."""


class Shelf:
    def __init__(self, puzzles: tuple[Puzzle, ...]) -> None:
        self.puzzles = puzzles
        self.ratings = [puzzle.rating for puzzle in puzzles]
        self.places = {puzzle.id: place for place, puzzle in enumerate(puzzles)}
        self.every = (1 << len(puzzles)) - 1
        self.edition = hashlib.sha256("".join(self.places).encode()).hexdigest()[:16]


@cache
def shelf_of(rules: RuleSet) -> Shelf:
    return Shelf(collection.by_rating(rules))


def next_puzzle(rules: RuleSet, rating: PuzzleRating) -> Puzzle:
    """The same one until it has been tried, so that a reload is no way round it."""
    shelf = shelf_of(rules)
    seen = _seen(shelf, rating)
    unseen = shelf.every & ~seen or shelf.every
    low = bisect_left(shelf.ratings, rating.mu - EASIER)
    high = bisect_right(shelf.ratings, rating.mu + HARDER)
    aim = random.Random(f"{rating.mu} {seen.bit_count()}").randint(low, high)
    below, above = unseen & ((1 << aim) - 1), unseen >> aim << aim
    # The highest bit of the one, and the lowest of the other.
    places = [bits.bit_length() - 1 for bits in (below, above & -above) if bits]
    return shelf.puzzles[min(places, key=lambda place: abs(shelf.ratings[place] - rating.mu))]


def mark_seen(puzzle: Puzzle, rating: PuzzleRating) -> None:
    shelf = shelf_of(puzzle.rules)
    own = 1 << shelf.places[puzzle.id]
    seen = _seen(shelf, rating) | own
    if seen == shelf.every:
        seen = own
    rating.seen, rating.edition = seen.to_bytes(len(shelf.puzzles) // 8 + 1), shelf.edition


def _seen(shelf: Shelf, rating: PuzzleRating) -> int:
    if rating.edition == shelf.edition or not rating.pk:
        return int.from_bytes(rating.seen)
    # A release has changed the puzzles, or a merge the attempts.
    attempts = Attempt.objects.filter(player=rating.player_id, board=rating.board)
    tried = attempts.exclude(outcome="").values_list("puzzle", flat=True)
    return sum(1 << shelf.places[each] for each in tried if each in shelf.places)
