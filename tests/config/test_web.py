import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db.models import F
from websockets.exceptions import ConnectionClosed

from config.models import WorkerLane
from config.server import health
from config.server.launcher.process import wait_for
from config.server.launcher.servers import running
from config.server.launcher.site import Web
from config.work import show_clock_is_alive
from tests.cast import eventually
from tests.harness.site import free_port
from tests.harness.visitor import Visitor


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


@pytest.mark.django_db
def test_health_is_503_without_redis(client, settings):
    settings.REDIS_URL = "unix:///no/such/socket"
    show_clock_is_alive()

    response = client.get("/healthz")

    assert (response.status_code, response.json()) == (
        503,
        {"database": True, "clock": True, "redis": False},
    )


@pytest.mark.django_db
def test_health_is_503_once_the_clock_lane_has_been_silent_for_a_while(client, monkeypatch):
    def clock_works():
        response = client.get("/healthz")
        assert response.status_code == (200 if response.json()["clock"] else 503)
        return response.json()["clock"]

    monkeypatch.setattr(health, "_STARTED", time.monotonic())
    assert clock_works(), "The lane may still be starting."
    monkeypatch.setattr(health, "_STARTED", time.monotonic() - 11)
    assert not clock_works()
    show_clock_is_alive()
    assert clock_works()
    WorkerLane.objects.update(worked_at=F("worked_at") - timedelta(seconds=11))
    assert not clock_works()
    show_clock_is_alive()
    assert clock_works()


def test_health_follows_a_clock_lane_that_freezes_and_thaws(site):
    [lane] = [worker for worker in site.workers if worker.lane == "clock"]

    def status():
        return site.visitor().get("/healthz").status_code

    os.kill(lane.pid, signal.SIGSTOP)
    try:
        eventually(lambda: status() == 503)
    finally:
        os.kill(lane.pid, signal.SIGCONT)
    eventually(lambda: status() == 200)
