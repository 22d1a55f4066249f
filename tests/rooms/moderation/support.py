from django.contrib.auth.models import Group
from django.test import Client

from games.players.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"


def new_moderator(username="mo"):
    user = User.objects.create(username=username, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def logged_in(user):
    client = Client()
    client.force_login(user, BACKEND)
    return client


def titles(player):
    return list(
        player.notices.filter(style="warning").order_by("pk").values_list("title", flat=True)
    )
