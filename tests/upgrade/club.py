"""People by name and rooms by title, on a site that is used through its routes alone."""

from collections import defaultdict
from pathlib import Path

from tests.cast import board_in, eventually
from tests.harness.visitor import Visitor

RELEASES = Path(__file__).parents[1] / "data" / "releases"
LATEST = "c9be48c"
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

    def event(self, code):
        stranger = self.people["A stranger"]
        return _accepted(stranger.get(f"/e/{code}/", headers={"Accept": "application/json"})).json()

    def win_round(self, code):
        """In each game of an event's round, the second side resigns after a few moves."""
        event = self.event(code)
        names = {line["player"]: line["name"] for line in event["standings"]}
        for game in event["rounds"][-1]:
            if game["result"] is None:
                title, players = game["room"], [names[game["first"]], names[game["second"]]]
                self.rooms[title] = {"code": game["room"], "players": players}
                for _ in range(4):
                    self.move(title)
                self.act(players[1], title, "resign")
                del self.rooms[title]
        eventually(lambda: all(game["result"] for game in self.event(code)["rounds"][-1]))

    def move(self, title, choose=min):
        """Make a move for whoever has one, and give the board that answers it."""
        for name in filter(None, self.rooms[title]["players"]):
            board = self.board(name, title)
            if legal := board["legal"].split():
                answer = self.act(name, title, "move", turn=board["turn"], move=choose(legal))
                return board_in(answer.text)
        raise AssertionError(f"Nobody can move in {title!r}.")


def _accepted(response):
    assert response.status_code in (200, 204), f"{response} {response.url}\n{response.text}"
    return response
