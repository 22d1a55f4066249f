"""The name at which `serve --domain` answers over HTTPS, its ports, and the settings they imply."""

import re
import socket
from argparse import ArgumentTypeError
from contextlib import suppress
from dataclasses import dataclass

from config.server.launcher import LaunchError, network
from config.settings import environment

_LABEL = r"(?!-)[a-z0-9-]{1,63}(?<!-)"
_NAME = re.compile(rf"localhost|({_LABEL}\.)+(?=[a-z]){_LABEL}")


def domain_name(text: str) -> str:
    with suppress(UnicodeError):
        name = text.lower().removesuffix(".").encode("idna").decode()
        if len(name) < 254 and _NAME.fullmatch(name):
            return name
    raise ArgumentTypeError(f"give only a name, such as play.example.org, not {text!r}")


def is_local(name: str) -> bool:
    return name.rpartition(".")[2] == "localhost"


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    host: str
    """The address to listen on."""
    port: int
    http_port: int | None
    """Where plain HTTP is redirected, if anywhere."""
    url: str

    @classmethod
    def chosen(
        cls, name: str, host: str | None, port: int | None, http_port: int | None
    ) -> "Domain":
        """With a default for whatever the command line left out."""
        everywhere = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
        host = host or ("127.0.0.1" if is_local(name) else everywhere)
        port = port or (8443 if is_local(name) else 443)
        http_port = http_port or (80 if port == 443 else None)
        if port == (http_port or 80):
            raise LaunchError(f"Port {port} is for plain HTTP; give --port another, for HTTPS.")
        own = f"https://{name}:{port}".removesuffix(":443")
        url = environment.origin("CROWNHEAD_PUBLIC_URL") or own
        # A router may forward port 443 to ours.
        if url not in (own, f"https://{name}"):
            raise LaunchError(f"CROWNHEAD_PUBLIC_URL is {url}, but --domain means {own}. Unset it.")
        return cls(name, host, port, http_port, url)

    @property
    def ports(self) -> list[int]:
        return [self.port, self.http_port] if self.http_port else [self.port]

    @property
    def settings(self) -> dict[str, str]:
        found = {"CROWNHEAD_PUBLIC_URL": self.url, "CROWNHEAD_TRUSTED_PROXIES": "127.0.0.1"}
        # HSTS takes in every port, so it would shut a browser out of all else on localhost.
        if is_local(self.name) and not environment.text("CROWNHEAD_HSTS_SECONDS"):
            found["CROWNHEAD_HSTS_SECONDS"] = "0"
        return found

    def addresses(self) -> list[str]:
        """Where the name points."""
        if is_local(self.name):
            return ["127.0.0.1"]
        with suppress(OSError):
            return sorted({str(found[4][0]) for found in socket.getaddrinfo(self.name, None)})
        return []

    def fault(self) -> str:
        """Why an authority may fail to reach us. Behind a router, only it can tell for sure."""
        addresses = self.addresses()
        if not addresses:
            return f"{self.name} points nowhere. Give it a DNS record with this machine's address."
        if others := [each for each in addresses if not network.is_ours(each)]:
            return (
                f"{self.name} points to {' and '.join(others)}, not to this machine. "
                "Correct its DNS record, or forward ports 80 and 443 from there."
            )
        return f"{self.name} points here, so check that ports 80 and 443 are open to the internet."
