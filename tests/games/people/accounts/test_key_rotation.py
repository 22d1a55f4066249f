"""The secret key changes, and the old one is kept as a fallback."""

import pytest
from django.contrib.sessions.models import Session

from tests.cast import client_of, guest
from tests.games.people.accounts.people import cookie_of, logged_in, member, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def rotate(settings):
    def rotate():
        settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY]
        settings.SECRET_KEY = "a new key " * 6

    return rotate


def stored():
    return list(Session.objects.values_list())


def test_a_socket_knows_the_member_and_leaves_their_session_alone(rotate):
    ann = member()
    client, before = logged_in(ann), stored()
    rotate()
    assert [who(client), who(client)] == [ann, ann]
    assert stored() == before
    assert client.get("/account/").context["visitor"] == ann


def test_a_page_keeps_the_cookie_that_other_tabs_are_sending(rotate, settings):
    ann = member()
    client = logged_in(ann)
    cookie = cookie_of(client)
    rotate()
    assert client.get("/account/").context["visitor"] == ann
    assert cookie_of(client) == cookie

    settings.SECRET_KEY_FALLBACKS = []
    assert who(client) == ann


def test_a_guest_is_still_known(rotate):
    ann = guest()
    client = client_of(ann)
    rotate()
    assert who(client) == client.get("/").context["visitor"] == ann


def test_a_changed_password_still_ends_the_login(rotate):
    ann = member()
    client = logged_in(ann)
    rotate()
    ann.user.set_password("green men jump")
    ann.user.save()
    assert who(client) is None
    assert not client.get("/").context["visitor"]
    assert stored() == []
