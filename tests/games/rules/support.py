"""Short ways to say things in the rules' tests."""

import json
from pathlib import Path

from games.rules.fen import parse_fen
from games.rules.moves import legal_moves
from games.rules.position import Position, starting_position
from games.rules.rulesets import RULE_SETS, rule_set
from games.rules.sides import FIRST, SECOND
from games.rules.state import State, state_after

DATA = Path(__file__).parents[2] / "data"
FREE_CAPTURE = rule_set("nigerian", free_capture=True)
HUFFING = rule_set("nigerian", jumps="huff")
OPTIONAL_JUMPS = rule_set("american", jumps="optional")
EVERY_RULE_SET = {
    **RULE_SETS,
    "free-capture": FREE_CAPTURE,
    "huffing": HUFFING,
    "optional-jumps": OPTIONAL_JUMPS,
}

# The most routes that a hill-climbing search found: nine flying kings among sixteen men.
# Of its 9,171 chains of jumps, 1,384 take the most pieces, and they leave 66 different positions.
THICKET = "W:WK1,K4,K5,K6,K25,K36,K39,K45,K46:B9,10,11,13,17,18,20,27,28,30,31,33,34,41,43,44"


def cases(name):
    return json.loads((DATA / name).read_text())


def legal_paths(rules, fen):
    return sorted(map(str, legal_moves(rules, parse_fen(rules, fen))))


def played(rules, fen, moves=""):
    return state_after(rules, parse_fen(rules, fen), moves.split())


def random_game(rules, rng, start=None, plies=300):
    """Each state and the move chosen in it, until the game ends."""
    state = State(rules, start or starting_position(rules))
    for _ in range(plies):
        if state.outcome:
            return
        move = rng.choice(state.legal)
        yield state, move
        state = state.after(move)


def scattered(rules, rng):
    """A position with many kings and long captures, which games from the start seldom reach."""
    squares = rng.sample(rules.geometry.squares, rng.randint(6, rules.pieces_each))
    cut = rng.randint(2, len(squares) - 2)
    first, second = (sum(1 << n for n in part) for part in (squares[:cut], squares[cut:]))
    kings = sum(1 << n for n in squares if rng.random() < 0.4)
    kings |= first & rules.crowning_row(FIRST) | second & rules.crowning_row(SECOND)
    return Position(first, second, kings, rng.choice([FIRST, SECOND]))
