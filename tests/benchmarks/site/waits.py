"""What a new player waits for, timed in Chromium with an empty cache."""

import asyncio
import statistics
import time
from contextlib import closing

from tests.benchmarks.site import load
from tests.browser.table import Table
from tests.cast import eventually
from tests.harness.browser import Pages, open_browser
from tests.harness.site import Site
from tests.trophies.playing import GAMES

SAMPLES = 7


def _seconds_until(page, selector, began):
    # A locator's own wait would look only twice a second.
    eventually(page.locator(selector).count, load.PATIENCE)
    return time.perf_counter() - began


def play_to_a_bots_board(new_page):
    page = new_page(phone=True)
    page.goto("/")
    page.get_by_label("Your name").fill("Ann")
    began = time.perf_counter()
    page.get_by_role("button", name="Play now").click()
    return _seconds_until(page, '#table[data-line="socket"]', began)


def resignation_to_a_toast(new_page):
    ann, bob = Table.pair(new_page(phone=True), new_page())
    for ply, path in enumerate(GAMES["american-quiet"]["moves"].split()):
        (bob if ply % 2 else ann).play(path)
    began = time.perf_counter()
    bob.resign()
    return _seconds_until(ann.page, ".toast-bronze", began)


def in_a_browser():
    with Site(durable=True) as site, open_browser() as browser:
        asyncio.run(load.until_quiet(site.workers))
        for wait, target in ((play_to_a_bots_board, 4), (resignation_to_a_toast, 2)):
            times = []
            for _ in range(SAMPLES):
                with closing(Pages(browser, site.url)) as new_page:
                    times.append(wait(new_page))
            verdict = "met" if max(times) <= target else "MISSED"
            print(
                f"{wait.__name__}: median {statistics.median(times):.2f} s, "
                f"most {max(times):.2f} s; target, within {target} s: {verdict}"
            )
