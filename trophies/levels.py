"""Points, from every board, add up to a level. Each takes 30 points more than the last."""

from dataclasses import dataclass
from itertools import count


def points_for(level: int) -> int:
    return 15 * level * (level - 1)


@dataclass(frozen=True)
class Level:
    number: int
    gained: int
    """Points since this level began."""
    span: int
    """Points between this level and the next."""

    @classmethod
    def at(cls, points: int) -> "Level":
        number = next(level for level in count(1) if points < points_for(level + 1))
        start = points_for(number)
        return cls(number, points - start, points_for(number + 1) - start)

    @property
    def remaining(self) -> int:
        return self.span - self.gained
