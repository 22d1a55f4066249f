"""py-draughts' engine as a program of its own: a game in, and its move out, as lines of JSON."""

import json
import sys
import time
from types import SimpleNamespace

import draughts

# Its limit is by the wall. By the processor, a busy machine does not weaken it.
draughts.engines.simple.time = SimpleNamespace(time=time.process_time)


def effect(move):
    squares = move.square_list[0], move.square_list[-1], *sorted(move.captured_list)
    return [int(square) + 1 for square in squares]


print("ready", flush=True)
engine = None
for line in sys.stdin:
    game = json.loads(line)
    if game["new"]:
        engine = draughts.SimpleEngine(depth_limit=60, time_limit=game["ms"] / 1000)
    kind = getattr(draughts, f"{game['variant'].title()}Board")
    board = kind.from_fen(game["start"])
    for played in game["moves"]:
        board.push(next(move for move in board.legal_moves if effect(move) == played))
    if board.is_draw:
        # Its count toward a draw can differ from the referee's, who decides.
        board = kind.from_fen(game["now"])
    print(json.dumps(effect(engine.get_best_move(board))), flush=True)
