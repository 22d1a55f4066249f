"""What the reader hands back."""

from dataclasses import dataclass, field

from games.rules.errors import RulesError
from games.rules.pdn.tags import player_tag
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side


class PdnError(RulesError):
    """A file, or a game in it, cannot be read."""


@dataclass(frozen=True, slots=True)
class PdnGame:
    index: int
    """The game's place in its file, from 0."""
    rules: RuleSet
    start: Position
    moves: tuple[str, ...]
    """The main line, as full paths."""
    final: Position
    result: str | None = None
    """`first`, `second` or `draw`."""
    tags: dict[str, str] = field(default_factory=dict)
    """Standard names are in their standard case. Values are one line, safe to store."""
    clocks: tuple[int, ...] = ()
    """The mover's milliseconds left after each move; empty unless every move has a time."""
    notes: tuple[str, ...] = ()
    """What was skipped or assumed, in sentences."""

    def name(self, side: Side) -> str:
        """The side's player, or nothing where the tags do not say."""
        return self.tags.get(player_tag(self.rules, side), "").strip("? ")


@dataclass(frozen=True, slots=True)
class PdnFailure:
    index: int
    error: str
    """Names the game (counting from 1, as people do), the move and the cause."""
