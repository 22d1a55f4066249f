import logging
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils.module_loading import import_string

from config.server.launcher import network
from config.server.launcher.site import require_host_name

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run one web process, for pages and sockets. Postgres and Redis must be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        network.add_address_arguments(parser)
        parser.add_argument(
            "--fd", type=int, help="an inherited listening socket, to use in place of the address"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from config.server.webserver import WebServer  # Importing it installs Twisted's reactor.

        listener = None
        if options.get("fd") is None:
            address = network.free_address(host, port)
        else:
            listener = network.inherited(options["fd"])
            address, port = listener.getsockname()[:2]
        if not ip_address(address).is_loopback:
            require_host_name()
        if settings.PUBLIC_URL.startswith("https://") and not settings.TRUSTED_PROXIES:
            logger.warning(
                "CROWNHEAD_TRUSTED_PROXIES is not set, so cookies are not marked secure and "
                "all visitors through a proxy share its address and its rate limits."
            )
        WebServer(import_string(settings.ASGI_APPLICATION), address, port, listener).run()
