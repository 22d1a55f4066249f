"""Pick a stored game up where it stands, without replaying it from its first move."""

from collections.abc import Sequence

from games.rules.notation import parse_path
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.state import State, is_reversible


def resume(
    rules: RuleSet,
    position: Position,
    paths: list[str],
    quiet_plies: int,
    limit_plies: Sequence[int],
) -> State:
    """The state that `paths` led to, given its position and its counters.

    Only reversible steps lie between a position and its repetitions, so those are played backward.
    """
    earlier: list[Position] = []
    later = position
    if rules.draws.repetitions and quiet_plies:
        for path in reversed(paths[-quiet_plies:]):
            back = Move(rules.geometry, parse_path(rules, path)[::-1])
            if not is_reversible(later, back):
                break
            mover = later.turn.other
            later = later._replace(turn=mover).after(back)._replace(turn=mover)
            earlier.append(later)
    return State(rules, position, quiet_plies, tuple(limit_plies), tuple(reversed(earlier)))
