"""Players who keep playing through faults, as a browser does: reconnect, and send again."""

import json
import random
import time
from contextlib import suppress
from threading import Event, Thread

import requests
from websockets.exceptions import WebSocketException

from tests.cast import board_in

NETWORK_ERRORS = (OSError, WebSocketException, requests.RequestException)
RESEND_SECONDS = 1.0
THINKING_SECONDS = 0.15


class Persistent(Thread):
    """One seat in one room. When its web process fails it tries the next, as a proxy would."""

    def __init__(self, visitor, code, urls, seed):
        super().__init__(daemon=True)
        self.visitor, self.code, self.urls, self.seed = visitor, code, urls, seed
        self.board = None
        self.acknowledged = set()
        """(game, ply, path) for every move of ours that a later board has confirmed."""
        self.resting, self.finished = Event(), Event()
        self.sent_home = Event()
        """Set to have the player go back to their own web process."""
        self.error = None
        self._sent = None
        self._acted_at = 0.0

    def run(self):
        try:
            while not self.finished.is_set():
                for url in self.urls:
                    self.visitor.url = url
                    with suppress(*NETWORK_ERRORS):
                        self._stay_connected()
                time.sleep(0.3)
        except Exception as error:
            self.error = error

    def _stay_connected(self):
        if self.finished.is_set():
            return
        self.sent_home.clear()
        with self.visitor.socket(f"/ws/r/{self.code}/", open_timeout=3) as socket:
            while not self.finished.is_set():
                if self.sent_home.is_set() and self.visitor.url != self.urls[0]:
                    return
                with suppress(TimeoutError):
                    self._see(board_in(socket.recv(timeout=0.05)))
                if self.board and not self.resting.is_set():
                    self._act(socket)

    def _see(self, board):
        if board is None or (self.board and _order(board) <= _order(self.board)):
            return
        if self._sent and self._sent[0] == board["game"] and self._sent[1] <= int(board["ply"]):
            self.acknowledged.add(self._sent)
        self.board = board
        self._acted_at = time.monotonic() - RESEND_SECONDS + THINKING_SECONDS

    def _act(self, socket):
        board = self.board
        if time.monotonic() - self._acted_at < RESEND_SECONDS:
            return
        self._acted_at = time.monotonic()
        if board["status"] == "over":
            self.visitor.post(f"/r/{self.code}/rematch/", allow_redirects=False)
        elif legal := board.get("legal", "").split():
            # The same turn always gets the same choice, so sending again is a retry.
            path = random.Random(f"{self.seed} {board['fen']} {board['ply']}").choice(legal)
            self._sent = (board["game"], int(board["ply"]) + 1, path)
            socket.send(json.dumps({"turn": board["turn"], "move": path}))


def _order(board):
    return [int(part) for part in board["version"].split(".")]
