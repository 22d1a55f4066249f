"""`serve`, with the processes that it chooses for this machine, on a private site's servers."""

from contextlib import contextmanager

import psutil

from config.server.launcher.servers import running
from config.server.launcher.site import Web
from tests.cast import eventually
from tests.harness.site import Site, free_port


@contextmanager
def served_site(*options):
    with Site(webs=0, lanes=[], durable=True) as site:
        web = Web("127.0.0.1", free_port(), site.env, site.data.logs / "serve.log")
        web.arguments[:1] = ["serve", *options, "--data-dir", str(site.data.path / "served")]
        with running(web), site.orm():
            eventually(lambda: site.sql("SELECT 1 FROM games_heartbeat"))
            yield site, web


def processes_of(web):
    return psutil.Process(web.pid).children()


def web_processes_of(web):
    return [each for each in processes_of(web) if "web" in each.cmdline()]
