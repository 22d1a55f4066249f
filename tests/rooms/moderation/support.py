from django.contrib.auth.models import Group
from django.test import Client

from games.players.models import User
from tests import notices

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
    return notices.titles(player, style="warning")
