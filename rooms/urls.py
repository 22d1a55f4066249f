from django.urls import path

from rooms import actions, entrance, page, watch

urlpatterns = [
    path("rooms/", entrance.create, name="create-room"),
    path("join/", entrance.join, name="join"),
    path("watch/", watch.watch, name="watch"),
    path("r/<str:code>/", page.room_page, name="room"),
    path("r/<str:code>/move/", actions.move, name="move"),
    *(
        path(f"r/<str:code>/{name}/", actions.room_action(action), name=name.replace("/", "-"))
        for name, action in actions.ACTIONS.items()
    ),
]
