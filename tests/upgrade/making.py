"""Uses a release's own site as its visitors would, and saves its backup and what it showed.

python -m tests.upgrade.making COMMIT    # writes tests/data/releases/COMMIT.*
"""

import gzip
import json
import random
import subprocess
import sys
from pathlib import Path

from tests.harness.environment import SECRET_KEY, set_up_django

set_up_django()

from config.launcher.site import CROWNHEAD  # noqa: E402
from tests.benchmarks.release import SiteOf, released_code  # noqa: E402
from tests.cast import eventually  # noqa: E402
from tests.upgrade.club import PASSWORD, RELEASES, Club  # noqa: E402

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
WORK_LEFT = """
    SELECT 1 FROM games_game WHERE settle_due_at IS NOT NULL OR bot_due_at IS NOT NULL
    UNION SELECT 1 FROM reviews_review WHERE due_at IS NOT NULL
"""


class Founders(Club):
    def __init__(self, site):
        super().__init__(site.url, cookies={}, rooms={})
        self.site = site
        self.chance = random.Random(1)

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
        subprocess.run(command, env={**self.site.env, **env}, check=True)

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

    def leave_work(self):
        """With the workers gone, a bot stays due to move and a game stays unsettled."""
        eventually(lambda: not self.site.sql(WORK_LEFT), 300)
        for worker in self.site.workers:
            worker.stop()
        self.play_at_random("bot", 1)
        self.open("unsettled", "Ida", "Jon", 12, rated="on")
        self.act("Jon", "unsettled", "resign")

    def account(self):
        cookies = {name: each.session.cookies.get_dict() for name, each in self.people.items()}
        for title, room in self.rooms.items():
            room["board"] = self.board(room["players"][0], title)
        [(now,)] = self.site.sql("SELECT now()::text")
        return {"made_at": now, "cookies": cookies, "rooms": self.rooms}


def main(commit):
    RELEASES.mkdir(exist_ok=True)
    with released_code(commit) as code:
        with SiteOf(code, env={"CROWNHEAD_QUICK_MATCH_WAIT": "60"}) as site:
            club = Founders(site)
            for step in (club.finish_games, club.quarrel, club.start_games, club.leave_work):
                step()
            account = club.account()
            site.data.write_secret_key(SECRET_KEY)
            backup = Path(code, "backup.tar")
            club.command("backup", backup, "--data-dir", site.data.path, DATABASE_URL="")
        (RELEASES / f"{commit}.tar.gz").write_bytes(gzip.compress(backup.read_bytes()))
    (RELEASES / f"{commit}.json").write_text(json.dumps(account, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
