import os
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

from config.datadir import DataDir
from config.server import autobackup, backups
from config.server.launcher import LaunchError, supervisor
from config.server.launcher.postgres import Postgres
from config.server.launcher.process import wait_for
from config.server.launcher.servers import private_database
from games.people.alerts.keys import public_key
from tests.cast import board_in
from tests.harness.command import Serve, crownhead, refusal
from tests.harness.site import free_port
from tests.harness.visitor import Visitor

NETWORK_URL = "http://club.example:8000"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A site in an awkward place: too deep for sockets, under a folder closed to other users."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    data = closed / ("a long name, with spaces " * 4) / "data"
    settings = {"CROWNHEAD_METRICS_TOKEN": "token", "CROWNHEAD_NETWORK_URL": NETWORK_URL}
    with Serve(data, "--webs", "2", "--bots", "2", **settings) as serve:
        yield serve


def descendants(serve):
    return psutil.Process(serve.process.pid).children(recursive=True)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def is_healthy(serve):
    with suppress(OSError):
        return Visitor(serve.url).get("/healthz").status_code == 200
    return False


def open_room(visitor):
    room = visitor.post("/rooms/", name="Ann", side="first", opponent="local")
    assert 'data-side="first"' in room.text
    return room.url.removeprefix(visitor.url)


def test_the_printed_address_answers_at_once(served):
    assert served.addresses[0] == served.url
    assert Visitor(served.url).get("/healthz").json() == {
        "database": True,
        "clock": True,
        "redis": True,
    }


def test_alerts_are_offered_under_the_key_that_was_made(served):
    made = DataDir.at(served.data_dir).read_key("push-key")
    room = Visitor(served.url).post("/rooms/", name="Ann")

    assert f'data-key="{public_key(made)}"' in room.text


def test_share_links_use_the_printed_network_address(served):
    room = Visitor(served.url).post("/rooms/", name="Ann")

    assert served.addresses[1:] == [NETWORK_URL]
    assert room.url.replace(served.url, served.addresses[-1]) in room.text


def test_only_this_machines_names_are_served(served):
    def status(host):
        return Visitor(served.url).get("/", headers={"Host": host}).status_code

    assert status(served.addresses[-1].removeprefix("http://")) == 200
    assert status("elsewhere.example") == 400


def test_secrets_are_private_and_no_other_folder_is_opened_up(served):
    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    assert mode(served.data_dir / "secret-key") == 0o600
    assert mode(served.data_dir / "push-key") == 0o600
    assert mode(DataDir.at(served.data_dir).sockets) == 0o700
    assert mode(served.data_dir.parent.parent) == 0o700


def test_a_second_serve_on_the_same_data_gets_one_line(served):
    second = crownhead("serve", "--data-dir", served.data_dir, "--port", free_port())

    assert "already running" in refusal(second)
    assert is_healthy(served)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = crownhead("serve", "--data-dir", tmp_path, "--port", port)

    assert f"Port {port} is already in use" in refusal(result)


def test_other_commands_find_the_running_database(served):
    result = crownhead(
        *("createsuperuser", "--no-input", "--username=boss", "--email=boss@example.com"),
        CROWNHEAD_DATA_DIR=served.data_dir,
    )

    assert result.returncode == 0, result.stderr
    with Postgres(DataDir.at(served.data_dir)).connect("crownhead") as database:
        assert database.execute("SELECT count(*) FROM players_user").fetchone() == (1,)


def test_a_backup_of_a_running_site_restores_elsewhere(served, tmp_path):
    def rooms_in(data):
        with private_database(data) as postgres, postgres.connect("crownhead") as database:
            return database.execute("SELECT code FROM rooms_room ORDER BY code").fetchall()

    open_room(Visitor(served.url))
    original, copy = DataDir.at(served.data_dir), DataDir.at(tmp_path / "copy")

    saved = crownhead("backup", tmp_path / "site.tar", CROWNHEAD_DATA_DIR=original.path)
    restored = crownhead("restore", tmp_path / "site.tar", "--data-dir", copy.path)

    assert (saved.stderr, restored.stderr) == ("", "")
    assert rooms_in(copy) == rooms_in(original) != []
    assert copy.read_key("secret-key") == original.read_key("secret-key")


def test_a_move_is_played_in_the_middle_of_a_backup(served, tmp_path):
    ann, data = Visitor(served.url), DataDir.at(served.data_dir)
    room = open_room(ann)
    # `pg_dump` locks every table in the order of their making, so it waits for this one last.
    dumping = """
        SELECT FROM pg_locks held JOIN pg_locks wanted USING (pid)
        WHERE held.relation = 'games_move'::regclass AND held.granted
        AND wanted.relation = 'gate'::regclass AND NOT wanted.granted
    """
    with Postgres(data).connect("crownhead") as database, ThreadPoolExecutor() as pool:
        database.execute("CREATE TABLE gate ()")
        with database.transaction():
            database.execute("LOCK gate")
            backup = pool.submit(backups.back_up, data, tmp_path / "site.tar")
            assert wait_for(lambda: database.execute(dumping).rowcount, 60)

            ann.post(f"{room}move/", turn=board_in(ann.get(room).text)["turn"], move="11-15")

            assert board_in(ann.get(room).text)["ply"] == "1"
            assert not backup.done()
        backup.result()

    assert backups.is_whole(tmp_path / "site.tar")


def children(serve, word):
    return [each for each in psutil.Process(serve.process.pid).children() if word in each.cmdline()]


@contextmanager
def paused(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def test_web_processes_share_the_port_and_each_reports_the_metrics_of_all(served):
    def sockets():
        metrics = Visitor(served.url).get("/metrics", headers={"Authorization": "Bearer token"})
        [line] = [
            each for each in metrics.text.splitlines() if each.startswith("crownhead_sockets")
        ]
        return line

    webs, ann = children(served, "web"), Visitor(served.url)
    room = open_room(ann)
    assert (len(webs), len(children(served, "bots"))) == (2, 2)
    with ExitStack() as stack:
        for other in webs:
            with paused(other):
                assert "data-fen" in stack.enter_context(ann.socket(f"/ws{room}")).recv(60)
        for other in webs:
            with paused(other):
                assert sockets() == "crownhead_sockets 2.0"

        webs[0].kill()

        assert wait_for(lambda: sockets() == "crownhead_sockets 1.0", 60)


def test_web_processes_keep_within_the_databases_connections(monkeypatch):
    monkeypatch.setattr(supervisor, "one_for_each_core", lambda: 4)

    def fitted(wanted, limit):
        return supervisor.web_processes(wanted, bots=4, pool=20, limit=limit)

    assert [fitted(None, limit) for limit in (17, 97, 197)] == [1, 3, 4]
    assert fitted(8, 197) == 8
    with pytest.raises(LaunchError, match="enough for 8 web processes, not 9"):
        fitted(9, 197)


@pytest.mark.sweep
def test_every_crashed_child_is_started_again(served):
    children = psutil.Process(served.process.pid).children()
    children = [child for child in children if child.name() != "pg_dump"]
    for child in children:
        child.kill()

    assert wait_for(lambda: served.output.count("starting it again") >= len(children), 60)
    assert wait_for(lambda: is_healthy(served), 60), served.output


def test_kill_9_leaves_no_orphans_and_the_next_start_has_the_data(served):
    """It ends the shared site, so it comes last."""
    ann = Visitor(served.url)
    room = open_room(ann)
    data = DataDir.at(served.data_dir)
    with Postgres(data).connect("crownhead") as database:
        # As after an upgrade. This migration changes no table, so it can be applied again.
        database.execute("DELETE FROM django_migrations WHERE app = 'admin' AND name > '0003'")
    family = descendants(served)
    served.process.kill()
    assert wait_for(lambda: not any(map(alive, family)), 20)

    # As after a power cut: the pid file is still there, and its number is some other process's.
    (served.data_dir / "postgres" / "postmaster.pid").write_text(f"{os.getpid()}\n")
    served.arguments += ["--webs", "1", "--bots", "1"]
    with served as serve:
        assert 'data-side="first"' in ann.get(room).text
        assert autobackup.last_good(data).before_upgrade

        family = descendants(serve)
        serve.process.send_signal(signal.SIGINT)
        assert serve.process.wait(60) == 0
        assert not any(map(alive, family))
        assert "Traceback" not in serve.output
