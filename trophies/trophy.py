"""The shape of an entry in the catalogue."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum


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
