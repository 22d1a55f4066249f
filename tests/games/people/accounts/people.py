"""Members, and the forms that they fill in."""

import re

from django.conf import settings
from django.test import Client

from games.players.identity import player_of_session
from games.players.models import Player, User

PASSWORD = "purple king hops"


def member(username="ann", name=None, **fields):
    user = User.objects.create_user(username, password=PASSWORD)
    return Player.objects.create(name=name or username.title(), kind="member", user=user, **fields)


def log_in(client, username="ann", password=PASSWORD, **extra):
    return client.post("/account/login/", {"username": username, "password": password}, **extra)


def logged_in(player):
    client = Client()
    log_in(client, player.user.username)
    return client


def claim(client, username="ann", password=PASSWORD):
    return client.post("/account/claim/", {"username": username, "password": password}, follow=True)


def code_in(response):
    found = re.search(r"\b(?:[2-9A-Z]{4}-){4}[2-9A-Z]{4}\b", response.text)
    return found and found[0]


def cookie_of(client):
    cookie = client.cookies.get(settings.SESSION_COOKIE_NAME)
    return cookie and cookie.value


def copy_of(client):
    """As an app on an iPhone's home screen starts."""
    copy = Client()
    copy.cookies[settings.SESSION_COOKIE_NAME] = cookie_of(client)
    return copy


def who(client):
    return player_of_session(cookie_of(client))
