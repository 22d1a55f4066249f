"""The lane's way to the engine, and to its stand-in while the engine is not there to ask.

numba is imported inside these functions, so that no other lane and no web process loads it.
"""

import logging
import random
import time
from collections.abc import Callable
from threading import Event, Lock, Thread

from games.bots import stand_in
from games.engine.levels import Level
from games.rules.position import Move
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.state import State

logger = logging.getLogger(__name__)

LOADING_SECONDS = 3.0
"""Enough to load an engine that is already compiled, so that a restart costs no weak move."""

engine_ready = Event()
_loading = Lock()
_tried: set[RuleSet] = set()
"""The rule sets for whose tables the builder has been called."""


def start_warming() -> None:
    """Compiling takes half a minute on a first start, so the lane does not wait for it."""
    mend()
    if not engine_ready.wait(LOADING_SECONDS):
        logger.info("The engine is still compiling. Until it is done, bots play a shallow search.")


def mend() -> None:
    """Without holding the lane up, load an engine that failed to, and build any missing table."""
    Thread(target=_prepare, name="warming", daemon=True).start()


def welcome() -> None:
    """Start on the tables of any rule set that some lane has used for the first time."""
    if engine_ready.is_set():
        from games.engine.tablebase import builder

        if new := set(builder.in_use()) - _tried:
            _tried.update(new)
            mend()


def _prepare() -> None:
    with _loading:
        if not engine_ready.is_set():
            warm()
    if engine_ready.is_set():
        from games.engine.tablebase import builder

        try:
            builder.build_aside()
        except OSError:
            logger.exception("The endgame tables were not built, so bots play without them.")


def warm() -> None:
    try:
        from games.engine import bot, search  # noqa: F401

        search.warm()
    except Exception:
        logger.exception("The engine did not load, so bots play a shallow search.")
    else:
        engine_ready.set()
        logger.info("The engine is ready.")


def choose_move(
    state: State, level: Level, ms: int, on_stand_in: Callable[[], object] = lambda: None
) -> Move:
    """`ms` is the engine's processor time, so a busy machine makes it slower and no weaker."""
    chance = random.Random()
    if engine_ready.is_set():
        from games.engine import bot, search
        from games.engine.tablebase import endgames

        search.searcher().ws["clock"] = time.CLOCK_THREAD_CPUTIME_ID
        try:
            # Whatever the level, the game's hints and its review will read them.
            endgames.want(state.rules)
            return bot.choose_move(state, level, ms=ms, rng=chance)
        except Exception:
            logger.exception("The engine found no move in %s.", state)
    on_stand_in()
    return stand_in.choose_move(state, level, ms=ms, rng=chance)


def accepts_draw(state: State, side: Side, level: Level, plies_played: int) -> bool:
    if engine_ready.is_set():
        from games.engine import bot

        try:
            return bot.accepts_draw(state, side, level, plies_played=plies_played)
        except Exception:
            logger.exception("The engine could not judge a draw in %s.", state)
    return stand_in.accepts_draw(state, side)
