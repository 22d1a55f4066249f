"""A game in progress: its position, and as much of its past as the draw rules need."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.rules.moves import legal_moves
from games.rules.notation import choices, find_move
from games.rules.position import Move, Position
from games.rules.rulesets import EndingLimit, RuleSet
from games.rules.sides import Side


class Ending(StrEnum):
    """The ways in which the board itself ends a game."""

    NO_PIECES = "no-pieces"
    BLOCKED = "blocked"
    REPETITION = "repetition"
    MOVE_LIMIT = "move-limit"
    LONE_KING = "lone-king"


class Outcome(NamedTuple):
    winner: Side | None
    ending: Ending


class Countdown(NamedTuple):
    """The nearest draw by a limit, if no progress is made."""

    plies: int
    ending: Ending

    @property
    def moves(self) -> int:
        return (self.plies + 1) // 2


@dataclass(frozen=True)
class State:
    rules: RuleSet
    position: Position
    quiet_plies: int = 0
    """Plies since the last progress, as the rule set defines it."""
    ending_plies: int = 0
    """Plies used of the `EndingLimit` that fits, or of the longest once none does."""
    earlier: tuple[Position, ...] = ()
    """The positions before this one that could still come back, oldest first."""

    @property
    def legal(self) -> list[Move]:
        """The moves that the position allows, even where a draw has ended the game."""
        # Not `cached_property`: on Python 3.11 it takes one lock for all instances.
        if "legal" not in self.__dict__:
            self.__dict__["legal"] = legal_moves(self.rules, self.position)
        return self.__dict__["legal"]

    @property
    def choices(self) -> dict[str, object]:
        return choices(self.rules, self.position, self.legal)

    def find(self, text: str) -> Move:
        """The legal move with this full path, or a `MoveError` that says why there is none."""
        return find_move(self.rules, self.position, text, self.legal)

    def after(self, move: Move) -> "State":
        rules, before = self.rules, self.position
        position = before.after(move)
        reversible = not move.captured and before.is_king(move.start)
        progress = not reversible if rules.man_move_is_progress else move.captured or move.crowns
        return State(
            rules,
            position,
            quiet_plies=0 if progress else self.quiet_plies + 1,
            ending_plies=self._ending_plies_in(position),
            earlier=(*self.earlier, before) if reversible and rules.repetition_draws else (),
        )

    def _ending_plies_in(self, following: Position) -> int:
        """A capture may bring a lone king's draw nearer, and never puts it off."""
        if (left := self.ending_left) is None:
            return 0
        limit = ending_limit(self.rules, following) or self.rules.ending_limits[-1]
        return max(2 * limit.moves - (left - 1), 0)

    @property
    def ending_left(self) -> int | None:
        """Plies until a lone king has held out, if a count has begun."""
        limit = ending_limit(self.rules, self.position)
        if limit is None and self.ending_plies and self.rules.ending_limits:
            # The stronger side has lost its only king, and the count runs on.
            limit = self.rules.ending_limits[-1]
        return 2 * limit.moves - self.ending_plies if limit else None

    @property
    def occurrences(self) -> int:
        """How often this position has stood, where the rule set counts repetitions."""
        return self.earlier.count(self.position) + 1

    @property
    def countdown(self) -> Countdown:
        quiet = Countdown(2 * self.rules.quiet_limit - self.quiet_plies, Ending.MOVE_LIMIT)
        left = self.ending_left
        return quiet if left is None else min(quiet, Countdown(left, Ending.LONE_KING))

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has. A win on the last move before a limit stands."""
        turn = self.position.turn
        if not self.position.pieces(turn.other):
            # Only a position that was set up has the winner to move.
            return Outcome(turn, Ending.NO_PIECES)
        if not self.legal:
            ending = Ending.BLOCKED if self.position.pieces(turn) else Ending.NO_PIECES
            return Outcome(turn.other, ending)
        if self.occurrences >= 3:
            return Outcome(None, Ending.REPETITION)
        countdown = self.countdown
        return Outcome(None, countdown.ending) if countdown.plies <= 0 else None


def ending_limit(rules: RuleSet, position: Position) -> EndingLimit | None:
    """The limit that applies to a lone king in this position, if any."""
    if not (rules.ending_limits and position.first & position.kings):
        return None
    fewer, more = sorted((position.first.bit_count(), position.second.bit_count()))
    if fewer != 1 or not position.second & position.kings:
        return None
    return next((limit for limit in rules.ending_limits if more <= limit.pieces), None)


class Ply(NamedTuple):
    before: State
    move: Move
    after: State


def replay(rules: RuleSet, start: Position, paths: Iterable[str]) -> Iterator[Ply]:
    """Play full paths in turn. An illegal one raises `MoveError`; draws do not stop the replay."""
    state = State(rules, start)
    for path in paths:
        move = state.find(path)
        before, state = state, state.after(move)
        yield Ply(before, move, state)


def state_after(rules: RuleSet, start: Position, paths: Iterable[str]) -> State:
    state = State(rules, start)
    for ply in replay(rules, start, paths):
        state = ply.after
    return state
