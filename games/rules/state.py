"""A game in progress: its position, and as much of its past as the draw rules need."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from games.rules.draws import Ending
from games.rules.moves import legal_moves
from games.rules.notation import choices, find_move
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side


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
    limit_plies: tuple[int, ...] = ()
    """Plies used of each of the rule set's `limits`. Zeros at the end are left out."""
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
        position, changes = before.after(move), bool(move.captured or move.crowns)
        reversible = is_reversible(before, move)
        progress = not reversible if rules.draws.man_move_is_progress else changes
        counts = [0] * len(rules.draws.limits)
        for index, used in self.counts():
            limit = rules.draws.limits[index]
            if limit.runs_on or (not changes and limit.fits(rules.geometry, position)):
                counts[index] = used + 1
        while counts and not counts[-1]:
            counts.pop()
        return State(
            rules,
            position,
            quiet_plies=0 if progress else self.quiet_plies + 1,
            limit_plies=tuple(counts),
            earlier=(*self.earlier, before.unmarked)
            if reversible and rules.draws.repetitions
            else (),
        )

    def counts(self) -> Iterator[tuple[int, int]]:
        """The index of each limit whose count is running, and the plies that it has used."""
        position, limits = self.position, self.rules.draws.limits
        for index, used in zip_longest(range(len(limits)), self.limit_plies, fillvalue=0):
            if used:
                yield index, used
            elif limits[index].fits(self.rules.geometry, position):
                yield (
                    index,
                    int(limits[index].lone_moves_last and position.count(position.turn) == 1),
                )

    def _countdowns(self) -> list[Countdown]:
        limits = self.rules.draws.limits
        return [
            Countdown(2 * limits[n].moves - used, limits[n].ending) for n, used in self.counts()
        ]

    @property
    def ending_left(self) -> int | None:
        """Plies until the nearest of the rule set's `limits` draws, if a count has begun."""
        return min((each.plies for each in self._countdowns()), default=None)

    @property
    def occurrences(self) -> int:
        """How often this position has stood, where the rule set counts repetitions."""
        return self.earlier.count(self.position.unmarked) + 1

    @property
    def countdown(self) -> Countdown:
        quiet = Countdown(2 * self.rules.draws.quiet_limit - self.quiet_plies, Ending.MOVE_LIMIT)
        return min([quiet, *self._countdowns()])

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
        if self.occurrences >= self.rules.draws.repetitions > 0:
            return Outcome(None, Ending.REPETITION)
        countdown = self.countdown
        return Outcome(None, countdown.ending) if countdown.plies <= 0 else None


def is_reversible(before: Position, move: Move) -> bool:
    """Whether the piece could step back again: a king's step, or a man's along its rank."""
    cells = move.geometry.cells
    return not move.captured and (
        before.is_king(move.start) or cells[move.start][0] == cells[move.end][0]
    )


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
