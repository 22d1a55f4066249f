"""Games played through faults, on two web processes and two workers, and the audit afterwards."""

import random
import time
from collections import Counter
from contextlib import contextmanager

from config.server.launcher import LaunchError
from games.models import Game, Move, Reason
from games.rules.fen import format_fen
from games.rules.state import state_after
from rooms.models import Room
from tests.cast import eventually
from tests.faults.players import Persistent
from tests.harness.site import Site
from tests.rooms.sockets.party import Party

MOVE_SECONDS = 10
LONGER_THAN_A_CLOCK = MOVE_SECONDS + 1
HEALED_WITHIN = 10

# Settling writes one row here, in its own transaction, so a second settlement would show.
_COUNT_SETTLEMENTS = """
    CREATE TABLE settlements (game_id bigint);
    CREATE FUNCTION note_settlement() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN INSERT INTO settlements VALUES (NEW.id); RETURN NULL; END';
    CREATE TRIGGER settled AFTER UPDATE ON games_game FOR EACH ROW
        WHEN (NEW.settled_at IS DISTINCT FROM OLD.settled_at) EXECUTE FUNCTION note_settlement();
"""


class Storm:
    def __init__(self, site, games, seed):
        self.site, self.chance, self.players = site, random.Random(seed), []
        site.sql(_COUNT_SETTLEMENTS)
        urls = [web.url for web in site.webs]
        for number in range(games):
            # Short endings among the whole games keep settlements and rematches coming.
            start = {"fen": "B:W18,23,27:B6,10,11"} if number % 2 else {"rated": "on"}
            party = Party.on(site, webs=(0, 1), clock=f"{MOVE_SECONDS}/move", **start)
            self.players += [
                Persistent(party.ann, party.code, urls, seed=number),
                Persistent(party.bob, party.code, urls[::-1], seed=number),
            ]
        for player in self.players:
            player.start()

    def kill(self, *processes, down_for=0.0):
        for process in processes:
            process.kill()
        time.sleep(down_for)
        for process in processes:
            eventually(lambda process=process: _started(process), seconds=60)

    def wait_for_play(self, moves=2):
        """Part the opponents again, and wait until each has this many more moves acknowledged."""
        for player in self.players:
            player.sent_home.set()
        eventually(lambda: all(player.visitor.url == player.urls[0] for player in self.players))
        goals = [(player, len(player.acknowledged) + moves) for player in self.players]
        eventually(lambda: all(len(player.acknowledged) >= goal for player, goal in goals), 60)

    def random_fault(self):
        site, pause = self.site, self.chance.uniform(0, 1.5)
        faults = {
            "web killed": lambda: self.kill(self.chance.choice(site.webs), down_for=pause),
            "both webs killed": lambda: self.kill(*site.webs, down_for=pause),
            "worker killed": lambda: self.kill(self.chance.choice(site.workers), down_for=pause),
            "Redis killed": lambda: self.kill(site.redis, down_for=pause),
            "Postgres killed": lambda: self.kill(site.postgres, down_for=pause),
            "Postgres restarted": site.postgres.restart,
            "web restarted": self.chance.choice(site.webs).restart,
            "long outage": lambda: self.kill(
                *self.chance.choice([site.webs, [site.postgres]]), down_for=LONGER_THAN_A_CLOCK
            ),
        }
        (name,) = self.chance.choices(list(faults), weights=[4, 2, 4, 4, 3, 2, 2, 1])
        faults[name]()
        return name

    def check_boards(self):
        """With nobody moving, every client comes to show the stored board, with no reload."""
        for player in self.players:
            player.resting.set()
        stored = """SELECT code, public_id, fen, status FROM rooms_room
            JOIN games_game ON games_game.id = game_id"""

        def all_true():
            shown = {
                (player.code, *(player.board[key] for key in ("game", "fen", "status")))
                for player in self.players
            }
            return shown == set(self.site.sql(stored))

        began = time.monotonic()
        eventually(all_true, HEALED_WITHIN)
        for player in self.players:
            player.resting.clear()
        return time.monotonic() - began

    def audit(self):
        """Check the stored games against all that the players were told, and give the totals."""
        assert [player.error for player in self.players if player.error] == []
        with self.site.orm():
            lost_on_time = Game.objects.filter(reason=Reason.TIME).count()
            for player in self.players:
                player.finished.set()
            for player in self.players:
                player.join()
            assert lost_on_time == 0

            stored = Counter(Move.objects.values_list("game__public_id", "ply", "path"))
            acknowledged = set().union(*(player.acknowledged for player in self.players))
            assert [move for move in acknowledged if stored[move] != 1] == []

            games = list(Game.objects.prefetch_related("moves"))
            for game in games:
                moves = sorted(game.moves.all(), key=lambda move: move.ply)
                assert [move.ply for move in moves] == list(range(1, game.ply + 1))
                state = state_after(game.rules, game.start, [move.path for move in moves])
                assert format_fen(game.rules, state.position) == game.fen
                assert game.is_over or not state.outcome
            assert len(games) == Room.games.through.objects.count()

            finished = [game.pk for game in games if game.is_over]
            eventually(lambda: not Game.objects.filter(pk__in=finished, settled_at=None).exists())
        settlements = Counter(pk for (pk,) in self.site.sql("SELECT game_id FROM settlements"))
        assert {settlements[pk] for pk in finished} == {1}
        return {"acknowledged moves": len(acknowledged), "finished games": len(finished)}


def _started(process):
    """After `kill -9` Postgres cannot start until the last of its old backends has gone."""
    try:
        process.start()
    except LaunchError:
        return False
    return True


def two_of_each():
    return Site(webs=2, lanes=["clock", "clock"], durable=True)


@contextmanager
def storm_on(site, games, seed=1):
    storm = Storm(site, games, seed)
    try:
        storm.wait_for_play()
        yield storm
    finally:
        for player in storm.players:
            player.finished.set()


def long_form(faults=100):
    with two_of_each() as site, storm_on(site, games=10) as storm:
        kinds, slowest = Counter(), 0.0
        for _ in range(faults):
            kinds[storm.random_fault()] += 1
            slowest = max(slowest, storm.check_boards())
            storm.wait_for_play(moves=1)
        totals = storm.audit()
    print(f"{faults} faults: {dict(kinds)}")
    print(f"Nothing lost, doubled or flagged: {totals}")
    print(f"Every board was true within {slowest:.1f} s of a recovery (target: {HEALED_WITHIN} s).")
