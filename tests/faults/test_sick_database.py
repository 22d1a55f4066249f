"""A database or a Redis that is ill rather than dead, under two real web processes."""

import os
import signal
import subprocess
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import psycopg
import pytest
import requests

from config.server.launcher.servers import running
from config.server.launcher.site import Web
from tests.cast import board_in, eventually, next_board, next_text
from tests.harness.site import Site, free_port
from tests.rooms.sockets.party import Party, send_move

POOL = 12
SECONDS_LEFT = 4
HELD_SECONDS = 18
"""Past the ten seconds after which daphne would cancel a request that its client has left."""
STOPPED, RUNNING = 'id="outage" class="offline" >', 'id="outage" class="offline" hidden'
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def cluster():
    env = {"CROWNHEAD_DATABASE_POOL": str(POOL), "CROWNHEAD_RATE_LIMITS": "on"}
    with Site(webs=2, lanes=["clock"], env=env) as site:
        yield site


@pytest.fixture(autouse=True)
def _healthy_before_and_after(cluster):
    beating = "SELECT clock_timestamp() - beat_at < interval '0.5 s' FROM games_heartbeat"

    def is_well():
        return health(cluster) == [200, 200] and cluster.sql(beating) == [(True,)]

    eventually(is_well)
    yield
    eventually(is_well)


def health(site):
    return [site.visitor(web).get("/healthz").status_code for web in (0, 1)]


def rated_game(site):
    party = Party.on(site, webs=(0, 1), clock="60/move", rated="on")
    return party, party.play("11-15 24-20")


def leave_little_time(site, *boards, seconds=SECONDS_LEFT):
    """Gives the moment after which these games' flags would have fallen, and been noticed."""
    site.sql(
        """UPDATE games_game SET deadline_at = now() + %(left)s * interval '1 s',
            turn_started_at = now() + (%(left)s - 60) * interval '1 s',
            downtime_ms = (SELECT downtime_ms FROM games_heartbeat)
        WHERE public_id = ANY(%(games)s)""",
        {"left": seconds, "games": [board["game"] for board in boards]},
    )
    return time.monotonic() + seconds + 1


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))


def post_move(party, board):
    return party.post(party.ann, "move", turn=board["turn"], move="8-11")


def assert_plays_on(party, board):
    eventually(lambda: post_move(party, board).status_code != 503)
    after = party.board()
    assert (after["status"], after["ply"]) == ("playing", "3")


@contextmanager
def held(site, statement, *parameters):
    with site.postgres.connect("crownhead") as direct, direct.transaction():
        direct.execute(statement, parameters or None)
        yield


def held_game(site, board):
    return held(site, "SELECT 1 FROM games_game WHERE public_id = %s FOR UPDATE", board["game"])


def send_and_give_up(party, board, path="8-11", after=0.3):
    headers = {"X-CSRFToken": party.ann.session.cookies["csrftoken"]}
    with suppress(requests.Timeout):
        party.ann.request(
            "POST",
            f"/r/{party.code}/move/",
            data={"turn": board["turn"], "move": path},
            headers=headers,
            timeout=after,
        )


@pytest.mark.sweep
def test_a_held_game_takes_a_small_share_and_its_player_keeps_their_time(cluster):
    (party, board), (other, _) = rated_game(cluster), rated_game(cluster)
    with ExitStack() as stack:
        tabs = [stack.enter_context(party.socket(party.ann)) for _ in range(5)]
        elsewhere = stack.enter_context(other.socket(other.ann))
        theirs = [next_board(socket) for socket in (*tabs, elsewhere)][-1]
        leave_little_time(cluster, board)
        with held_game(cluster, board), ThreadPoolExecutor(25) as threads:
            let_go = time.monotonic() + HELD_SECONDS
            for tab in tabs:
                send_move(tab, board, "8-11")
            given_up = [threads.submit(send_and_give_up, party, board) for _ in range(25)]
            eventually(lambda: cluster.sql(WAITING) != [(0,)])
            send_move(elsewhere, theirs, "8-11")
            next_board(elsewhere, ply=3)
            waiting = []
            while time.monotonic() < let_go:
                waiting.append(cluster.sql(WAITING)[0][0])
                assert other.ann.get(f"/r/{other.code}/").status_code == 200
                time.sleep(0.4)
            assert max(waiting) <= 3
            assert [each.exception() for each in given_up] == [None] * 25
            for tab in tabs:
                assert "clock is stopped" in next_text(tab, 'data-code="503"')
            answer = post_move(party, board)
            assert (answer.status_code, "clock is stopped" in answer.text) == (503, True)
            assert health(cluster) == [200, 200]
        # Nobody asks again, and the clock is started and shown all the same.
        while next_board(tabs[0])["version"] == board["version"]:
            pass
    assert_plays_on(party, board)
    assert other.post(other.bob, "resign").ok
    eventually(lambda: cluster.sql("SELECT count(*) FROM games_stall") == [(0,)])


def test_a_short_wait_for_the_lock_is_not_charged_to_the_mover(cluster):
    party, board = rated_game(cluster)
    falls_at = leave_little_time(cluster, board, seconds=1) - 1
    with ThreadPoolExecutor() as threads, held_game(cluster, board):
        moving = threads.submit(post_move, party, board)
        sleep_until(falls_at + 0.3)
    assert moving.result().status_code == 200


def test_a_held_room_does_not_hold_up_its_moves(cluster):
    party, board = rated_game(cluster)
    with held(cluster, "SELECT 1 FROM rooms_room WHERE code = %s FOR UPDATE", party.code):
        assert post_move(party, board).status_code == 200


@contextmanager
def small_disk(site):
    """Every table on a file system of 8 MB. Gives its folder, or None if we may not mount one."""
    folder = site.data.path / "small-disk"
    folder.mkdir()
    options = f"size=8m,mode=700,uid={site.postgres.account.uid}"
    mount = ["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        yield None
        return

    def move_everything(source, target):
        for kind in ("TABLE", "INDEX"):
            while True:
                with suppress(psycopg.errors.DeadlockDetected):
                    site.sql(f"ALTER {kind} ALL IN TABLESPACE {source} SET TABLESPACE {target}")
                    break

    try:
        site.sql(f"CREATE TABLESPACE small LOCATION '{folder}'")
        move_everything("pg_default", "small")
        yield folder
        move_everything("small", "pg_default")
        site.sql("DROP TABLESPACE small")
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(site, folder):
    if folder is None:
        warnings.warn(
            "No file system could be mounted: a trigger imitates a full disk.", stacklevel=1
        )
        site.sql("""
            CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN RAISE disk_full USING MESSAGE = ''No space left on device''; END';
            CREATE TRIGGER no_space BEFORE INSERT ON games_move EXECUTE FUNCTION no_space()""")
        yield
        site.sql("DROP FUNCTION no_space CASCADE")
        return
    ballast = folder / "ballast"
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(9 * 2**20))
    # What room is left in the table's own pages goes too, as it would in a few seconds of play.
    filler = """INSERT INTO games_move (game_id, ply, side, path, turn, played_at)
        SELECT min(id), %s, 'first', '', 0, now() FROM games_game"""
    with site.postgres.connect("crownhead") as direct, pytest.raises(psycopg.errors.DiskFull):
        direct.cursor().executemany(filler, [(ply,) for ply in range(1000, 6000)])
    yield
    ballast.unlink()


def assert_an_outage(site, fault, logged, games=1):
    """Play into a fault that outlasts the clocks, and on again after it."""
    tables = [rated_game(site) for _ in range(games)]
    party, board = tables[0]
    log = site.webs[0].log
    start = log.stat().st_size
    with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
        for socket in (ann, bob):
            next_text(socket, RUNNING)
        flagged = leave_little_time(site, *(board for _, board in tables))
        with fault:
            send_move(ann, board, "8-11")
            assert {post_move(*table).status_code for table in tables} == {503}
            next_text(ann, 'data-code="503"')
            assert "Clocks are stopped" in next_text(bob, STOPPED)
            eventually(lambda: health(site) == [503, 503])
            sleep_until(flagged)
            assert health(site) == [503, 503]
        next_text(bob, RUNNING)
        assert board_in(next_text(bob, 'id="board"'))["status"] == "playing"
    with ThreadPoolExecutor(games) as threads:
        list(threads.map(lambda table: assert_plays_on(*table), tables))
    said = log.read_text()[start:]
    assert f"Moves cannot be stored, so the clocks are stopped: {logged}" in said
    assert "Moves can be stored again." in said


def test_a_full_disk_is_an_outage(cluster):
    with small_disk(cluster) as folder:
        eventually(lambda: health(cluster) == [200, 200])
        logged = "could not extend file" if folder else "No space"
        assert_an_outage(cluster, filled(cluster, folder), logged, games=10)


@contextmanager
def read_only(site):
    """As a hosted database does it: new sessions are read-only, and stay so afterwards."""
    with site.postgres.connect() as direct:
        direct.execute("ALTER DATABASE crownhead SET default_transaction_read_only = on")
        direct.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'crownhead'"
        )
        try:
            yield
        finally:
            direct.execute("ALTER DATABASE crownhead RESET ALL")


@pytest.mark.sweep
def test_a_read_only_database_is_an_outage(cluster):
    assert_an_outage(cluster, read_only(cluster), "")
    party, board = rated_game(cluster)
    party.post(party.ann, "resign")
    settled = "SELECT settled_at IS NOT NULL FROM games_game WHERE public_id = %s"
    eventually(lambda: cluster.sql(settled, [board["game"]]) == [(True,)])


def test_a_locked_table_of_moves_is_an_outage(cluster):
    fault = held(cluster, "LOCK games_move IN SHARE MODE")
    assert_an_outage(cluster, fault, "canceling statement due to lock timeout")


@pytest.mark.sweep
def test_an_empty_pool_in_one_process_is_an_outage_and_its_connections_come_back(cluster):
    """A third process has two connections: its heartbeat's, and one that a slow move takes.

    That move outlasts the ten seconds for which daphne would wait once its client has left.
    """
    env = cluster.env | {"CROWNHEAD_DATABASE_POOL": "2"}
    web = Web("127.0.0.1", free_port(), env, cluster.data.logs / "small-pool.log")
    (party, board), slow = rated_game(cluster), Party.on(cluster)
    cluster.sql("""
        CREATE FUNCTION slowly() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_sleep(12); RETURN NEW; END';
        CREATE TRIGGER slowly BEFORE INSERT ON games_move FOR EACH ROW
            WHEN (NEW.path = '9-13') EXECUTE FUNCTION slowly()""")
    sleeping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with running(web), party.socket(party.bob) as bob:
        party.ann.url = slow.ann.url = web.url
        with party.socket(party.ann) as ann:
            next_board(ann)
            send_and_give_up(slow, slow.board(), "9-13", after=1)
            eventually(lambda: cluster.sql(sleeping))
            leave_little_time(cluster, board)
            send_move(ann, board, "8-11")
            next_text(bob, STOPPED)
            assert party.ann.get("/healthz").json() == {
                "database": False,
                "clock": False,
                "redis": True,
            }
            next_text(ann, 'data-code="503"')
        eventually(lambda: not cluster.sql(sleeping))
        assert_plays_on(party, board)
        eventually(lambda: party.ann.get("/healthz").status_code == 200)
    assert "Moves cannot be stored, so the clocks are stopped: couldn't get" in web.log.read_text()


def test_play_goes_on_across_processes_while_redis_is_frozen(cluster):
    os.kill(cluster.redis.pid, signal.SIGSTOP)
    try:
        party, board = rated_game(cluster)
        with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
            next_board(ann), next_board(bob)
            for _ in range(25):
                ann.send('{"ping": true}')
            send_move(ann, board, "8-11")
            assert next_board(bob, ply=3)["legal"]
        assert party.ann.get("/healthz").json() == {"database": True, "clock": True, "redis": False}
        for web in cluster.webs:
            eventually(lambda web=web: "Redis is not" in web.log.read_text())
    finally:
        os.kill(cluster.redis.pid, signal.SIGCONT)
