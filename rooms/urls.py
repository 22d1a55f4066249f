from django.urls import path

from rooms.views import actions, rooms, watch

urlpatterns = [
    path("rooms/", rooms.create, name="create-room"),
    path("join/", rooms.join, name="join"),
    path("watch/", watch.watch, name="watch"),
    path("r/<str:code>/", rooms.room_page, name="room"),
    path("r/<str:code>/move/", actions.move, name="move"),
    *(
        path(f"r/<str:code>/{name}/", actions.room_action(action), name=name.replace("/", "-"))
        for name, action in actions.ACTIONS.items()
    ),
]
