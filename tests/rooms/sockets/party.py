"""Two people in a fresh room of a running site."""

import json
from dataclasses import dataclass

from tests.cast import board_in
from tests.harness.visitor import Visitor


@dataclass
class Party:
    ann: Visitor
    """Moves first."""
    bob: Visitor
    code: str

    @classmethod
    def on(cls, site, webs=(0, 0), **options):
        ann, bob = (site.visitor(web) for web in webs)
        code = ann.post("/rooms/", name="Ann", side="first", **options).url.split("/")[-2]
        bob.post("/join/", code=code, name="Bob").raise_for_status()
        return cls(ann, bob, code)

    def socket(self, visitor, **options):
        return visitor.socket(f"/ws/r/{self.code}/", **options)

    def board(self, visitor=None):
        page = (visitor or self.ann).get(f"/r/{self.code}/", headers={"HX-Request": "true"})
        return board_in(page.text)

    def post(self, visitor, action, **fields):
        return visitor.post(f"/r/{self.code}/{action}/", allow_redirects=False, **fields)

    def play(self, paths):
        """Play by POST from a position with the first side to move; gives the last board."""
        board = self.board()
        for index, path in enumerate(paths.split()):
            answer = self.post(
                (self.ann, self.bob)[index % 2], "move", turn=board["turn"], move=path
            )
            answer.raise_for_status()
            board = board_in(answer.text)
        return board


def send_move(socket, board, path):
    socket.send(json.dumps({"turn": board["turn"], "move": path}))
