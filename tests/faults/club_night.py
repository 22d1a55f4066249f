"""A Swiss played by scripts from one address, while its processes are killed."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.cast import eventually
from tests.harness.site import Site

PATIENCE = 120
JSON = {"Accept": "application/json"}
ENV = {"CROWNHEAD_RATE_LIMITS": "on", "CROWNHEAD_CLAIM_WAIT_EVENT": "600"}
STUCK = "SELECT pid FROM pg_locks WHERE relation = 'events_pairing'::regclass AND NOT granted"


def answered(visitor, path, **fields):
    """A POST, sent again for as long as the site is down or busy."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            answer = visitor.post(path, fields, allow_redirects=False)
            if answer.status_code != 503:
                assert answer.status_code in (302, 409), answer.text
                return answer
        except requests.ConnectionError:
            pass
        time.sleep(0.3)
    raise AssertionError(f"No answer to {path}.")


def kill_as_it_writes(site, process, cause):
    """A kill at a random moment would miss, so the process is first held up at the pairings."""
    with site.postgres.connect("crownhead") as holder, holder.transaction():
        holder.execute("LOCK TABLE events_pairing IN SHARE MODE")
        cause()
        eventually(lambda: site.sql(STUCK), PATIENCE)
        process.kill()
    process.start()


class ClubNight:
    def __init__(self, site, size, threads):
        self.site, self.threads, self.chance = site, threads, random.Random(size)
        self.desk = site.visitor()
        self.url = answered(self.desk, "/events/", name="Organiser").headers["Location"]
        self.people = {f"Entrant {number}": site.visitor() for number in range(size)}
        for person in self.people.values():
            person.session.cookies["csrftoken"] = self.desk.session.cookies["csrftoken"]
        self.each(self.people, lambda name: self.post(name, f"{self.url}join/", name=name))
        self.names = {line["player"]: line["name"] for line in self.state()["standings"]}
        self.points, self.met = dict.fromkeys(self.people, 0), []

    def each(self, items, do):
        return list(self.threads.map(do, items))

    def post(self, who, path, **fields):
        return answered(self.people[who], path, **fields)

    def state(self):
        return self.desk.get(self.url, headers=JSON).json()

    def press_start(self, times):
        start = f"{self.url}start/"
        return [self.threads.submit(answered, self.desk, start) for _ in range(times)]

    def games(self):
        """The latest round's, each with the points that its first player is to score."""
        return [
            (self.names[game["first"]], self.names[game["second"]], game["room"], points)
            for game in self.state()["rounds"][-1]
            for points in [self.chance.choice([0, 0.5, 1])]
        ]

    def play(self, games):
        def end(game):
            first, second, room, points = game
            for name in {0: [first], 0.5: [first, second], 1: [second]}[points]:
                self.post(name, f"/r/{room}/{'draw' if points == 0.5 else 'resign'}/")

        self.each(games, end)
        for first, second, _, points in games:
            self.points[first] += points
            self.points[second] += 1 - points
            self.met += [(first, second, points), (second, first, 1 - points)]

    def wait_for_results(self):
        unfinished = "SELECT 1 FROM events_pairing WHERE result = '' LIMIT 1"
        eventually(lambda: not self.site.sql(unfinished), PATIENCE)

    def check(self, rounds):
        """Against the script's own ledger."""
        state, table = self.state(), {name: [points, 0, 0] for name, points in self.points.items()}
        for name, opponent, points in self.met:
            table[name][1] += self.points[opponent]
            table[name][2] += points * self.points[opponent]
        lines = state["standings"]
        shown = {x["name"]: [x["points"], x["buchholz"], x["sonneborn_berger"]] for x in lines}
        assert (state["status"], shown) == ("over", table)
        assert list(shown.values()) == sorted(table.values(), reverse=True)
        assert max(Counter(pair[:2] for pair in self.met).values()) == 1
        games = len(table) // 2
        assert [len(each) for each in state["rounds"]] == [games] * rounds
        assert self.site.sql("SELECT count(*) FROM games_game") == [(games * rounds,)]


def play_through_faults(site, size, rounds, also_postgres=False):
    """The web process dies as it pairs round 2, and the worker as it takes in round 3."""
    (web,), (worker,) = site.webs, site.workers
    with ThreadPoolExecutor(4) as threads:
        night = ClubNight(site, size, threads)
        for number in range(1, rounds + 1):
            presses = []
            if number == 2:
                kill_as_it_writes(site, web, lambda p=presses: p.extend(night.press_start(1)))
            presses += night.press_start(3)
            assert Counter(press.result().status_code for press in presses)[302] == 1
            games = night.games()
            if number == 3:
                kill_as_it_writes(site, worker, lambda g=games: night.play([g.pop()]))
            if number == 4 and also_postgres:
                night.play([games.pop() for _ in range(size // 4)])
                for process in (site.postgres, site.redis, web, worker):
                    process.kill()
                for process in (site.postgres, site.redis, web, worker):
                    process.start()
            night.play(games)
            night.wait_for_results()
        night.check(rounds)


def long_form():
    with Site(lanes=["clock"], env=ENV, durable=True) as site:
        play_through_faults(site, size=256, rounds=8, also_postgres=True)
    print("256 players, 8 rounds, 1,024 games: every score and tie-break is right.")
