import os
import signal
import time
from datetime import timedelta

import pytest
from django.db.models import F

from config.models import WorkerLane
from config.server import health
from config.work import show_clock_is_alive
from tests.cast import eventually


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


@pytest.mark.sweep
def test_health_follows_a_clock_lane_that_freezes_and_thaws(site):
    [lane] = [worker for worker in site.workers if worker.lane == "clock"]

    def status():
        return site.visitor().get("/healthz").status_code

    def status_after_a_long_silence():
        site.sql("UPDATE config_workerlane SET worked_at = worked_at - %s", [health.SILENCE])
        return status()

    os.kill(lane.pid, signal.SIGSTOP)
    try:
        eventually(lambda: status_after_a_long_silence() == 503)
    finally:
        os.kill(lane.pid, signal.SIGCONT)
    eventually(lambda: status() == 200)
