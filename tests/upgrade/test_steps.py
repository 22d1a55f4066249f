"""The steps in docs/operators/deployment.md, taken on the latest release's own processes."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from config.server.launcher.process import stop_all
from config.server.launcher.site import migrate
from tests.cast import eventually, next_board, next_text
from tests.upgrade.club import LATEST, Club
from tests.upgrade.releases import TODAY, SiteOf, released_code

TURN_SECONDS = 10
SETTLED = "SELECT 1 FROM games_game WHERE finished_at IS NOT NULL AND settle_due_at IS NULL"


def send_move(socket, board):
    socket.send(json.dumps({"turn": board["turn"], "move": board["legal"].split()[0]}))


@pytest.mark.sweep
def test_a_live_game_outlasts_an_upgrade_that_takes_longer_than_its_clock():
    with released_code(LATEST) as code, SiteOf(code, lanes=["clock"]) as site:
        club, processes = Club(site.url, cookies={}, rooms={}), [*site.webs, *site.workers]
        room = club.post("Ann", "/rooms/", name="Ann", side="first", clock=f"{TURN_SECONDS}/move")
        club.rooms["live"] = {"code": room.url.split("/")[-2], "players": ["Ann", "Bob"]}
        club.post("Bob", "/join/", code=club.rooms["live"]["code"], name="Bob")
        club.move("live")
        club.move("live")
        flag_at = time.monotonic() + TURN_SECONDS

        with club.people["Ann"].socket(f"/ws{club.path('live')}") as socket:
            before = next_board(socket, ply=2)
            stop_all(processes)
            with pytest.raises(ConnectionClosed, match="1012"):
                next_text(socket, "never sent")
        site.env["PYTHONPATH"] = str(TODAY)
        migrate(site.env)
        for worker in site.workers:
            worker.launch()
        time.sleep(max(0, flag_at - time.monotonic()))
        site.webs[0].start()

        with club.people["Ann"].socket(f"/ws{club.path('live')}") as socket:
            send_move(socket, before)
            assert next_board(socket, ply=3)["status"] == before["status"]
        club.act("Bob", "live", "resign")
        eventually(lambda: site.sql(SETTLED))
        assert "Traceback" not in site.logs(lines=1000)
