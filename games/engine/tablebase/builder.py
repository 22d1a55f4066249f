"""Building the endgame tables that are missing or damaged, here or in a process of its own."""

import fcntl
import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import numpy as np
from numpy.typing import NDArray

from games.engine.searcher import Searcher
from games.engine.tablebase import endgames
from games.engine.tablebase.retrograde import solve
from games.rules.position import starting_position
from games.rules.rulesets import RULE_SETS, RuleSet, rule_set
from games.rules.state import State

logger = logging.getLogger(__name__)

EVERY_RULE_SET = [rule_set(key, free) for free in (False, True) for key in RULE_SETS]


def in_use() -> list[RuleSet]:
    return [rules for rules in EVERY_RULE_SET if endgames.is_wanted(rules)]


def build(rule_sets: Sequence[RuleSet], on_each: Callable[[], object] = lambda: None) -> None:
    """Smaller tables come first. A process that finds another one building a table waits for it."""
    wanted = [(n, rules) for rules in rule_sets for n in range(1, endgames.most_pieces(rules) + 1)]
    for pieces, rules in sorted(wanted, key=lambda each: each[0]):
        with _alone(endgames.path_of(rules, pieces)):
            if len(endgames.look_for(rules)) < pieces:
                endgames.write(rules, pieces, _solved(rules, pieces))
                endgames.look_for(rules)
                on_each()


def build_aside() -> None:
    """Wait while a process of low priority builds, so that no search loses its time or memory."""
    with _alone(endgames.folder() / "builder"):
        if _are_complete(rule_sets := in_use()):
            return
        logger.info("Building the endgame tables in %s. Play goes on.", endgames.folder())
        with subprocess.Popen(
            [sys.executable, "-m", __spec__.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[3],
            env={**os.environ, "NUMBA_CACHE_DIR": str(endgames.folder().parent)},
            process_group=0,
        ) as builder:
            for _ in builder.stdout or ():
                _are_complete(rule_sets)
        if _are_complete(rule_sets):
            logger.info("The endgame tables are ready.")
        else:
            logger.error("The endgame tables were not all built. The next try is in an hour.")


def _are_complete(rule_sets: Sequence[RuleSet]) -> bool:
    """It also takes up each table that is new."""
    found = {rules: len(endgames.look_for(rules)) for rules in rule_sets}
    return all(pieces == endgames.most_pieces(rules) for rules, pieces in found.items())


def _solved(rules: RuleSet, pieces: int) -> NDArray[np.uint8]:
    if len(endgames.tables(rules)) != pieces - 1:
        raise FileNotFoundError(0, "A smaller table went missing", str(endgames.folder()))
    engine = Searcher()
    engine.load(State(rules, starting_position(rules)))
    return solve(engine.ws, pieces, drawn=pieces == 2 and endgames.one_each_draws(rules))


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    os.nice(19)
    Thread(target=_end_with_parent, daemon=True).start()
    build(in_use(), on_each=lambda: print(flush=True))
