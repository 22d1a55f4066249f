"""An event, run through its routes as its people would run it."""

from django.db.models.functions import Now

from games.play.settlement import settle_next_game
from rooms.events.models import Event, Reminder
from rooms.events.work import advance_next_event, honour_next_entrant
from rooms.models import Room
from tests.cast import client_of, guest, play_at_random

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def let_the_worker_catch_up():
    while settle_next_game():
        pass
    Reminder.objects.update(due_at=Now())
    advance_next_event()
    while honour_next_entrant():
        pass


class Night:
    def __init__(self, players=4, **fields):
        self.organiser = guest("Teacher")
        self.desk = client_of(self.organiser)
        self.url = self.desk.post("/events/", {"title": "Class 4", **fields}).url
        self.players, self.clients = {}, {}
        for number in range(players):
            self.join(NAMES[number] if number < len(NAMES) else f"Kid {number}")

    @property
    def event(self):
        return Event.objects.get(code=self.url[3:-1])

    def join(self, name):
        player = self.players[name] = guest(name)
        self.clients[name] = client_of(player)
        return self.post(name, "join")

    def post(self, name, action, /, **fields):
        return self.clients[name].post(f"{self.url}{action}/", fields)

    def organise(self, action, **fields):
        return self.desk.post(f"{self.url}{action}/", fields)

    def start(self):
        assert self.organise("start").status_code == 302

    def page(self, name=None, path=""):
        answer = (self.clients[name] if name else self.desk).get(self.url + path)
        assert answer.status_code == 200
        return answer.text

    def json(self):
        return self.desk.get(self.url, headers={"Accept": "application/json"}).json()

    def points(self):
        return {line["name"]: line["points"] for line in self.json()["standings"]}

    def key_of(self, name):
        return self.event.entrants.get(player=self.players[name]).pk

    def games(self, number=0):
        """A round's, the latest unless it is given, with names in place of IDs."""
        state = self.json()
        names = {line["player"]: line["name"] for line in state["standings"]}
        return [
            game | {side: names.get(game[side]) for side in ("first", "second")}
            for game in state["rounds"][number - 1]
        ]

    def room_of(self, name):
        url = self.clients[name].get(f"{self.url}play/").url
        return Room.objects.filter(code=url[3:-1]).first()

    def act(self, name, action, **fields):
        """In their room."""
        return self.clients[name].post(f"/r/{self.room_of(name).code}/{action}/", fields)

    def draw(self, game):
        self.act(game["first"], "draw")
        self.act(game["second"], "draw")
        let_the_worker_catch_up()

    def finish_round(self, plies=0):
        """Whoever comes first in the alphabet wins."""
        while going := [game for game in self.games() if game["result"] is None]:
            for game in going:
                loser = max(game["first"], game["second"])
                play_at_random(self.room_of(loser).game, plies)
                assert self.act(loser, "resign").status_code == 302
            let_the_worker_catch_up()

    def play_through(self, plies=0):
        while self.json()["status"] != "over":
            self.start()
            self.finish_round(plies)
        let_the_worker_catch_up()
        return self
