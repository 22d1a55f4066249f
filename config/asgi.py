"""The application that daphne runs. Importing it starts this process's heartbeat."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.handler import Handler  # noqa: E402
from config.shares import RoomShares  # noqa: E402
from config.staticfiles import StaticFiles  # noqa: E402
from games import database, uptime  # noqa: E402
from rooms.live.consumer import RoomConsumer  # noqa: E402

http = StaticFiles(Handler())
# Any path reaches the consumer, so that a wrong one is answered like a wrong code.
sockets = URLRouter([re_path(r"^(?:ws/r/(?P<code>[^/]*)/?$)?", RoomConsumer.as_asgi())])
application = ProtocolTypeRouter({"http": RoomShares(http), "websocket": sockets})

database.bound_waits(statement_seconds=15)
uptime.start_beating()
