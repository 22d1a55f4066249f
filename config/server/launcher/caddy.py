"""Caddy, which serves HTTPS in front of the web processes, and keeps its certificate fresh."""

import json
import logging
import os
import re
import socket
import ssl
import subprocess
from collections.abc import Iterable, Sequence
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from config.datadir import DataDir
from config.server.launcher import LaunchError, binaries, network
from config.server.launcher.domain import Domain, is_local
from config.server.launcher.process import Account, Process, spawn
from config.settings import environment

logger = logging.getLogger(__name__)

CADDYFILE = Path(__file__).with_name("Caddyfile")
LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"

_UNREACHED = re.compile(r"solving challenge|acme:error:(connection|dns|tls|unauthorized)")
# The steps of a failed attempt, which is reported as a whole, and a visitor who has left.
_NO_NEWS = {
    *("challenge failed", "validating authorization", "will retry"),
    "aborting with incomplete response",
}


class Caddy(Process):
    def __init__(self, data: DataDir, domain: Domain, webs: Sequence[int]) -> None:
        """`webs` are ports on loopback. Raises `LaunchError` if the domain cannot be served."""
        super().__init__("Caddy")
        self.domain = domain
        self.webs = webs
        self._stopping = False
        self.folder = data.path / "caddy"
        self.authority = _authority(domain.name)
        for port in domain.ports:
            self.address = network.free_address(domain.host, port)
        # A site that has its certificate starts even while DNS is down.
        if not any(self.folder.glob(f"certificates/*/{domain.name}")) and not domain.addresses():
            raise LaunchError(domain.fault())
        self.program = binaries.caddy_program()

    @property
    def local_root(self) -> Path | None:
        """The certificate that a browser must be told to trust, if the authority is Caddy's own."""
        return None if self.authority else self.folder / "pki/authorities/local/root.crt"

    def launch(self) -> None:
        self._stopping = False
        Account.current().make_private(self.folder)
        self._child = spawn(
            [self.program, "run", "--adapter", "caddyfile", "--config", CADDYFILE],
            self.orphan_signal,
            env={
                **os.environ,
                "HOME": str(self.folder),
                # Caddy keeps everything in a folder named `caddy` in these.
                "XDG_DATA_HOME": str(self.folder.parent),
                "XDG_CONFIG_HOME": str(self.folder.parent),
                "CROWNHEAD_PUBLIC_URL": self.domain.url,
                "CROWNHEAD_WEBS": " ".join(f"127.0.0.1:{port}" for port in self.webs),
                "CROWNHEAD_CADDY_OPTIONS": "\n".join(self._options()),
                "SITE_DIRECTIVES": "\n".join(self._directives()),
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            umask=0o077,
        )
        Thread(target=self._relay, args=[self._child.stdout], daemon=True).start()

    def ask_to_stop(self) -> None:
        self._stopping = self.running  # It would complain of each job that it cancels.
        super().ask_to_stop()

    def answers(self) -> bool:
        try:
            self._connect().close()
        except OSError:
            return False
        return True

    def has_certificate(self) -> bool:
        """Whether it completes a handshake. Whom to trust is for visitors to say."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        try:
            with self._connect() as connection:
                context.wrap_socket(connection, server_hostname=self.domain.name).close()
        except OSError:
            return False
        return True

    def _connect(self) -> socket.socket:
        # On `::` it takes IPv4 too, and a machine with IPv6 switched off has no `::1`.
        host = "127.0.0.1" if ip_address(self.address).is_unspecified else self.address
        return socket.create_connection((host, self.domain.port), 2)

    def _options(self) -> list[str]:
        domain = self.domain
        return [
            f"http_port {domain.http_port}" if domain.http_port else "auto_https disable_redirects",
            # Caddy leaves this port out of its redirects.
            "" if domain.url.endswith(f":{domain.port}") else f"https_port {domain.port}",
            environment.text("CROWNHEAD_CADDY_OPTIONS"),
        ]

    def _directives(self) -> list[str]:
        return [
            f"bind {self.address}",
            "respond /metrics 404" if len(self.webs) > 1 else "",
            *self._tls(),
        ]

    def _tls(self) -> list[str]:
        """Naming one authority keeps Caddy from falling back on another."""
        if not self.authority:
            return ["tls internal"]
        root = environment.text("CROWNHEAD_ACME_ROOT")
        plain = self.domain.http_port
        return [
            "tls {",
            "issuer acme {",
            f"dir `{self.authority}`",
            f"trusted_roots `{root}`" if root else "",
            f"alt_tlsalpn_port {self.domain.port}",
            f"alt_http_port {plain}" if plain else "disable_http_challenge",
            "}",
            "}",
        ]

    def _relay(self, output: Iterable[bytes]) -> None:
        for line in output:
            complaint = self.complaint_in(line.decode(errors="replace").strip())
            if complaint and not self._stopping:
                logger.error("%s", complaint)

    def complaint_in(self, line: str) -> str:
        """What an operator needs from a line of Caddy's log, if anything."""
        try:
            entry = dict(json.loads(line))
        except (ValueError, TypeError):
            return line and f"Caddy: {line}"
        message, error = entry.get("msg", ""), entry.get("error", "")
        if message == "could not get certificate from issuer":
            is_unreached = _UNREACHED.search(error)
            cause = self.domain.fault() if is_unreached else f"{self.authority} did not give one."
            return f"No new certificate: {cause} Caddy will try again. In detail: {error}"
        if entry.get("level") in ("info", "warn") or message in _NO_NEWS:
            return ""
        return f"Caddy: {message} {error}".strip()


def _authority(name: str) -> str:
    """The ACME directory, or "" for Caddy's own local authority."""
    url = environment.text("CROWNHEAD_ACME_URL")
    if url and not url.startswith("https://"):
        raise LaunchError(f"CROWNHEAD_ACME_URL must start with https://, not {url!r}.")
    root = environment.text("CROWNHEAD_ACME_ROOT")
    if root and not os.access(root, os.R_OK):
        raise LaunchError(f"CROWNHEAD_ACME_ROOT names {root}, which cannot be read.")
    return url or ("" if is_local(name) else LETS_ENCRYPT)
