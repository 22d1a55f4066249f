"""Checking a solver's moves. A page sends all of them each time, so a repeat does no harm."""

from collections.abc import Sequence
from typing import NamedTuple

from games.learn.puzzles.collection import Puzzle
from games.lib.refusals import Invalid
from games.rules.errors import MoveError
from games.rules.position import Move
from games.rules.state import State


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
            raise Invalid("The puzzle was over before that move.", field="moves")
        try:
            move = state.find(path)
        except MoveError as error:
            raise Invalid(str(error), field="moves") from error
        if move.effect not in {right.effect for right in puzzle.accepted(len(line))}:
            return Progress(line, state, other=move)
        for played in (path, *puzzle.solution[len(line) + 1 : len(line) + 2]):
            move = state.find(played)
            state = state.after(move)
            line.append(str(move))
    return Progress(line, state, is_solved=len(line) == len(puzzle.solution))
