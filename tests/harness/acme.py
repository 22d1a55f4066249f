"""Pebble, a certificate authority for tests, with a DNS server that points every name here."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
import requests

from config.server.launcher.process import Process
from config.server.launcher.servers import running
from tests.harness.site import free_port


def needs(program):
    """Skips a test where `program` is not installed, except in CI."""
    missing = not shutil.which(program) and not os.environ.get("REQUIRE_HTTPS")
    return pytest.mark.skipif(missing, reason=f"{program} is not installed")


class Listener(Process):
    def __init__(self, command, ports, folder):
        super().__init__(command[0], folder / f"{command[0]}.log")
        self.command, self.ports = command, ports

    def launch(self):
        quick = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
        self._spawn(self.command, {"PATH": os.environ["PATH"], **quick}, cwd=self.log.parent)

    def answers(self):
        return all(map(is_open, self.ports))


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pebble(folder, *, https_port, http_port, seconds):
    """Gives a site's settings. Certificates last `seconds`, and `folder`/root.pem signs them."""
    acme, management, dns, dns_management = (free_port() for _ in range(4))
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=Pebble "
        "-days 1 -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out pebble.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    settings = {
        "listenAddress": f"127.0.0.1:{acme}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": "pebble.pem",
        "privateKey": "key.pem",
        "httpPort": http_port,
        "tlsPort": https_port,
        "certificateValidityPeriod": seconds,
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
    names = [
        *("pebble-challtestsrv", "-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="),
        *(f"-dns01=127.0.0.1:{dns}", f"-management=127.0.0.1:{dns_management}"),
    ]
    authority = ["pebble", "-config=pebble.json", f"-dnsserver=127.0.0.1:{dns}"]
    with (
        running(Listener(names, [dns_management], folder)),
        running(Listener(authority, [acme, management], folder)),
        requests.Session() as session,
    ):
        session.trust_env = False
        root = session.get(f"https://127.0.0.1:{management}/roots/0", verify=folder / "pebble.pem")
        (folder / "root.pem").write_text(root.text)
        yield {
            "CROWNHEAD_ACME_URL": f"https://127.0.0.1:{acme}/dir",
            "CROWNHEAD_ACME_ROOT": str(folder / "pebble.pem"),
        }
