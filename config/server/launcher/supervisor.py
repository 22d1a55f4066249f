"""Runs a whole site until it is told to stop, starting again whatever dies."""

import logging
import os
import shutil
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from types import FrameType

import psycopg
from django.conf import settings

from config.datadir import DataDir
from config.server import autobackup
from config.server.launcher import LaunchError, network
from config.server.launcher.caddy import Caddy
from config.server.launcher.domain import Domain
from config.server.launcher.postgres import Postgres
from config.server.launcher.process import Process, stop_all
from config.server.launcher.redis import Redis
from config.server.launcher.servers import claim, running, uses_private_database
from config.server.launcher.site import LANES, SharingWeb, Web, Worker, http_url, migrate
from config.settings import environment

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 30.0
MOST_BY_DEFAULT = 4
"""Each takes 100 to 200 MB, which a household's site should not spend sixteen times over."""
WORKER_CONNECTIONS = 2
SPARE_CONNECTIONS = 10
"""For the other workers, and for commands that are run beside the site."""


def serve(
    data: DataDir,
    host: str,
    port: int,
    announce: Callable[[str, str, Path | None], None],
    *,
    domain: Domain | None = None,
    webs: int | None = None,
    bots: int | None = None,
) -> None:
    """Run the site at `host` and `port`, or else behind Caddy at `domain`.

    Once it answers, `announce` gets its address, its network address, and any local authority.
    """
    with suppress(KeyboardInterrupt), stop_signals(), ExitStack() as stack:
        stack.enter_context(claim(data))
        listener = caddy = None
        if domain:
            listener = stack.enter_context(network.listen("127.0.0.1", 0))
            caddy = Caddy(data, domain, [listener.getsockname()[1]])
        else:
            address = network.free_address(host, port)
        data.ensure_keys()

        servers: list[Process] = []
        if uses_private_database():
            servers.append(Postgres(data))
        if not environment.text("REDIS_URL"):
            servers.append(Redis(data))
        for server in servers:
            stack.enter_context(running(server))

        env = {
            **os.environ,
            **(domain.settings if domain else address_settings(host, address, port)),
            "CROWNHEAD_DATA_DIR": str(data.path),
            "CROWNHEAD_LOG_LEVEL": environment.text("CROWNHEAD_LOG_LEVEL") or "WARNING",
        }
        autobackup.before_migrating(data)
        migrate(env)
        bots = bots or one_for_each_core()
        webs = web_processes(
            webs,
            bots=bots,
            pool=settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"],
            limit=connection_limit(environment.text("DATABASE_URL") or data.database_url),
        )
        site: list[Process] = [Worker(lane, env) for lane in (*LANES, *["bots"] * (bots - 1))]
        if caddy:
            # It stops after the web processes, whose last answers pass through it.
            stack.enter_context(running(caddy))
            servers.append(caddy)
        stack.callback(stop_all, site)
        if webs == 1 and not listener:
            front = [Web(address, port, env)]
        else:
            listener = listener or stack.enter_context(network.listen(address, port))
            shutil.rmtree(metrics := data.path / "metrics", ignore_errors=True)
            metrics.mkdir(mode=0o700)
            front = [SharingWeb(listener, metrics, env) for _ in range(webs)]
        site[:0] = front
        for process in site:
            process.launch()
        for web in front:
            web.wait_until_ready()
        stack.enter_context(autobackup.daily(data))
        if caddy:
            keep_running([*servers, *site], until=caddy.has_certificate)
            announce(caddy.domain.url, "", caddy.local_root)
        else:
            announce(front[0].url, env.get("CROWNHEAD_NETWORK_URL", ""), None)
        keep_running([*servers, *site])


def one_for_each_core() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_BY_DEFAULT)


def connection_limit(database_url: str) -> int:
    with psycopg.connect(database_url, connect_timeout=10) as connection:
        [(limit,)] = connection.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
    return limit


def web_processes(wanted: int | None, *, bots: int, pool: int, limit: int) -> int:
    """As many as were asked for, or else as the cores and the database's connections allow."""
    most = max(1, (limit - SPARE_CONNECTIONS - bots * WORKER_CONNECTIONS) // pool)
    if wanted and wanted > most:
        raise LaunchError(
            f"Postgres allows {limit} connections, which is enough for {most} web processes, "
            f"not {wanted}. Ask for fewer, or lower CROWNHEAD_DATABASE_POOL from {pool}."
        )
    return wanted or min(one_for_each_core(), most)


def address_settings(host: str, address: str, port: int) -> dict[str, str]:
    """The settings that let visitors in by any name that leads to `address`."""
    names = [f"[{name}]" if ":" in name else name for name in (host, address) if name]
    found = {}
    if not ip_address(address).is_loopback:
        shared = network.network_addresses() if ip_address(address).is_unspecified else [address]
        machine = socket.gethostname()
        names += [*shared, machine, f"{machine.partition('.')[0]}.local"]
        if shared and not environment.text("CROWNHEAD_NETWORK_URL"):
            found["CROWNHEAD_NETWORK_URL"] = http_url(shared[0], port)
    names += environment.words("CROWNHEAD_ALLOWED_HOSTS")
    return {**found, "CROWNHEAD_ALLOWED_HOSTS": ",".join(names)}


@contextmanager
def stop_signals() -> Iterator[None]:
    """Treat a request to end as Ctrl-C, and let no second one cut the shutdown short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` asks to stay.
        numbers.append(signal.SIGHUP)

    def interrupt(number: int, frame: FrameType | None) -> None:
        for each in numbers:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@dataclass
class Watch:
    """Restarts one process: at once after a lone crash, ever more slowly if it keeps dying."""

    process: Process
    pause: float = 0.0
    not_before: float = 0.0

    def check(self, now: float) -> None:
        if self.process.running or now < self.not_before:
            return
        keeps_dying = now < self.not_before + LONGEST_PAUSE
        self.pause = min(max(1.0, self.pause * 2), LONGEST_PAUSE) if keeps_dying else 1.0
        self.not_before = now + self.pause
        logger.warning(
            "%s ended with status %s; starting it again.", self.process.name, self.process.exit_code
        )
        try:
            self.process.launch()
        except (LaunchError, OSError) as error:
            logger.error("%s", error)


def keep_running(processes: Sequence[Process], until: Callable[[], bool] = lambda: False) -> None:
    watches = [Watch(process) for process in processes]
    while not until():
        for watch in watches:
            watch.check(time.monotonic())
        time.sleep(0.2)
