from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.datadir import DataDir
from config.server.launcher import network, servers, supervisor

MOST_PROCESSES = 64


def _count(text: str) -> int:
    if text not in map(str, range(1, MOST_PROCESSES + 1)):
        raise ArgumentTypeError(f"give a number from 1 to {MOST_PROCESSES}, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, the web server and the workers."
    requires_system_checks: list[str] = []  # The web server runs them.

    def add_arguments(self, parser: ArgumentParser) -> None:
        network.add_address_arguments(parser)
        servers.add_data_dir_argument(parser)
        default = f"(default: one for each core, up to {supervisor.MOST_BY_DEFAULT})"
        parser.add_argument("--webs", type=_count, metavar="N", help=f"web processes {default}")
        parser.add_argument("--bots", type=_count, metavar="N", help=f"bots' workers {default}")

    def handle(self, *args: Any, host: str, port: int, data: DataDir, **options: Any) -> None:
        def announce(local_url: str, network_url: str) -> None:
            lines = [f"Crownhead is ready at {local_url}/"]
            if network_url:
                lines.append(f"On other devices on this network, open {network_url}/")
            if settings.PUBLIC_URL:
                lines.append(f"Share links use {settings.PUBLIC_URL}/")
            lines.append(f"Data is kept in {data.path}. Press Ctrl-C to stop.")
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        supervisor.serve(
            data, host, port, announce, webs=options.get("webs"), bots=options.get("bots")
        )
