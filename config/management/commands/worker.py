import signal
from argparse import ArgumentParser
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand

from config.server.worker import LANES, STATEMENT_SECONDS, lanes_for, run_lane
from games.lib import database


class Command(BaseCommand):
    help = "Run background work: clocks and trophies; bots; reviews, imports and analysis; alerts."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lane", choices=LANES, action="append", help="May be repeated. Default: every lane."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        database.bound_waits(STATEMENT_SECONDS)
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with ThreadPoolExecutor(len(LANES), "lane") as threads:
            lanes = [
                threads.submit(run_lane, lane, stop) for lane in lanes_for(options["lane"] or ())
            ]
            wait(lanes, return_when=FIRST_EXCEPTION)
            stop.set()
        for lane in lanes:
            lane.result()
