"""The application that daphne runs. Importing it starts this process's heartbeat."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.handler import Handler  # noqa: E402
from config.server.shares import RoomShares  # noqa: E402
from config.server.staticfiles import StaticFiles  # noqa: E402
from games.lib import database  # noqa: E402
from games.play import outages  # noqa: E402
from rooms.api.consumers import BotRoutes  # noqa: E402
from rooms.events import routing as events  # noqa: E402
from rooms.lobby import routing as lobby  # noqa: E402
from rooms.lobby.consumers import home_pages  # noqa: E402
from rooms.routing import websocket_urlpatterns  # noqa: E402
from rooms.sockets.audience import audiences  # noqa: E402

http = StaticFiles(Handler())
sockets = URLRouter(
    [*events.websocket_urlpatterns, *lobby.websocket_urlpatterns, *websocket_urlpatterns]
)
application = ProtocolTypeRouter({"http": BotRoutes(RoomShares(http)), "websocket": sockets})

database.bound_waits(statement_seconds=15)
outages.start_beating()
# A process must announce itself before it has a socket, or the others never hand it any.
twisted_loop.call_soon(audiences)
twisted_loop.call_soon(home_pages)
