from django.urls import path

from rooms.views import actions, rooms, waiting, watch

urlpatterns = [
    path("rooms/", rooms.create, name="create-room"),
    path("join/", rooms.join, name="join"),
    path("watch/", watch.watch, name="watch"),
    path("waiting/", waiting.count, name="waiting"),
    path("next/", waiting.next_game, name="next-game"),
    path("r/<str:code>/", rooms.room_page, name="room"),
    path("r/<str:code>/qr.svg", rooms.qr_code, name="room-qr"),
    path("r/<str:code>/move/", actions.move, name="move"),
    *(
        path(f"r/<str:code>/{name}/", actions.room_action(action), name=name.replace("/", "-"))
        for name, action in actions.ACTIONS.items()
    ),
]
