from django.urls import path

from rooms.chat import views
from rooms.views.actions import room_action

urlpatterns = [
    path("blocked/", views.blocked, name="blocked"),
    path("r/<str:code>/people/", views.people, name="people"),
    *(
        path(f"r/<str:code>/{name}/", room_action(action), name=name)
        for name, action in views.ACTIONS.items()
    ),
]
