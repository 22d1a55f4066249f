from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.datadir import DataDir
from config.server import autobackup
from config.server.launcher import LaunchError, network, servers, supervisor
from config.server.launcher.domain import Domain, domain_name

MOST_PROCESSES = 64


def _count(text: str) -> int:
    if text not in map(str, range(1, MOST_PROCESSES + 1)):
        raise ArgumentTypeError(f"give a number from 1 to {MOST_PROCESSES}, not {text!r}")
    return int(text)


def chosen_domain(options: dict[str, Any]) -> Domain | None:
    if options["domain"]:
        return Domain.chosen(*(options[name] for name in ("domain", "host", "port", "http_port")))
    if options["http_port"]:
        raise LaunchError("--http-port goes with --domain. Without that, use --port.")
    return None


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, the web server and the workers."
    requires_system_checks: list[str] = []  # The web server runs them.

    def add_arguments(self, parser: ArgumentParser) -> None:
        network.add_address_arguments(parser)
        parser.set_defaults(host=None, port=None)  # They depend on --domain.
        parser.add_argument(
            "--domain",
            type=domain_name,
            metavar="NAME",
            help="serve HTTPS at this name, on port 443 of every address (localhost: 8443)",
        )
        parser.add_argument(
            "--http-port",
            type=network.port_number,
            metavar="PORT",
            help="redirect plain HTTP from here to --domain (default: 80 if --port is 443)",
        )
        servers.add_data_dir_argument(parser)
        default = f"(default: one for each core, up to {supervisor.MOST_BY_DEFAULT})"
        parser.add_argument("--webs", type=_count, metavar="N", help=f"web processes {default}")
        parser.add_argument("--bots", type=_count, metavar="N", help=f"bots' workers {default}")

    def handle(self, *args: Any, data: DataDir, **options: Any) -> None:
        domain = chosen_domain(options)

        def announce(url: str, network_url: str, local_root: Path | None) -> None:
            lines = [f"Crownhead is ready at {url}/"]
            if local_root:
                lines.append(f"Browsers will warn until you have them trust {local_root}.")
            if network_url:
                lines.append(f"On other devices on this network, open {network_url}/")
            if settings.PUBLIC_URL and not domain:
                lines.append(f"Share links use {settings.PUBLIC_URL}/")
            lines.append(autobackup.summary(data))
            stop = " Press Ctrl-C to stop." if self.stdout.isatty() else ""
            lines.append(f"Data is kept in {data.path}.{stop}")
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        supervisor.serve(
            data,
            network.HOST if options["host"] is None else options["host"],
            options["port"] or network.PORT,
            announce,
            domain=domain,
            webs=options["webs"],
            bots=options["bots"],
        )
