"""Two players differ only in how many puzzles they have tried; their timings are taken in turn."""

import random
from functools import partial
from itertools import chain, count, islice
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.learn.puzzles import collection, picker, progress
from games.learn.puzzles.models import Attempt, Outcome
from games.rules.rulesets import DEFAULT
from tests.benchmarks.profile.growth import milliseconds
from tests.cast import client_of, guest
from tests.harness.site import Site

SIZES = (10, 10_000)
ROUNDS = 201
TARGET = 1.2


class Solver:
    def __init__(self, attempts):
        """Nine in ten of the shipped puzzles at most, and then ones that have been withdrawn."""
        self.player = guest()
        self.client = client_of(self.player)
        self.client.defaults["HTTP_HOST"] = "localhost"
        shipped = collection.by_rating(DEFAULT)
        latest, *earlier = random.Random(1).sample(shipped, 9 * len(shipped) // 10)
        ids = chain((each.id for each in earlier), map("withdrawn-{}".format, count()))
        rows = [self.attempt(*each) for each in enumerate(islice(ids, attempts - 1))]
        Attempt.objects.bulk_create(rows)
        rating = progress.unrated(self.player, DEFAULT.board)
        rating.solved = sum(row.solved for row in rows)
        rating.save()
        self.rating = progress.record(self.player, latest, progress.Event.SOLVED).rating
        self.puzzle = picker.next_puzzle(DEFAULT, self.rating)

    def attempt(self, number, puzzle):
        """Three in four are solved."""
        outcome = Outcome.FOUND if number % 4 else Outcome.MISSED
        fields = {"board": DEFAULT.board, "puzzle_rating": 900, "solved": bool(number % 4)}
        return Attempt(player=self.player, puzzle=puzzle, outcome=outcome, **fields)

    def open_page(self):
        assert self.puzzle.id in self.client.get("/puzzles/").text

    def solve(self):
        moves = {"moves": " ".join(self.puzzle.solution[::2])}
        assert self.client.post(f"/puzzles/{self.puzzle.id}/", moves).json()["next"]

    def pick(self):
        picker.next_puzzle(DEFAULT, progress.rating_of(self.player, DEFAULT.board))

    def timed(self, action):
        """It then forgets any solve, so that every round is the same."""
        ms = milliseconds(partial(action, self))
        self.player.puzzle_attempts.filter(puzzle=self.puzzle.id).delete()
        self.rating.save()
        return ms

    def queries(self):
        with CaptureQueriesContext(connection) as made:
            self.open_page()
        return len(made)


def measure():
    with Site(lanes=[]) as site, site.orm():
        solvers = [Solver(size) for size in SIZES]
        site.sql("VACUUM ANALYZE")
        print(f"{len(collection.by_rating(DEFAULT)):,} puzzles; target, within {TARGET}×")
        print(f"{'Attempts':36}{SIZES[0]:>8,}{SIZES[1]:>8,}   ratio")
        for name, action in {
            "Picking alone, ms": Solver.pick,
            "The page /puzzles/, ms": Solver.open_page,
            "A solve, which brings the next, ms": Solver.solve,
        }.items():
            rounds = [[solver.timed(action) for solver in solvers] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            verdict = "met" if many / few <= TARGET else "MISSED"
            print(f"{name:36}{few:8.2f}{many:8.2f}{many / few:8.2f}  {verdict}")
        few, many = (solver.queries() for solver in solvers)
        print(f"{'Queries for the page':36}{few:8}{many:8}")
