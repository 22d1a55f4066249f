"""Working out a position's solution, in which the solver never has a second good move."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.search import WIN, searcher
from games.learn.puzzles.collection import Goal
from games.learn.puzzles.miner.themes import is_ending, is_plain
from games.rules.moves import distinct
from games.rules.position import Move
from games.rules.state import Ply, State

LONGEST = 15
"""In plies."""


class Bar(NamedTuple):
    """Scores, in hundredths of a man. A move that falls between the two spoils a puzzle."""

    good: int
    bad: int


BARS = {Goal.WIN: Bar(good=110, bad=30), Goal.SAVE: Bar(good=-25, bad=-120)}
LEVEL = 45
"""The most that a saved game may score."""
_NEARLY = 40


class Solution(NamedTuple):
    goal: Goal
    line: tuple[Ply, ...]
    also: tuple[Move, ...]
    """As good as the last move."""


def best(state: State, nodes: int, moves: Sequence[Move] = ()) -> tuple[Move, int]:
    return searcher().run(state, moves or distinct(state.legal), nodes=nodes)


def refuting_nodes(state: State, nodes: int) -> int:
    """A second way to win is often a slow one, and slowest with kings or few pieces."""
    return nodes * (5 if state.position.kings or is_ending(state) else 2)


def solve(start: State, goal: Goal, nodes: int, slack: int = 0) -> Solution | None:
    """A move is found with `nodes`, and the rest refuted with twice as many or more.

    `slack` eases both bars, for a first look.
    """
    bar = Bar(BARS[goal].good - slack, BARS[goal].bad + slack)
    line: list[Ply] = []
    state = start
    while len(line) < LONGEST and not state.outcome:
        right = _right_moves(state, bar, nodes)
        if not right:
            return None
        line.append(Ply(state, right[0], state.after(right[0])))
        # Only the capture that cashes in may have an equal.
        if len(right) > 1 and not (len(line) > 1 and is_plain(line, goal)):
            return None
        state = line[-1].after
        if is_plain(line, goal):
            score = -best(state, nodes)[1] if state.legal else bar.good
            holds = score >= bar.good and (goal is Goal.WIN or (score <= LEVEL and state.legal))
            return Solution(goal, tuple(line), tuple(right[1:])) if holds else None
        if not (reply := _defence(state, nodes // 2)):
            return None
        line.append(Ply(state, reply, state.after(reply)))
        state = line[-1].after
    return None


def _defence(state: State, nodes: int) -> Move | None:
    """The best reply, or a natural one that is nearly as good. None if it would only puzzle.

    An engine that is losing likes to throw a piece away, which hides the solver's point.
    """
    replies = distinct(state.legal)
    if len(replies) == 1:
        return replies[0]
    reply, score = best(state, nodes, replies)
    natural = [move for move in replies if not _gives_away(state, move)]
    if reply in natural or not natural:
        return reply
    reply, natural_score = best(state, nodes, natural)
    return reply if natural_score >= score - _NEARLY or score < -WIN else None


def _gives_away(state: State, move: Move) -> bool:
    return not move.captured and any(move.end in each.captured for each in state.after(move).legal)


def _right_moves(state: State, bar: Bar, nodes: int) -> list[Move]:
    """One step or any number of captures, best first, if every other move is clearly bad."""
    rest = distinct(state.legal)
    if len(rest) == 1:
        return rest
    right: list[Move] = []
    while rest:
        move, score = best(state, refuting_nodes(state, nodes) if right else nodes, rest)
        if score <= bar.bad:
            break
        if score < bar.good or (right and not move.captured):
            return []
        right.append(move)
        rest.remove(move)
    return [] if right and _can_wait(state, rest, bar, nodes) else right


def _can_wait(state: State, moves: Sequence[Move], bar: Bar, nodes: int) -> bool:
    """Whether a king's move keeps the win in hand. From `state` it may look like a repetition."""
    position = state.position
    if not position.kings & position.pieces(position.turn.other):
        return False
    waits = [move for move in moves if position.is_king(move.start) and not move.captured]
    afters = (State(state.rules, position.after(move)) for move in waits)
    return any(
        not after.legal or -best(after, nodes // len(waits))[1] > bar.bad for after in afters
    )
