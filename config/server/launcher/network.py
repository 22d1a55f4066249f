"""Ports, and the addresses by which other devices reach this machine."""

import errno
import fcntl
import socket
import struct
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from config.server.launcher import LaunchError

HOST, PORT = "127.0.0.1", 8000
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=HOST,
        help=f"the address to listen on; 0.0.0.0 lets other devices in (default: {HOST})",
    )
    parser.add_argument("--port", type=port_number, default=PORT, help=f"(default: {PORT})")


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and 0 < int(text) < 65536):
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def free_address(host: str, port: int) -> str:
    """The numeric form of `host`, having checked that we could listen there."""
    with listen(host, port) as probe:
        return probe.getsockname()[0]


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, from which several processes may take connections."""
    try:
        # After a restart every browser comes back at once.
        return socket.create_server(
            (host, port), family=_family(host), backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise LaunchError(
                f"Port {port} is already in use; stop the program that has it, or choose another."
            ) from None
        if code == errno.EACCES:
            raise LaunchError(
                f"This user may not listen on port {port}. Choose one from 1024, or run the site "
                "as the service that `crownhead unit` prints, which may."
            ) from None
        raise LaunchError(f"Cannot listen on {host!r}: not an address of this machine.") from None


def is_ours(address: str) -> bool:
    with suppress(OSError), socket.socket(_family(address)) as probe:
        probe.bind((address, 0))
        return True
    return False


def reachable(address: str) -> str:
    """Where to connect to a server that listens on `address`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def _family(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET


def inherited(descriptor: int) -> socket.socket:
    with suppress(OSError, OverflowError, ValueError):
        listener = socket.socket(fileno=descriptor)
        if listener.family in (socket.AF_INET, socket.AF_INET6):
            listener.setblocking(False)
            return listener
    raise LaunchError(f"File descriptor {descriptor} is not a TCP socket.")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone nearby most likely reaches first."""
    found = {}
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("32s", interface.encode()))
                found[interface] = ip_address(answer[20:24])
    routed = _default_interfaces()
    ranked = sorted(found, key=lambda name: (found[name].is_link_local, name not in routed))
    return [str(found[name]) for name in ranked if not found[name].is_loopback]


def _default_interfaces() -> set[str]:
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}
