"""The floor: a stock Channels consumer that relays through Redis, with no database or rendering.

Run as `python -m tests.benchmarks.site.relay PORT PAYLOAD_BYTES`, with REDIS_URL set.
"""

import json
import os
import sys

from config.server.webserver import WebServer  # isort: skip (it installs daphne's reactor)
import django
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path


class Relay(AsyncWebsocketConsumer):
    padding = ""

    async def connect(self):
        self.group = self.scope["url_route"]["kwargs"]["code"]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send(self.board(0))

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data=None, bytes_data=None):
        board = self.board(int(json.loads(text_data)["turn"]) + 1)
        await self.channel_layer.group_send(self.group, {"type": "relay", "board": board})

    async def relay(self, event):
        await self.send(event["board"])

    def board(self, ply):
        return f'<div id="board" data-ply="{ply}" data-turn="{ply}" data-legal="1-5">{self.padding}'


if __name__ == "__main__":
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
    }
    settings.configure(CHANNEL_LAYERS={"default": layer})
    django.setup()
    Relay.padding = "x" * (int(sys.argv[2]) - len(Relay().board(0)))
    routes = URLRouter([path("ws/r/<code>/", Relay.as_asgi())])
    WebServer(routes, "127.0.0.1", int(sys.argv[1])).run()
