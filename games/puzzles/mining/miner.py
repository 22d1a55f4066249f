"""The funnel: a scout's tiny searches, then the miner's, then the long ones that confirm."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from games.puzzles.collection import Goal, Puzzle, id_of
from games.puzzles.mining.lines import Solution, solve
from games.puzzles.mining.rating import rating_of
from games.puzzles.mining.scouting import chances
from games.puzzles.mining.themes import themes_of
from games.puzzles.mining.variety import Variety
from games.rules.moves import distinct
from games.rules.rulesets import RuleSet
from games.rules.state import Ply, State, replay

MINING_NODES = 10_000
CONFIRMING_NODES = 25 * MINING_NODES
_SLACK = 10


def mine(rules: RuleSet, size: int, seed: int, kept: Sequence[Puzzle] = ()) -> Iterator[Puzzle]:
    """The puzzles that bring those `kept` up to `size`, from the games after theirs."""
    variety = Variety(size)
    for puzzle in kept:
        variety.add(list(replay(rules, puzzle.position, puzzle.solution)), puzzle.goal)
    games, held = count(max((puzzle.game for puzzle in kept), default=0) + 1), len(kept)
    while held < size:
        game = next(games)
        for puzzle in _from_game(rules, seed, game, variety):
            yield puzzle
            if (held := held + 1) == size:
                return


def _from_game(rules: RuleSet, seed: int, game: int, variety: Variety) -> Iterator[Puzzle]:
    used = set()
    for last, goal in chances(rules, random.Random(f"{seed} {game}")):
        start = State(rules, last.after.position)
        if variety.has(start) or not _has_men(start):
            continue
        found = solve(start, goal, MINING_NODES, slack=_SLACK)
        # A shot that stays on the board for several moves makes one puzzle.
        if not found or found.line[0].move in used or not _is_wanted(last, found, goal, variety):
            continue
        confirmed = solve(start, goal, CONFIRMING_NODES)
        if not confirmed or not _is_wanted(last, confirmed, goal, variety):
            continue
        used.add(confirmed.line[0].move)
        variety.add(confirmed.line, goal)
        puzzle_id = id_of(rules, start.position)
        yield Puzzle(
            id=puzzle_id,
            rules=rules,
            before=last.before.position,
            last_move=str(last.move),
            position=start.position,
            solution=tuple(str(ply.move) for ply in confirmed.line),
            also=tuple(map(str, confirmed.also)),
            goal=goal,
            themes=themes_of(confirmed.line),
            rating=rating_of(confirmed, random.Random(puzzle_id)),
            game=game,
        )


def _has_men(state: State) -> bool:
    """Kings alone have more mirror images than `Variety` knows."""
    return state.position.first | state.position.second != state.position.kings


def _is_wanted(last: Ply, solution: Solution, goal: Goal, variety: Variety) -> bool:
    line = solution.line
    return variety.wants(line, goal) and is_a_real_choice(last, line) and bool(themes_of(line))


def is_a_real_choice(last: Ply, line: Sequence[Ply]) -> bool:
    """Not a recapture, nor simply the capture that takes the most."""
    first = line[0]
    others = [move for move in distinct(first.before.legal) if move.effect != first.move.effect]
    if not first.move.captured:
        return len(others) >= 2 or (bool(others) and len(line) == 1)
    as_big = any(len(move.captured) >= len(first.move.captured) for move in others)
    return as_big and not last.move.captured
