"""A private Postgres, reachable only through a unix socket in a folder closed to others."""

import os
import shutil
import signal
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from sys import platform

import psycopg
from psycopg import sql

from config.datadir import DATABASE_NAME, DATABASE_USER, DataDir
from config.server.launcher import LaunchError, binaries
from config.server.launcher.process import Account, Process, lent_handles, run, try_lock, wait_for

LOCALE = "C.UTF-8" if platform == "linux" else "en_US.UTF-8"


def environment_for_postgres() -> dict[str, str]:
    """Our environment, less the variables that are meant for some other Postgres."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    return {**kept, "LC_ALL": "C"}


class Postgres(Process):
    # Its "fast" shutdown. On SIGTERM it would wait for every client to leave.
    stop_signal = orphan_signal = signal.SIGINT

    def __init__(self, data: DataDir, *, durable: bool = True, oldest: int = 0) -> None:
        """`durable` is fsync. `oldest` is the least major version for a cluster yet to be made."""
        super().__init__("Postgres", data.logs / "postgres.log")
        self.data = data
        self.durable = durable
        self.oldest = oldest

    @cached_property
    def account(self) -> Account:
        return Account.for_cluster(self.data.cluster)

    @cached_property
    def programs(self) -> Path:
        version = self.data.cluster / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return binaries.postgres_folder(self.account, major, self.oldest)

    def connect(self, database: str = "postgres") -> psycopg.Connection:
        return psycopg.connect(
            self.data.database_url, dbname=database, autocommit=True, connect_timeout=3
        )

    def answers(self) -> bool:
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def start(self) -> None:
        super().start()
        with self.connect() as connection:
            query = "SELECT 1 FROM pg_database WHERE datname = %s"
            if not connection.execute(query, [DATABASE_NAME]).fetchone():
                name = sql.Identifier(DATABASE_NAME)
                connection.execute(sql.SQL("CREATE DATABASE {}").format(name))

    def launch(self) -> None:
        if not self.data.cluster.exists():
            self._create_cluster()
        self.account.make_private(self.data.cluster)
        self.account.make_private(self.data.sockets)
        # Every process of the server inherits this lock, so it is free only once all have gone.
        with (self.data.path / "postgres.lock").open("w") as lock, lent_handles() as handles:
            if not try_lock(lock):
                self._stop_predecessor()
                if not wait_for(lambda: try_lock(lock), 30):
                    raise LaunchError(f"An earlier Postgres is still using {self.data.cluster}.")
            self._remove_stale_files()
            settings = {
                "listen_addresses": "",
                "port": "5432",
                "unix_socket_directories": self.account.way_into(self.data.sockets, handles),
                "max_connections": "200",
                "log_checkpoints": "off",
                "jit": "off",
                "fsync": "on" if self.durable else "off",
            }
            cluster = self.account.way_into(self.data.cluster, handles)
            options = [f"--{name}={value}" for name, value in settings.items()]
            self._spawn(
                [self.programs / "postgres", "-D", cluster, *options],
                environment_for_postgres(),
                pass_fds=[lock.fileno(), *handles],
                **self.account.popen_options,
            )

    def _create_cluster(self) -> None:
        # Made under another name, so that an interrupted first start leaves no half cluster.
        draft = self.data.cluster.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self.account.make_private(draft)
        with lent_handles() as handles:
            command: list[str | Path] = [
                self.programs / "initdb",
                f"--pgdata={self.account.way_into(draft, handles)}",
                f"--username={DATABASE_USER}",
                f"--locale={LOCALE}",
                "--encoding=UTF8",
                "--auth-local=trust",
                "--auth-host=reject",
                *([] if self.durable else ["--no-sync"]),
            ]
            run(
                "create the database",
                command,
                env=environment_for_postgres(),
                pass_fds=handles,
                **self.account.popen_options,
            )
        draft.rename(self.data.cluster)

    def _recorded_pid(self) -> int | None:
        with suppress(OSError, ValueError):
            return int((self.data.cluster / "postmaster.pid").read_text().partition("\n")[0])
        return None

    def _stop_predecessor(self) -> None:
        """Stop a server whose launcher was killed, on a system that lets children outlive it."""
        if self.answers() and (pid := self._recorded_pid()):
            with suppress(ProcessLookupError):
                os.kill(pid, self.stop_signal)

    def _remove_stale_files(self) -> None:
        """Postgres believes an old pid file if any process now has that number."""
        pid = self._recorded_pid()
        with suppress(OSError):
            if Path(f"/proc/{pid}/cwd").samefile(self.data.cluster):
                raise LaunchError(f"Process {pid} is using {self.data.cluster}; stop it first.")
        (self.data.cluster / "postmaster.pid").unlink(missing_ok=True)
        (self.data.sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
