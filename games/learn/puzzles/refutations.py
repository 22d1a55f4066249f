"""The engine's word on a move that is not the puzzle's, which may yet be another way to win."""

from typing import NamedTuple

from games.engine.verdicts import AS_GOOD, Standing, chance, standing
from games.learn.analysis import questions, queue
from games.play.fair_play import refuse_engine_help
from games.rules.state import State

CHECKING, WRONG, UNCLEAR, SOLVED = "checking", "wrong", "unclear", "solved"

_WON = 30_000


class Reply(NamedTuple):
    score: int
    """For the solver."""
    line: list[str]


def reply_in(state: State, address: str, player_id: int | None) -> Reply | None:
    """Ask again until there is one. A second win is often slow, so only the last round will do."""
    if outcome := state.outcome:
        return Reply(_WON if outcome.winner else 0, [])
    refuse_engine_help(player_id, state.rules, [state.position])
    # Everyone who made this move waits as one page.
    page = queue.Page(questions.key_of(questions.pack(state)), 0)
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
