from django.urls import re_path

from rooms.consumers import PlayerConsumer, RoomConsumer

websocket_urlpatterns = [
    re_path(r"^ws/waiting/$", PlayerConsumer.as_asgi()),
    # Last, since any other path comes here too, to be answered like a wrong code.
    re_path(r"^(?:ws/r/(?P<code>[^/]*)/?$)?", RoomConsumer.as_asgi()),
]
