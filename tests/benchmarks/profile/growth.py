"""Two players differ only in how many games they have; their timings are taken in turn."""

import time
from functools import partial
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play.settlement import settle_next_game
from tests.cast import client_of, guest
from tests.harness.site import Site
from tests.trophies.playing import end, played, repeat_before, start

SIZES = (100, 10_000)
ROUNDS = 41


def milliseconds(action):
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def page(site, player, number):
    answer = site.visitor().get(f"{player.get_absolute_url()}?page={number}")
    answer.raise_for_status()


def settlement(player):
    end(start(player, "no-pieces", rated=True), player)
    return milliseconds(settle_next_game)


def queries(player):
    client = client_of(player)
    client.get(player.get_absolute_url(), HTTP_HOST="127.0.0.1")
    with CaptureQueriesContext(connection) as made:
        answer = client.get(player.get_absolute_url(), HTTP_HOST="127.0.0.1")
    assert answer.status_code == 200
    return len(made)


def measure():
    with Site(lanes=[]) as site, site.orm():
        players = [guest(f"Player {size}") for size in SIZES]
        for player, size in zip(players, SIZES, strict=True):
            repeat_before(played(player, "no-pieces", rated=True), player, size - 1)
        site.sql("VACUUM ANALYZE")

        measures = {
            "Profile, first page, ms": lambda p: milliseconds(partial(page, site, p, 1)),
            "Profile, last page, ms": lambda p: milliseconds(partial(page, site, p, 10_000)),
            "Settling a game, ms": settlement,
        }
        print(f"{'Games':28}{SIZES[0]:>8,}{SIZES[1]:>8,}   ratio")
        for name, measure_once in measures.items():
            rounds = [[measure_once(player) for player in players] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            print(f"{name:28}{few:8.1f}{many:8.1f}{many / few:8.2f}")
        few, many = map(queries, players)
        print(f"{'Queries, for its owner':28}{few:8}{many:8}{many / few:8.2f}")
