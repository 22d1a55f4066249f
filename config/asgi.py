"""The application that daphne runs. Importing it starts this process's heartbeat."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.handler import Handler  # noqa: E402
from config.shares import RoomShares  # noqa: E402
from config.staticfiles import StaticFiles  # noqa: E402
from games import database, uptime  # noqa: E402
from rooms.events import routing as events  # noqa: E402
from rooms.routing import websocket_urlpatterns  # noqa: E402

http = StaticFiles(Handler())
sockets = URLRouter([*events.websocket_urlpatterns, *websocket_urlpatterns])
application = ProtocolTypeRouter({"http": RoomShares(http), "websocket": sockets})

database.bound_waits(statement_seconds=15)
uptime.start_beating()
