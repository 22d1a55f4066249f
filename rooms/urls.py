from django.urls import path

from rooms.display import inbox
from rooms.views import actions, rooms, watch

urlpatterns = [
    path("rooms/", rooms.create, name="create-room"),
    path("watch/", watch.watch, name="watch"),
    path("waiting/", inbox.count, name="waiting"),
    path("next/", inbox.next_game, name="next-game"),
    path("r/<str:code>/", rooms.room_page, name="room"),
    path("r/<str:code>/qr.svg", rooms.qr_code, name="room-qr"),
    path("r/<str:code>/move/", actions.move, name="move"),
    *(
        path(f"r/<str:code>/{name}/", actions.room_action(action), name=name.replace("/", "-"))
        for name, action in actions.ACTIONS.items()
    ),
]
