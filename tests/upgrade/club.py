"""People by name and rooms by title, on a site that is used through its routes alone."""

from collections import defaultdict
from pathlib import Path

from tests.cast import board_in
from tests.harness.visitor import Visitor

RELEASES = Path(__file__).parents[1] / "data" / "releases"
PASSWORD = "purple king hops"


class Club:
    def __init__(self, url, cookies, rooms):
        self.rooms = rooms
        self.people = defaultdict(lambda: Visitor(url))
        for name, jar in cookies.items():
            for cookie, value in jar.items():
                self.people[name].session.cookies.set(cookie, value, domain="127.0.0.1")

    def get(self, name, path):
        return _accepted(self.people[name].get(path))

    def post(self, person, path, /, **fields):
        return _accepted(self.people[person].post(path, fields))

    def path(self, title):
        return f"/r/{self.rooms[title]['code']}/"

    def act(self, name, title, action, **fields):
        return self.post(name, f"{self.path(title)}{action}/", **fields)

    def board(self, name, title):
        return board_in(self.get(name, self.path(title)).text)

    def move(self, title, choose=min):
        """Make a move for whoever has one, and give the board that answers it."""
        for name in filter(None, self.rooms[title]["players"]):
            board = self.board(name, title)
            if legal := board["legal"].split():
                answer = self.act(name, title, "move", turn=board["turn"], move=choose(legal))
                return board_in(answer.text)
        raise AssertionError(f"Nobody can move in {title!r}.")


def _accepted(response):
    assert response.status_code == 200, f"{response.status_code} {response.url}\n{response.text}"
    return response
