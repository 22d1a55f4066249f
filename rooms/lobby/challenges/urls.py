from django.urls import path

from rooms.lobby.challenges import invitations, views
from rooms.views.actions import Action, room_action

ANSWERS: dict[str, Action] = {
    "accept": lambda _, room, player: invitations.accept(room.pk, player),
    "decline": lambda _, room, player: invitations.decline(room.pk, player),
    "withdraw": lambda _, room, player: invitations.withdraw(room.pk, player),
}

urlpatterns = [
    path("p/<id:public_id>/challenge/", views.challenge, name="challenge"),
    path("account/challenges/", views.choose_who_may_challenge, name="account-challenges"),
    path("challenges/<str:code>/decline/", views.decline, name="challenge-decline-at-home"),
    *(
        path(f"r/<str:code>/challenge/{name}/", room_action(action), name=f"challenge-{name}")
        for name, action in ANSWERS.items()
    ),
]
