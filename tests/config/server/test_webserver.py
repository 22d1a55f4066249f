import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from websockets.exceptions import ConnectionClosed

from config.server.launcher.process import wait_for
from config.server.launcher.servers import running
from config.server.launcher.site import Web
from config.server.webserver import SWEEP_STEPS, WebServer
from tests.harness.site import free_port
from tests.harness.visitor import Visitor


class Connection:
    def __init__(self, checked):
        self.checked = checked

    def check_timeouts(self):
        self.checked.append(self)


def test_a_sweep_checks_every_open_connection_once_and_few_at_a_time():
    checked = []
    connections = {Connection(checked): {} for _ in range(10 * SWEEP_STEPS)}
    sweep = WebServer.sweep(SimpleNamespace(connections=connections))

    next(sweep)
    assert len(checked) == 10

    connections.popitem()
    for _ in range(SWEEP_STEPS - 1):
        next(sweep)
    assert Counter(checked) == dict.fromkeys(connections, 1)

    connections[newcomer := Connection(checked)] = {}
    for _ in range(SWEEP_STEPS):
        next(sweep)
    assert checked.count(newcomer) == 1


def open_room(visitor):
    return visitor.post("/rooms/", name="Ann").url.removeprefix(visitor.url)


def close_code(connection):
    try:
        while True:
            connection.recv(timeout=20)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def is_listening(web):
    with socket.socket() as probe:
        return probe.connect_ex((web.host, web.port)) == 0


def test_an_oversized_message_closes_the_socket_with_a_reason(site):
    ann = site.visitor()
    with ann.socket(f"/ws{open_room(ann)}") as connection:
        connection.send("x" * 4097)

        assert close_code(connection) == 1009


def test_a_stopping_process_invites_sockets_back_and_finishes_its_requests(site, tmp_path):
    web = Web("127.0.0.1", free_port(), site.env, tmp_path / "web.log")
    with running(web), site.postgres.connect("crownhead") as database, ThreadPoolExecutor() as pool:
        ann = Visitor(web.url)
        room = open_room(ann)
        with ann.socket(f"/ws{room}") as connection, database.transaction():
            code = room.split("/")[2]
            database.execute("SELECT 1 FROM rooms_room WHERE code = %s FOR UPDATE", [code])
            joining = pool.submit(
                Visitor(web.url).post, "/join/", code=code, name="Bob", allow_redirects=False
            )
            assert wait_for(lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), 20)

            web.ask_to_stop()

            assert close_code(connection) == 1012
            assert not is_listening(web)
        assert joining.result().headers["Location"] == room
        web.wait_until_stopped()
        assert web.exit_code == 0
