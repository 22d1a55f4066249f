"""Other people's engines, as opponents. The product depends on neither."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from games.rules.fen import format_fen
from games.rules.geometry import mask_of, squares_of

RAPID_DRAUGHTS = "rapid-draughts@1.0.6"


class Dame:
    """dame-rs, with its default table, the game's history, and a cleared table for each game."""

    def __init__(self, ms):
        import dame

        self.module, self.engine, self.seconds = dame, dame.Engine(), ms / 1000
        self.game = None

    def __call__(self, state, start, moves):
        if moves is not self.game:
            self.game = moves
            self.engine.clear()
        board = self.board(start)
        for move in moves:
            board.push(next(m for m in board.legal_moves if _effect(m) == move.effect))
        if board.is_game_over():
            # Its count toward a draw can differ from the referee's, who decides.
            board = self.board(state)
        chosen = _effect(self.engine.search(board, time=self.seconds).best_move)
        return next(move for move in state.legal if move.effect == chosen)

    def board(self, state):
        return self.module.Board(format_fen(state.rules, state.position))


def _effect(move):
    return move.from_square, move.to_square, mask_of(move.captured)


@contextmanager
def rapid_draughts(depth):
    script = Path(__file__).with_name("rapid_draughts.cjs")
    environment = {**os.environ, "NODE_PATH": str(_installed() / "node_modules")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", script, str(depth)], env=environment, **pipes) as node:

        def player(state, _start, _moves):
            first, second, kings, turn = state.position
            lists = {"dark": first, "light": second, "king": kings}
            question = {name: squares_of(squares) for name, squares in lists.items()}
            question["player"] = "dark" if turn is state.rules.top_side else "light"
            print(json.dumps(question), file=node.stdin, flush=True)
            start, end, *captured = json.loads(node.stdout.readline())
            return _closest(state, (start, end, mask_of(captured)))

        yield player


def _closest(state, effect):
    for move in state.legal:
        if move.effect == effect:
            return move
    raise AssertionError(f"{effect} is illegal in {format_fen(state.rules, state.position)}")


def _installed():
    if not (shutil.which("node") and shutil.which("npm")):
        raise RuntimeError("This benchmark needs node and npm, to run rapid-draughts.")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "crownhead" / RAPID_DRAUGHTS
    if not (folder / "node_modules" / "rapid-draughts").is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder]
        subprocess.run([*install, RAPID_DRAUGHTS], check=True)
    return folder
