"""The session cookie has its own name, and `sessionid` is read but never written."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.players.identity import player_of_session
from games.players.sessions import session_key
from tests.games.people.accounts.people import claim, cookie_of, log_in, logged_in, member, who

pytestmark = pytest.mark.django_db

ANOTHER_SITES = "k" * 32


def new_guest(client, name="Ann"):
    client.post("/rooms/", {"name": name})
    return client


def holding(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def seen_as(client):
    return player_of_session(session_key({name: c.value for name, c in client.cookies.items()}))


def test_a_new_guest_gets_only_our_own_name(client):
    assert new_guest(client).cookies.keys() == {"crownhead_session"}


def test_the_old_name_is_copied_so_that_another_site_can_take_it(client):
    ann = who(new_guest(client))
    browser = holding(sessionid=cookie_of(client))

    response = browser.get("/")
    assert "sessionid" not in response.cookies
    assert response.cookies["crownhead_session"]["max-age"] >= 365 * 24 * 3600
    assert "crownhead_session" not in browser.get("/").cookies

    browser.cookies["sessionid"] = ANOTHER_SITES
    assert browser.get("/").context["visitor"] == ann


@pytest.mark.parametrize("theirs", [ANOTHER_SITES, ".eJxVjEEO:1tXk:signed", "nul\0" * 8])
def test_another_sites_cookie_is_neither_used_nor_touched(theirs):
    browser = holding()
    browser.cookies["sessionid"] = theirs
    assert browser.get("/").cookies.keys() == {"csrftoken"}

    new_guest(browser)
    claim(browser)
    assert who(browser).user.username == "ann"
    browser.post("/account/logout/")

    assert browser.cookies["sessionid"].value == theirs
    assert not Session.objects.filter(pk=ANOTHER_SITES).exists()


@pytest.mark.parametrize("pages_first", [0, 1])
def test_logging_out_ends_a_login_held_under_the_old_name(pages_first):
    ann = member()
    browser = holding(sessionid=cookie_of(logged_in(ann)))
    for _ in range(pages_first):
        browser.get("/")
    assert seen_as(browser) == ann

    browser.post("/account/logout/")
    assert seen_as(browser) is None


def test_logging_out_ends_the_logins_under_both_names():
    ann = member()
    browser = logged_in(ann)
    browser.cookies["sessionid"] = cookie_of(logged_in(ann))

    browser.post("/account/logout/")
    assert seen_as(browser) is None


def test_logging_in_gives_the_old_cookie_nothing(client):
    ann, old = member(), cookie_of(new_guest(client, "Guest"))
    browser = holding(sessionid=old)

    log_in(browser)
    assert seen_as(browser) == ann
    assert player_of_session(old).name == "Guest"
