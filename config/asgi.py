"""The application that daphne runs. Importing it starts this process's heartbeat."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
http = get_asgi_application()

from config.shares import RoomShares  # noqa: E402
from games import database, uptime  # noqa: E402
from rooms.live.consumer import RoomConsumer  # noqa: E402

# Any path reaches the consumer, so that a wrong one is answered like a wrong code.
sockets = URLRouter([re_path(r"^(?:ws/r/(?P<code>[^/]*)/?$)?", RoomConsumer.as_asgi())])
application = ProtocolTypeRouter({"http": RoomShares(http), "websocket": sockets})

database.bound_waits(statement_seconds=15)
uptime.start_beating()
