import random
import time

from games.engine.levels import LEVELS
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.state import State

PLIES = 60
TARGET_SECONDS = 10
GAMES = 2
# Every error costs extra searches, so the weakest players make the dearest reviews.
PLAYERS = (1, 4)


def bot_game(rules, level, rng):
    """The first 60 plies of a game between two bots that lasts so long."""
    from games.engine.bot import choose_move

    while True:
        state, paths = State(rules, starting_position(rules)), []
        while len(paths) < PLIES and not state.outcome:
            move = choose_move(state, LEVELS[level], ms=1000, rng=rng)
            paths.append(str(move))
            state = state.after(move)
        if len(paths) == PLIES:
            return paths


def sixty_plies():
    """CPU seconds to review 60 plies, on both boards."""
    from games.records.reviews.judge import findings
    from tests.benchmarks.engine.targets import get_ready

    get_ready()
    rng = random.Random(0)
    for rules in (AMERICAN, INTERNATIONAL):
        costs = []
        for level in PLAYERS * GAMES:
            paths = bot_game(rules, level, rng)
            began = time.process_time()
            found = list(findings(rules, starting_position(rules), paths))
            costs.append((time.process_time() - began, sum("line" in each for each in found)))
        worst, errors = max(costs)
        print(
            f"{rules.name}: {min(costs)[0]:.1f} to {worst:.1f} CPU s over {len(costs)} games; "
            f"the dearest had {errors} errors and took {worst / TARGET_SECONDS:.2f} of the "
            f"{TARGET_SECONDS} s target: {'met' if worst < TARGET_SECONDS else 'MISSED'}."
        )
