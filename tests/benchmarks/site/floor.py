"""Starting the floors' processes."""

import socket
import sys
from contextlib import contextmanager

from config.server.launcher.process import Process
from config.server.launcher.site import child_environment
from tests.harness.site import free_port


class Floor(Process):
    def __init__(self, site, arguments):
        super().__init__("The relay", site.data.logs / "relay.log")
        self.port, self.env, self.arguments = free_port(), site.env, arguments
        self.url = f"http://127.0.0.1:{self.port}"

    def launch(self):
        command = ["-m", "tests.benchmarks.site.relay", str(self.port), *self.arguments]
        self._spawn([sys.executable, *command], child_environment(self.env))

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def floors(site, payload_bytes, durable):
    """As many relays as the site has web processes, on the site's Redis and Postgres."""
    site.sql("CREATE TABLE IF NOT EXISTS relayed (room text, move text)")
    arguments = [str(payload_bytes), "durable" if durable else "bare"]
    relays = [Floor(site, arguments) for _ in site.webs]
    try:
        for relay in relays:
            relay.start()
        yield relays
    finally:
        for relay in relays:
            relay.kill()
