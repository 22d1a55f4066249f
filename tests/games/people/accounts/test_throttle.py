from datetime import timedelta
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from games.people.accounts.throttle import PASSWORDS
from games.players.models import User
from tests.games.people.accounts.people import PASSWORD, log_in, logged_in, member, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def two_tries(settings):
    settings.AXES_FAILURE_LIMIT = 2


def guess(times, username="ann", **extra):
    return [log_in(Client(), username, "wrong", **extra).status_code for _ in range(times)]


def test_ten_wrong_passwords_lock_the_username_for_a_quarter_of_an_hour(client):
    member()
    assert guess(5) + guess(5, "ANN") == [422] * 9 + [429]
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
    response = log_in(client)
    assert (response.status_code, who(client)) == (429, None)
    assert 240 < int(response["Retry-After"]) <= 300
    assert "Try again in 5 minutes" in response.text
    assert 'value="ann"' in response.text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    assert log_in(client).status_code == 302


def test_a_lockout_spares_classmates_and_the_owner_elsewhere(two_tries):
    member("ann"), member("bob")
    guess(2)
    assert log_in(Client(), "bob").status_code == 302
    assert log_in(Client(), REMOTE_ADDR="192.0.2.7").status_code == 302
    assert log_in(Client()).status_code == 429


def test_a_forwarded_address_counts_only_from_our_proxy(two_tries, settings):
    member()
    guess(2)
    forwarded = {"headers": {"X-Forwarded-For": "192.0.2.7"}}
    assert log_in(Client(), **forwarded).status_code == 429
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    assert log_in(Client(), **forwarded).status_code == 302


@pytest.mark.parametrize(("first", "second"), [("2001:db8::1", "2001:db8::2"), ("", "")])
def test_an_ipv6_network_or_a_missing_address_is_counted_as_one(two_tries, first, second):
    assert guess(1, REMOTE_ADDR=first) + guess(1, REMOTE_ADDR=second) == [422, 429]


def test_a_login_starts_the_count_again(two_tries):
    member()
    guess(1)
    log_in(Client())
    assert guess(1) == [422]


def test_the_admin_login_is_guarded_too(two_tries, client):
    User.objects.create_superuser("boss", password=PASSWORD)
    for password in ("wrong", "wrong", PASSWORD):
        response = client.post("/admin/login/", {"username": "boss", "password": password})
    assert (response.status_code, "Slow down" in response.text) == (429, True)
    assert int(response["Retry-After"]) > 0


def test_a_found_browser_cannot_guess_the_password_freely(two_tries):
    client, form = logged_in(member()), {"password": "wrong", "sure": "on"}
    assert [client.post("/account/delete/", form).status_code for _ in range(2)] == [422, 429]


def test_one_address_cannot_try_every_username(settings):
    settings.RATE_LIMITS = True
    PASSWORDS.spend("127.0.0.1", cost=299)
    assert guess(1, "ann") + guess(1, "bob") == [422, 429]
