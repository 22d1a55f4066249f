import os
import socket

import pytest

from config.datadir import DataDir
from config.server.launcher import LaunchError, binaries, network
from config.server.launcher.process import Account, Process
from config.server.launcher.supervisor import Watch, address_settings


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with Postgres 16 on PATH, no Redis, and a cache that holds other versions."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CROWNHEAD_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("CROWNHEAD_SERVERS", raising=False)
    monkeypatch.setattr(binaries, "POSTGRES_FOLDERS", ())
    for name in binaries.POSTGRES_PROGRAMS:
        (tmp_path / name).write_text("#!/bin/sh\necho 'postgres (PostgreSQL) 16.4'\n")
        (tmp_path / name).chmod(0o755)
    for package in (
        "postgresql-15",
        "postgresql-99",
        f"valkey-server-{binaries.DOWNLOADED_VALKEY}",
    ):
        (tmp_path / "cache/servers" / package / "bin").mkdir(parents=True)
        (tmp_path / "cache/servers" / package / ".installed").touch()
    return tmp_path


def test_the_systems_postgres_is_preferred(machine):
    assert binaries.postgres_folder(Account.current()) == machine


def test_a_cluster_is_opened_only_by_its_own_major_version(machine):
    found = binaries.postgres_folder(Account.current(), major=15)

    assert found == machine / "cache/servers/postgresql-15/bin"


def test_a_backup_from_a_newer_postgres_is_given_that_version(machine):
    found = binaries.postgres_folder(Account.current(), oldest=99)

    assert found == machine / "cache/servers/postgresql-99/bin"


def test_a_server_that_was_downloaded_once_is_used_again(machine):
    assert binaries.redis_program(Account.current()).is_relative_to(machine / "cache")


def test_a_link_is_not_taken_for_the_socket_folder(tmp_path):
    (tmp_path / "run").symlink_to(tmp_path)

    with pytest.raises(LaunchError, match="is a link"):
        Account.current().make_private(tmp_path / "run")


def test_socket_paths_stay_short_and_distinct():
    one, other = (DataDir.at(f"/{'deep/' * 40}{name}").sockets for name in ("one", "other"))

    assert one != other
    assert len(os.fsencode(one / ".s.PGSQL.5432")) < 100


def test_a_process_that_keeps_dying_is_restarted_ever_more_slowly():
    class Doomed(Process):
        def launch(self):
            starts.append(now)

    starts = []
    watch = Watch(Doomed("Doomed"))
    for now in range(100, 200):
        watch.check(now)

    assert starts == [100, 101, 103, 107, 115, 131, 161, 191]


def test_only_a_site_open_to_the_network_has_a_network_address(monkeypatch):
    monkeypatch.setattr(network, "network_addresses", lambda: ["192.168.1.5", "10.0.0.2"])

    opened = address_settings("0.0.0.0", "0.0.0.0", 8000)

    assert opened["CROWNHEAD_NETWORK_URL"] == "http://192.168.1.5:8000"
    assert {"192.168.1.5", "10.0.0.2", socket.gethostname()} <= set(
        opened["CROWNHEAD_ALLOWED_HOSTS"].split(",")
    )
    assert "CROWNHEAD_NETWORK_URL" not in address_settings("localhost", "127.0.0.1", 8000)
