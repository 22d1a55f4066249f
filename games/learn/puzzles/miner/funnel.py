"""The funnel: a scout's tiny searches, then the miner's, then the long ones that confirm."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from games.learn.puzzles.collection import Puzzle, id_of
from games.learn.puzzles.miner.lines import Solution, solve
from games.learn.puzzles.miner.rating import rating_of
from games.learn.puzzles.miner.scout import Chance, chances
from games.learn.puzzles.miner.themes import drags, themes_of
from games.learn.puzzles.miner.variety import Variety
from games.rules.rulesets import RuleSet
from games.rules.state import State, replay

MINING_NODES = 6_000
CONFIRMING_NODES = 20 * MINING_NODES
_SLACK = 10


def mine(
    rules: RuleSet, size: int, seed: int, kept: Sequence[Puzzle] = (), shortest: int = 1
) -> Iterator[Puzzle]:
    """The puzzles that bring those `kept` up to `size`, from the games after theirs."""
    variety = Variety(size, shortest)
    for puzzle in kept:
        line = tuple(replay(rules, puzzle.position, puzzle.solution))
        variety.add(Solution(puzzle.goal, line, tuple(map(line[-1].before.find, puzzle.also))))
    games, held = count(max((puzzle.game for puzzle in kept), default=0) + 1), len(kept)
    while held < size:
        game = next(games)
        for chance, solution in _from_game(rules, random.Random(f"{seed} {game}"), variety):
            yield _puzzle(chance, solution, game)
            if (held := held + 1) == size:
                return


def _from_game(
    rules: RuleSet, rng: random.Random, variety: Variety
) -> Iterator[tuple[Chance, Solution]]:
    """Longest first, since a game's puzzles crowd each other out."""
    found = []
    for chance in chances(rules, rng):
        start = State(rules, chance.slip.after.position)
        if not _may_start(start, variety):
            continue
        if seen := solve(start, chance.goal, MINING_NODES, _SLACK):
            found.append((chance, seen))
    variety.start_game()
    for chance, seen in sorted(found, key=lambda each: -len(each[1].line)):
        if not _is_wanted(seen, variety):
            continue
        confirmed = solve(seen.line[0].before, seen.goal, CONFIRMING_NODES)
        if confirmed and _is_wanted(confirmed, variety):
            variety.add(confirmed)
            yield chance, confirmed


def _may_start(state: State, variety: Variety) -> bool:
    # Kings alone have more mirror images than `Variety` knows.
    has_men = state.position.first | state.position.second != state.position.kings
    return has_men and not variety.has(state)


def _is_wanted(solution: Solution, variety: Variety) -> bool:
    first = solution.line[0]
    others = (move for move in first.before.legal if move.effect != first.move.effect)
    # The biggest capture is a beginner's whole puzzle, and a dull start to a longer one.
    takes_most = all(len(move.captured) < len(first.move.captured) for move in others)
    is_dull = (takes_most and len(solution.line) > 1) or drags(solution.line)
    return not is_dull and variety.wants(solution) and bool(themes_of(solution.line))


def _puzzle(chance: Chance, solution: Solution, game: int) -> Puzzle:
    last = chance.slip
    rules, position = last.after.rules, last.after.position
    puzzle_id = id_of(rules, position)
    return Puzzle(
        id=puzzle_id,
        rules=rules,
        before=last.before.position,
        last_move=str(last.move),
        position=position,
        solution=tuple(str(ply.move) for ply in solution.line),
        also=tuple(map(str, solution.also)),
        goal=solution.goal,
        themes=themes_of(solution.line),
        rating=rating_of(solution, random.Random(puzzle_id)),
        game=game,
        history=" ".join(map(str, (*chance.earlier, last.move))),
    )
