"""The floors: a stock Channels consumer that relays through Redis, with no rules or rendering.

The durable one first commits one INSERT, on a thread that keeps its connection. Run as
`python -m tests.benchmarks.site.relay PORT PAYLOAD_BYTES [durable]`, with the site's URLs set.
"""

import asyncio
import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import django
import psycopg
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


class DurableRelay(Relay):
    kept = threading.local()
    threads = ThreadPoolExecutor(4)

    async def receive(self, text_data=None, bytes_data=None):
        await asyncio.get_running_loop().run_in_executor(self.threads, self.store, text_data)
        await super().receive(text_data)

    def store(self, move):
        if not hasattr(self.kept, "cursor"):
            url = os.environ["DATABASE_URL"]
            self.kept.cursor = psycopg.connect(url, autocommit=True).cursor()
        self.kept.cursor.execute("INSERT INTO relayed VALUES (%s, %s)", [self.group, move])


if __name__ == "__main__":
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
    }
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    settings.CHANNEL_LAYERS = {"default": layer}
    django.setup()
    from config.server.webserver import WebServer  # It needs the site's apps.

    Relay.padding = "x" * (int(sys.argv[2]) - len(Relay().board(0)))
    consumer = DurableRelay if "durable" in sys.argv else Relay
    routes = URLRouter([path("ws/r/<code>/", consumer.as_asgi())])
    WebServer(routes, "127.0.0.1", int(sys.argv[1])).run()
