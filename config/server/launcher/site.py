"""The site's own processes, each a run of the `crownhead` command."""

import http.client
import os
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

from django.conf import settings
from prometheus_client.multiprocess import mark_process_dead

from config.datadir import DataDir
from config.server.launcher import LaunchError, network
from config.server.launcher.process import Process, run
from config.server.launcher.servers import uses_private_database

# One process for each. The reviews lane brings the analysis lane with it.
LANES = ("clock", "bots", "reviews", "alerts")

# -P keeps the current folder off the path, where another project's `config` could shadow ours.
CROWNHEAD = (sys.executable, "-P", "-m", "config")


def child_environment(env: Mapping[str, str]) -> dict[str, str]:
    """`env`, with what a child needs to import the same code as we did."""
    home = Path(__file__).resolve().parents[3]
    if not (home / "manage.py").exists():
        return dict(env)
    paths = [str(home), *filter(None, [env.get("PYTHONPATH")])]
    return {**env, "PYTHONPATH": os.pathsep.join(paths)}


def migrate(env: Mapping[str, str]) -> None:
    command = [*CROWNHEAD, "migrate", "--no-input", "--skip-checks", "--verbosity=0"]
    run("migrate the database", command, env=child_environment(env))


class Command(Process):
    def __init__(
        self, name: str, arguments: list[str], env: Mapping[str, str], log: Path | None = None
    ) -> None:
        super().__init__(name, log)
        self.arguments = arguments
        self.env = child_environment(env)
        self.lent: list[int] = []

    def launch(self) -> None:
        self._spawn([*CROWNHEAD, *self.arguments], self.env, pass_fds=self.lent)


class Worker(Command):
    # One that is compiling the engine or reviewing a game is not worth a wait: the work stays due.
    seconds_to_stop = 2.0

    def __init__(self, lane: str, env: Mapping[str, str], log: Path | None = None) -> None:
        super().__init__(f"The {lane} worker", ["worker", "--lane", lane], env, log)
        self.lane = lane


class Web(Command):
    def __init__(
        self, host: str, port: int, env: Mapping[str, str], log: Path | None = None
    ) -> None:
        super().__init__("The web server", ["web", "--host", host, "--port", str(port)], env, log)
        self.host = network.reachable(host)
        self.port = port

    @property
    def url(self) -> str:
        return http_url(self.host, self.port)

    def answers(self) -> bool:
        """Whether it serves requests. With Redis down the answer is 503, but play goes on."""
        connection = http.client.HTTPConnection(self.host, self.port, timeout=10)
        try:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            connection.getresponse().read()
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()
        return True


class SharingWeb(Web):
    """One of several that take connections from one socket, and add their metrics together."""

    def __init__(self, listener: socket.socket, metrics: Path, env: Mapping[str, str]) -> None:
        host, port = listener.getsockname()[:2]
        super().__init__(host, port, {**env, "PROMETHEUS_MULTIPROC_DIR": str(metrics)})
        self.arguments += ["--fd", str(listener.fileno())]
        self.lent = [listener.fileno()]
        self.metrics = metrics

    def launch(self) -> None:
        if self.pid:
            mark_process_dead(self.pid, self.metrics)
        super().launch()


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def require_host_name() -> None:
    if not settings.HOST_NAMES:
        raise LaunchError(
            "The site has no host name. Set CROWNHEAD_PUBLIC_URL to its address, "
            "or list its names in CROWNHEAD_ALLOWED_HOSTS."
        )


def require_deployment() -> None:
    """Check the settings of `web` or `worker`. Beside `serve`, they use those of its folder."""
    if not settings.HAS_SECRET_KEY:
        raise LaunchError(
            "The site has no secret key. Set CROWNHEAD_SECRET_KEY to 50 or more random "
            "characters, or use `crownhead serve`, which makes one."
        )
    if not settings.IS_LOCAL_SITE:
        require_host_name()
    # A configured database may be down for a moment, and the process outlasts that.
    if uses_private_database() and not DataDir(settings.DATA_DIR).sockets.exists():
        raise LaunchError(
            f"No database is running in {settings.DATA_DIR}. "
            "Start `crownhead serve` first, or set DATABASE_URL."
        )
