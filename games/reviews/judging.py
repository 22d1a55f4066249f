"""The engine's opinion of a game's moves. It loads numba, so only the reviews lane imports it.

A move's worth is that of the position it leads to, searched to a fixed number of nodes. So a
review comes out the same on any machine, and wherever it was interrupted.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from games.engine.search import MATE, analyse
from games.engine.verdicts import AS_GOOD, Judgement, chance
from games.reviews.finding import Finding
from games.rules.moves import distinct
from games.rules.notation import obligation
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.state import Ply, State

NODES = 250_000
NODES_FOR_ALTERNATIVES = 2 * NODES
"""Shared among the other moves that a player could have made in place of an error."""
FEWEST_NODES = 2_000
LINE_PLIES = 10


class Worth(NamedTuple):
    score: int
    """For the side to move."""
    line: tuple[Move, ...]


def findings(
    rules: RuleSet, start: Position, paths: Sequence[str], skip: int = 0
) -> Iterator[Finding]:
    """One for each ply after the first `skip`, searched only when it is asked for."""
    return map(_judge, islice(_plies(rules, start, paths), skip, None))


def _plies(rules: RuleSet, start: Position, paths: Sequence[str]) -> Iterator[Ply]:
    state = State(rules, start)
    for number, path in enumerate(paths, 1):
        move = state.find(path)
        after = state.after(move)
        if number < len(paths) and after.outcome:
            # An imported game may play on past a draw that nobody claimed.
            after = State(rules, after.position)
        yield Ply(state, move, after)
        state = after


def _judge(ply: Ply) -> Finding:
    before, move, after = ply
    answer = _worth(after, NODES)
    played = -answer.score
    choices = distinct(before.legal)
    if len(choices) == 1:
        return {"best": played, "played": played, "forced": True}
    hoped = _worth(before, NODES)
    if not hoped.line or hoped.line[0].effect == move.effect:
        return {"best": played, "played": played}
    if not _is_error(before, hoped.score, played):
        return {"best": max(hoped.score, played), "played": played}

    # The move played was searched a ply deeper than its rival. Before blaming it, even that out.
    better = hoped.line[0]
    sequel = _worth(before.after(better), NODES)
    best = max(-sequel.score, played)
    if not _is_error(before, best, played):
        return {"best": best, "played": played}
    others = [each for each in choices if each.effect not in (move.effect, better.effect)]
    good = {better.effect, *(each.effect for each in _as_good(before, others, best))}
    return {
        "best": best,
        "played": played,
        "line": _shown((better, *sequel.line)),
        "reply": _shown(answer.line),
        "legal": [str(each) for each in before.legal],
        "good": [str(each) for each in before.legal if each.effect in good],
        "duty": obligation(before.rules, before.position, before.legal),
    }


def _shown(line: Sequence[Move]) -> list[str]:
    """The start of a line, and the rest of any exchange that is under way there."""
    end = LINE_PLIES
    while any(move.captured for move in line[end : end + 2]):
        end += 1
    return [str(move) for move in line[:end]]


def _is_error(state: State, best: int, played: int) -> bool:
    return Judgement(0, state.position.turn, best, played).is_error


def _as_good(state: State, moves: Sequence[Move], best: int) -> Iterator[Move]:
    for move in moves:
        nodes = max(FEWEST_NODES, min(NODES, NODES_FOR_ALTERNATIVES // len(moves)))
        if chance(best) - chance(-_worth(state.after(move), nodes).score) < AS_GOOD:
            yield move


# The position after one ply is the position before the next.
@lru_cache(maxsize=64)
def _worth(state: State, nodes: int) -> Worth:
    if outcome := state.outcome:
        won = outcome.winner is state.position.turn
        return Worth(0 if outcome.winner is None else MATE if won else -MATE, ())
    analysis = analyse(state, nodes=nodes)
    return Worth(analysis.score, analysis.line)
