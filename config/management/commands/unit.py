from typing import Any

from config.datadir import DataDir
from config.management.commands import serve
from config.server.launcher import network, unit

PASSED_ON = ("domain", "host", "port", "http_port", "webs", "bots")


class Command(serve.Command):
    help = "Print a systemd unit that runs `serve` with these options and the present settings."

    def handle(self, *args: Any, data: DataDir, **options: Any) -> None:
        domain = serve.chosen_domain(options)
        ports = domain.ports if domain else [options["port"] or network.PORT]
        arguments = [
            f"--{name.replace('_', '-')}={options[name]}" for name in PASSED_ON if options[name]
        ]
        self.stdout.write(unit.unit(data, arguments, min(ports)))
        if names := unit.secret_names():
            self.stderr.write(
                f"Every user can read a unit, so it leaves out {', '.join(names)}. As "
                "crownhead.service, it will not start without /etc/crownhead.env: "
                "put each there as NAME=value, for root alone to read."
            )
