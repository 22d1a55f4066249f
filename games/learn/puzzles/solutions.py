"""Checking a solver's moves. A page sends all of them each time, so a repeat does no harm.

One that is not the puzzle's may yet be another way to win, so the engine is asked about it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.verdicts import AS_GOOD, Standing, chance, standing
from games.learn.analysis import queue
from games.learn.puzzles.collection import Puzzle
from games.lib.refusals import Invalid
from games.play.fair_play import refuse_engine_help
from games.rules.position import Move
from games.rules.state import State

CHECKING, WRONG, UNCLEAR, SOLVED = "checking", "wrong", "unclear", "solved"

_WON = 30_000


class Reply(NamedTuple):
    score: int
    """For the solver."""
    line: list[str]


class Progress(NamedTuple):
    line: list[str]
    """The right moves so far, with the opponent's replies."""
    state: State
    """Where they lead."""
    other: Move | None = None
    """What was played there in place of the puzzle's move."""
    is_solved: bool = False


def follow(puzzle: Puzzle, paths: Sequence[str]) -> Progress:
    """`paths` are the solver's own moves."""
    state = State(puzzle.rules, puzzle.position)
    line: list[str] = []
    for path in paths:
        if len(line) == len(puzzle.solution):
            raise Invalid("puzzle-over", field="moves")
        move = state.find(path)
        if move.effect not in {right.effect for right in puzzle.accepted(len(line))}:
            return Progress(line, state, other=move)
        for played in (path, *puzzle.solution[len(line) + 1 : len(line) + 2]):
            move = state.find(played)
            state = state.after(move)
            line.append(str(move))
    return Progress(line, state, is_solved=len(line) == len(puzzle.solution))


def reply_in(state: State, address: str, player_id: int | None) -> Reply | None:
    """Ask again until there is one. A second win is often slow, so only the last round will do."""
    if outcome := state.outcome:
        return Reply(_WON if outcome.winner else 0, [])
    refuse_engine_help(player_id, state.rules, [state.position])
    # Everyone who made this move waits as one page.
    page = queue.Page(queue.key_of(queue.pack(state)), 0)
    search = queue.ask(state, page, address, player_id)
    if search is None or search.rounds_left:
        return None
    top = search.answer["lines"][0]
    return Reply(-top["score"], top["moves"])


def against_goal(score: int, goal: Standing) -> str:
    """A move that falls just short may be a slower way there, so it is not called wrong."""
    short = goal - standing(score)
    return SOLVED if short <= 0 else UNCLEAR if short == 1 else WRONG


def against_best(score: int, best: int) -> str:
    if chance(best) - chance(score) < AS_GOOD:
        return SOLVED
    return UNCLEAR if standing(score) is Standing.WINNING else WRONG
