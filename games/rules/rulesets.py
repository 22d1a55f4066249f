"""The rule sets. Each is a record of options; no code asks which one it has been given."""

from dataclasses import dataclass, replace
from functools import cache

from games.rules.errors import UnknownRuleSet, excerpt
from games.rules.geometry import Geometry, geometry_of
from games.rules.sides import FIRST, SECOND, Side


@dataclass(frozen=True, slots=True)
class EndingLimit:
    """A lone king draws after `moves` each against up to `pieces` pieces that include a king."""

    pieces: int
    moves: int


@dataclass(frozen=True, slots=True)
class RuleSet:
    key: str
    name: str
    board: str
    """The key in `BOARDS` under which ratings and trophies are counted."""

    size: int
    top_side: Side
    """The side that starts on the low squares, which PDN calls Black."""
    flying_kings: bool
    men_capture_backward: bool
    """Without this, a jump that reaches the far row ends there, since a man has no way on."""
    must_take_most: bool
    offers_free_capture: bool
    """Whether a room may switch `must_take_most` off."""

    repetition_draws: bool
    quiet_limit: int
    """Moves each without progress before a draw. A capture or a crowning is always progress."""
    man_move_is_progress: bool
    ending_limits: tuple[EndingLimit, ...]
    """In rising order of pieces; the first that fits applies."""

    colours: tuple[str, str]
    """Of the first and the second side."""
    spectator_side: Side
    """The side that someone without a seat sees at the bottom."""
    mirrored: bool
    man_word: str
    men_word: str
    piece_word: str
    usual_clock: str
    pdn_game_type: str
    pdn_variant: str
    """The `Variant` tag, where `GameType` alone does not name the rule set."""
    pdn_results: tuple[str, str, str]
    """How PDN writes a win for the first side, a win for the second, and a draw."""

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.size)

    @property
    def pieces_each(self) -> int:
        return (self.size // 2) * (self.size // 2 - 1)

    def colour(self, side: Side) -> str:
        return self.colours[side is SECOND]

    def letter(self, side: Side) -> str:
        """The side's letter in a FEN."""
        return "B" if side is self.top_side else "W"

    def crowning_row(self, side: Side) -> int:
        geometry = self.geometry
        return geometry.bottom_row if side is self.top_side else geometry.top_row

    def count_pieces(self, count: int) -> str:
        return f"{count} {self.piece_word}{'' if count == 1 else 's'}"


AMERICAN = RuleSet(
    key="american",
    name="American",
    board="american",
    size=8,
    top_side=FIRST,
    flying_kings=False,
    men_capture_backward=False,
    must_take_most=False,
    offers_free_capture=False,
    repetition_draws=True,
    quiet_limit=40,
    man_move_is_progress=True,
    ending_limits=(),
    colours=("Black", "Red"),
    spectator_side=SECOND,
    mirrored=False,
    man_word="man",
    men_word="men",
    piece_word="piece",
    usual_clock="none",
    pdn_game_type="21",
    pdn_variant="",
    pdn_results=("1-0", "0-1", "1/2-1/2"),
)

AMERICAN_QUICK = replace(
    AMERICAN,
    key="american-quick",
    name="American Quick",
    repetition_draws=False,
    man_move_is_progress=False,
    colours=("Red", "Black"),
    spectator_side=FIRST,
    usual_clock="60/move",
    pdn_variant="American Quick",
)

INTERNATIONAL = replace(
    AMERICAN,
    key="international",
    name="International",
    board="international",
    size=10,
    top_side=SECOND,
    flying_kings=True,
    men_capture_backward=True,
    must_take_most=True,
    quiet_limit=25,
    ending_limits=(EndingLimit(pieces=2, moves=5), EndingLimit(pieces=3, moves=16)),
    colours=("White", "Black"),
    spectator_side=FIRST,
    pdn_game_type="20",
    pdn_results=("2-0", "0-2", "1-1"),
)

NIGERIAN = replace(
    INTERNATIONAL,
    key="nigerian",
    name="Nigerian (Naija)",
    board="nigerian",
    offers_free_capture=True,
    mirrored=True,
    man_word="seed",
    men_word="seeds",
    piece_word="seed",
    pdn_game_type="20,W,10,10,N3,1",
    pdn_variant="Nigerian",
)

RULE_SETS = {rules.key: rules for rules in (AMERICAN, AMERICAN_QUICK, INTERNATIONAL, NIGERIAN)}
DEFAULT = AMERICAN

BOARDS = {"american": "American", "international": "International", "nigerian": "Nigerian"}


@cache
def rule_set(key: str, free_capture: bool = False) -> RuleSet:
    """Look a rule set up by its key, with the room option applied where it offers one."""
    if key not in RULE_SETS:
        raise UnknownRuleSet("rules-unknown", key=excerpt(key), keys=", ".join(RULE_SETS))
    rules = RULE_SETS[key]
    if free_capture and rules.offers_free_capture:
        return replace(rules, must_take_most=False)
    return rules
