"""Uses a release's own site as its visitors would, and saves its backup and what it showed.

python -m tests.upgrade.making COMMIT    # writes tests/data/releases/COMMIT.*

It uses all that the latest release offers. An older backup holds what its release had.
"""

import gzip
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from tests.harness.environment import SECRET_KEY, set_up_django

set_up_django()

from config.datadir import PUSH_KEY_FILE, SECRET_KEY_FILE  # noqa: E402
from config.server.launcher.site import CROWNHEAD  # noqa: E402
from tests.cast import eventually  # noqa: E402
from tests.harness.push import PUSH_KEY, Device  # noqa: E402
from tests.upgrade.club import PASSWORD, RELEASES, Club  # noqa: E402
from tests.upgrade.releases import SiteOf, released_code  # noqa: E402

SANCTIONS = """
from django.contrib.auth.models import Group
from games.players.models import Player, User
from rooms.moderation import sanctions
from rooms.moderation.rulings import Ruling

moderator = User.objects.get(username="mo")
moderator.is_staff = True
moderator.save()
moderator.groups.add(Group.objects.get(name="Moderators"))
sanctions.ban_player(Player.objects.get(name="Eve"), Ruling(moderator, "Spam"))
sanctions.mute_player(Player.objects.get(name="Fay"), Ruling(moderator, "Shouting"))
"""
PUZZLES = """
import json
from games.learn.puzzles import daily

days = [daily.today(), daily.today().replace(year=2030, day=1)]
print(json.dumps([(each.id, each.solution[::2]) for each in map(daily.puzzle_of, days)]))
"""
STUDY = {
    "start": "B:W21-32:B1-12",
    "comment": "Ça commence",
    "nodes": [
        {"parent": -1, "move": "11-15", "comment": "Old Faithful", "marks": ["!"]},
        {"parent": 0, "move": "23-19"},
        {"parent": 0, "move": "22-18", "before": "Or the Single Corner", "marks": ["!?", "$14"]},
    ],
}
ENV = {
    "CROWNHEAD_QUICK_MATCH_WAIT": "60",
    "CROWNHEAD_PUSH_KEY": PUSH_KEY,
    "CROWNHEAD_PUSH_SERVICES": "push.invalid",
}
WORK_LEFT = """
    SELECT 1 FROM games_game WHERE settle_due_at IS NOT NULL OR bot_due_at IS NOT NULL
    UNION SELECT 1 FROM reviews_review WHERE due_at IS NOT NULL
    UNION SELECT 1 FROM events_entrant WHERE honours_due_at IS NOT NULL
"""


class Founders(Club):
    def __init__(self, site):
        super().__init__(site.url, cookies={}, rooms={})
        self.site = site
        self.chance = random.Random(1)
        self.events = {}
        self.pages = {}

    def open(self, title, first, second=None, plies=0, **terms):
        response = self.post(first, "/rooms/", name=first, side="first", **terms)
        self.enter(title, response, first, second)
        if second:
            self.post(second, "/join/", code=self.rooms[title]["code"], name=second)
        self.play_at_random(title, plies)

    def enter(self, title, response, first, second):
        self.rooms[title] = {"code": response.url.split("/")[-2], "players": [first, second]}

    def play_at_random(self, title, plies):
        for _ in range(plies):
            self.move(title, self.chance.choice)

    def command(self, *arguments, **env):
        command = [*CROWNHEAD, *map(str, arguments)]
        return subprocess.check_output(command, env={**self.site.env, **env})

    def finish_games(self):
        self.open("won", "Ann", "Bob", 14, rated="on", clock="10+0")
        self.act("Bob", "won", "resign")
        self.open("drawn", "Cat", "Ann", 12, rated="on", variant="international")
        for name in ("Cat", "Ann"):
            self.act(name, "drawn", "draw")
        for name in ("Ann", "Mo"):
            self.post(name, "/account/claim/", username=name.lower(), password=PASSWORD)
        self.post("Ann", f"/g/{self.board('Ann', 'won')['game']}/review/")
        for name in ("Ann", "Nameless"):
            self.post(name, "/import/", text=(RELEASES.parent / "club.pdn").read_text())
        self.open("rematch offered", "Cat", "Dan", 10, variant="nigerian")
        self.act("Dan", "rematch offered", "resign")
        self.act("Dan", "rematch offered", "rematch")

    def quarrel(self):
        self.open("quarrel", "Cat", "Eve", 2)
        self.act("Eve", "quarrel", "chat", text="Buy my hats")
        [(eve,)] = self.site.sql("SELECT public_id FROM players_player WHERE name = 'Eve'")
        self.act("Cat", "quarrel", "report", player=eve, reason="spam", details="Hats again")
        self.act("Cat", "quarrel", "block", player=eve, reason="spam")
        self.open("muted", "Fay", "Dan", 2)
        self.command("shell", "--verbosity=0", "--command", SANCTIONS)

    def hold_event(self, title, entrants, rounds_played, **terms):
        made = self.post("Org", "/events/", name="Org", title=title, clock="15+10", **terms)
        code = self.events[title] = made.url.split("/")[-2]
        for name in entrants.split():
            self.post(name, f"/e/{code}/join/", name=name)
        for _ in range(rounds_played):
            self.post("Org", f"/e/{code}/start/")
            self.win_round(code)
        return code

    def hold_events(self):
        self.hold_event("Finished Swiss", "Pam Quin Ray Sam Tia", 3, rounds=3)
        self.hold_event("Finished knockout", "Pam Quin Ray Sam", 2, format="knockout")
        code = self.hold_event("Running Swiss", "Pam Quin Ray Sam Tia", 1, rounds=2)
        self.post("Org", f"/e/{code}/start/")

    def learn(self):
        saved = self.post("Pam", "/studies/", tree=json.dumps(STUDY), title="Openings")
        self.pages["study"] = saved.json()["url"]
        puzzles = self.command("shell", "--verbosity=0", "--command", PUZZLES)
        (daily, moves), (other, _) = json.loads(puzzles)
        self.post("Pam", f"/puzzles/{daily}/", moves=" ".join(moves))
        self.post("Pam", f"/puzzles/{other}/", action="solution")
        self.post("Pam", "/learn/american/moving/progress/", step=2)
        self.post("Pam", "/account/theme/", theme="walnut")
        self.get("Bob", "/puzzles/mistakes/")

    def use_second_devices(self):
        self.post("Ann's phone", "/account/login/", username="ann", password=PASSWORD)
        link = re.search('data-link="([^"]+)"', self.post("Pam", "/account/device/").text)[1]
        self.post("Pam's phone", link)

    def challenge(self):
        self.open("over days", "Uma", "Vic", 3, clock="3d/move")
        [(vic,)] = self.site.sql("SELECT public_id FROM players_player WHERE name = 'Vic'")
        sent = self.post("Uma", f"/p/{vic}/challenge/", name="Uma", side="first", clock="1d/move")
        self.enter("challenge", sent, "Uma", "Vic")

    def start_games(self):
        self.open("waiting", "Bob", variant="nigerian", public="on")
        self.open("timed", "Ann", "Bob", 7, rated="on", clock="10+5")
        self.act("Bob", "timed", "chat", text="Ça va? <b>👍</b>")
        self.open("draw offered", "Bob", "Cat", 6, variant="international", clock="600/move")
        self.act("Bob", "draw offered", "draw")
        self.open("takeback offered", "Cat", "Dan", 5, variant="nigerian")
        self.act("Cat", "takeback offered", "takeback")
        self.open("free capture", "Dan", "Ann", 4, free_capture="on")
        self.open("small", "Dan", "Bob", 3, variant="american-quick")
        self.open("from a position", "Dan", "Cat", 2, fen="B:WK18,32:B1,K3")
        self.open("one device", "Bob", plies=3, opponent="local")
        self.open("bot", "Cat", plies=1, opponent="bot-1")
        self.post("Gus", "/quick/", name="Gus", clock="5+0")
        self.enter("quick", self.post("Hal", "/quick/", name="Hal", clock="5+0"), "Gus", "Hal")
        self.play_at_random("quick", 3)
        self.act("Gus", "quick", "chat", text="Good luck!")

    def leave_work(self):
        """With the workers gone, a bot stays due to move and a game stays unsettled."""
        eventually(lambda: not self.site.sql(WORK_LEFT), 300)
        for worker in self.site.workers:
            worker.stop()
        self.play_at_random("bot", 1)
        self.open("unsettled", "Ida", "Jon", 12, rated="on")
        self.act("Jon", "unsettled", "resign")
        self.post("Uma", "/alerts/on/", **Device("https://push.invalid/uma").fields)
        self.play_at_random("over days", 1)

    def account(self):
        cookies = {name: each.session.cookies.get_dict() for name, each in self.people.items()}
        for title, room in self.rooms.items():
            room["board"] = self.board(room["players"][0], title)
        [(now,)] = self.site.sql("SELECT now()::text")
        events = {title: {"code": code, **self.event(code)} for title, code in self.events.items()}
        shown = {"rooms": self.rooms, "events": events, "pages": self.pages}
        return {"made_at": now, "cookies": cookies, **shown}


def main(commit):
    RELEASES.mkdir(exist_ok=True)
    with released_code(commit) as code:
        with SiteOf(code, env=ENV) as site:
            club = Founders(site)
            club.finish_games()
            club.quarrel()
            eventually(lambda: not site.sql(WORK_LEFT), 600)
            club.hold_events()
            club.learn()
            club.use_second_devices()
            club.challenge()
            club.start_games()
            club.leave_work()
            account = club.account()
            site.data.write_key(SECRET_KEY_FILE, SECRET_KEY)
            site.data.write_key(PUSH_KEY_FILE, PUSH_KEY)
            backup = Path(code, "backup.tar")
            club.command("backup", backup, "--data-dir", site.data.path, DATABASE_URL="")
        (RELEASES / f"{commit}.tar.gz").write_bytes(gzip.compress(backup.read_bytes()))
    (RELEASES / f"{commit}.json").write_text(json.dumps(account, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
