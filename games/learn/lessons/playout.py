"""An ending that is played out. The page holds the moves, and asks here where they have led."""

from typing import Any

from games.board.words import draw_warning
from games.learn.lessons.chase import lead_is_lost
from games.learn.lessons.courses import Step
from games.lib.refusals import Invalid
from games.rules.errors import MoveError
from games.rules.sides import FIRST, SECOND
from games.rules.state import Ending, State, state_after

MOST_PLIES = 200


def reached(step: Step, paths: list[str]) -> State:
    if len(paths) > MOST_PLIES:
        raise Invalid(f"This ending is over within {MOST_PLIES} moves.", field="moves")
    try:
        return state_after(step.rules, step.start.position, paths)
    except MoveError as error:
        raise Invalid(str(error), field="moves") from None


def report(state: State) -> dict[str, Any]:
    """`failure` says why the learner can no longer win; with neither that nor `won`, it goes on."""
    won = bool(state.outcome and state.outcome.winner is FIRST)
    failure = "" if won else _failure(state)
    return {"won": won, "failure": failure, "warning": draw_warning(state), **state.choices}


def _failure(state: State) -> str:
    rules, position, outcome = state.rules, state.position, state.outcome
    rival = rules.colour(SECOND)
    if outcome and outcome.winner:
        return f"{rival} has won. Before each move, look for a jump that it would allow."
    if outcome and outcome.ending is Ending.REPETITION:
        return "The same position came up three times, so it is a draw. Try a new way in."
    if outcome:
        return f"{rival} held out for {rules.quiet_limit} moves, so it is a draw."
    if lead_is_lost(position, state.legal):
        return f"{rival} took a king, and you are no longer ahead. Keep both of yours safe."
    return ""
