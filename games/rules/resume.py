"""Pick a stored game up where it stands, without replaying it from its first move."""

from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.state import State


def resume(
    rules: RuleSet, position: Position, paths: list[str], quiet_plies: int, ending_plies: int
) -> State:
    """The state that `paths` led to, given its position and its two counters.

    Only kings' steps lie between a position and its repetitions, so those are played backward.
    """
    earlier: list[Position] = []
    later = position
    if rules.repetition_draws and quiet_plies:
        for path in reversed(paths[-quiet_plies:]):
            start, end = map(int, path.split("-"))
            if not later.is_king(end):
                break
            mover = later.turn.other
            later = later._replace(turn=mover).after(Move((end, start)))._replace(turn=mover)
            earlier.append(later)
    return State(rules, position, quiet_plies, ending_plies, tuple(reversed(earlier)))
