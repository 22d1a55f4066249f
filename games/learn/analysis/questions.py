"""What the engine is asked about: a `State`, checked on its way in and stored as JSON."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from games.lib.refusals import Invalid
from games.rules.errors import MoveError, RulesError
from games.rules.fen import format_fen, parse_fen, parse_start
from games.rules.moves import MAX_ROUTES
from games.rules.pdn.limits import MAX_PLIES
from games.rules.position import Position, starting_position
from games.rules.rulesets import rule_set
from games.rules.state import State
from games.rules.steps import move_number

Question = dict[str, Any]


def read(
    variant: str, free_capture: bool, fen: str, paths: Sequence[str]
) -> tuple[Position, State]:
    """The start and the state that the moves lead to, or a refusal that says why there is none."""
    if len(paths) > MAX_PLIES:
        raise Invalid(f"The engine follows a line for at most {MAX_PLIES:,} plies.")
    try:
        rules = rule_set(variant, free_capture)
        start = parse_start(rules, fen) if fen else starting_position(rules)
    except RulesError as error:
        raise Invalid(str(error)) from error
    state = State(rules, start)
    for ply, path in enumerate(paths, 1):
        try:
            state = state.after(state.find(path))
        except MoveError as error:
            raise Invalid(f"Move {move_number(start, ply)} cannot be played. {error}") from error
        if len(state.legal) > MAX_ROUTES:
            raise Invalid(
                f"After move {move_number(start, ply)} there are more than {MAX_ROUTES} different "
                "captures, too many for the engine."
            )
    return start, state


def pack(state: State) -> Question:
    """Equal for any two ways to a position that leave the same draws within reach."""
    rules = state.rules
    return {
        "rules": [rules.key, rules.offers_free_capture and not rules.must_take_most],
        "fens": [format_fen(rules, each) for each in (*state.earlier, state.position)],
        "counts": [state.quiet_plies, state.ending_plies],
    }


def unpack(question: Question) -> State:
    rules, (quiet, ending) = rule_set(*question["rules"]), question["counts"]
    *earlier, position = (parse_fen(rules, fen) for fen in question["fens"])
    return State(rules, position, quiet, ending, tuple(earlier))


def key_of(question: Question) -> str:
    return hashlib.blake2b(json.dumps(question).encode(), digest_size=16).hexdigest()
