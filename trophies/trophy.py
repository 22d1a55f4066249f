"""The shape of an entry in the catalogue, and the level that its points add up to."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from itertools import count


class Tier(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    PLATINUM = "platinum"

    @property
    def points(self) -> int:
        return {"bronze": 15, "silver": 30, "gold": 90, "platinum": 300}[self]


@dataclass(frozen=True)
class Trophy:
    code: str
    """Stored with each award, so it never changes."""
    name: str
    tier: Tier
    needs: str
    emblem: str
    """A drawing in `templates/trophies/art/emblems/`."""
    tally: str = ""
    """It is earned when this tally of `trophies.tallies` reaches `goal`..."""
    goal: int = 1
    _: KW_ONLY
    parts: tuple[str, ...] = ()
    """...or, for a platinum, when the trophies with these codes are all held."""
    board: str = ""
    secret: bool = False

    @property
    def points(self) -> int:
        return self.tier.points


def points_for(level: int) -> int:
    """Each level takes 30 points more than the last."""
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
