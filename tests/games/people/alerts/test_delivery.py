import time

import pytest
from django.db import transaction

from games.people.alerts import delivery, keys, push
from games.people.alerts.models import Alert, Subscription
from games.people.alerts.outbox import withdraw
from tests.cast import client_of
from tests.games.people.alerts.support import alert, deliver, subscribed, time_passes
from tests.harness.push import PUSH_KEY

ROOM = "/r/ABCDEF/"


def test_an_alert_reaches_each_browser_once_encrypted_and_signed(service, ann, bob):
    phone, laptop, other = (subscribed(service, player) for player in (ann, ann, bob))

    alert(ann.pk, "Your turn", "Zoë <b>李雷</b> moved.", link=ROOM)
    deliver()
    deliver(days=1)

    [message] = phone.received
    assert (message["title"], message["body"]) == ("Your turn", "Zoë <b>李雷</b> moved.")
    assert message["link"] == ROOM
    assert message["signer"] == keys.public_key(PUSH_KEY)
    assert message["claims"]["aud"] == f"https://{service.host}"
    assert "ABCDEF" not in str(message["headers"])
    assert (laptop.titles, other.titles) == (["Your turn"], [])
    assert not Alert.objects.exists()


def test_nothing_is_stored_for_someone_who_has_not_asked(ann):
    alert(ann.pk, "Your turn", link=ROOM)

    assert not Alert.objects.exists()


def test_an_alert_is_undone_with_its_cause(service, ann):
    phone = subscribed(service, ann)
    with transaction.atomic():
        alert(ann.pk, "Your turn", link=ROOM)
        transaction.set_rollback(True)

    deliver()

    assert not phone.received


def test_a_newer_alert_replaces_the_older_here_and_at_the_service(service, ann):
    phone = subscribed(service, ann)
    for title, link in [("Old", ROOM), ("New", ROOM), ("Elsewhere", "/r/GHJKLM/")]:
        alert(ann.pk, title, link=link)
    deliver()
    alert(ann.pk, "Newest", link=ROOM)
    deliver()

    topics = {message["title"]: message["headers"]["Topic"] for message in phone.received}
    assert topics.keys() == {"New", "Elsewhere", "Newest"}
    assert topics["New"] == topics["Newest"] != topics["Elsewhere"]


def test_a_withdrawn_alert_is_not_sent(service, ann):
    phone = subscribed(service, ann)
    alert(ann.pk, "A challenge", link=ROOM)
    withdraw([ann.pk], ROOM)

    deliver()

    assert not phone.received


@pytest.mark.parametrize(
    ("shown_under", "page", "sent"),
    [("", ROOM, False), ("", "/", True), ("", "/r/GHJKLM/", True), ("/", "/rules/", False)],
)
def test_a_page_in_sight_on_any_device_stops_its_own_news(service, ann, shown_under, page, sent):
    phone = subscribed(service, ann)
    alert(ann.pk, "News", link=ROOM, shown_under=shown_under)
    delivery.deliver_due()

    assert client_of(ann).post("/alerts/seen/", {"page": page}).status_code == 204
    deliver()

    assert bool(phone.received) is sent


def test_only_ones_own_pages_count_and_only_once_asked(service, ann, bob):
    phone = subscribed(service, ann)
    alert(ann.pk, "News", link=ROOM)
    phone.client.post("/alerts/seen/", {"page": ROOM})
    delivery.deliver_due()
    client_of(bob).post("/alerts/seen/", {"page": ROOM})

    deliver()

    assert phone.titles == ["News"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_removed(service, ann, status):
    old, new = subscribed(service, ann), subscribed(service, ann)
    old.status = status
    alert(ann.pk, "News", link=ROOM)

    deliver()

    assert [each.endpoint for each in Subscription.objects.all()] == [new.endpoint]
    assert not Alert.objects.exists()


@pytest.mark.parametrize(("status", "attempts"), [(503, 5), (429, 5), (406, 5), (400, 1), (403, 1)])
def test_retries_are_bounded_and_spare_the_other_browsers(service, ann, status, attempts):
    failing, well = subscribed(service, ann), subscribed(service, ann)
    failing.status = status
    alert(ann.pk, "News", link=ROOM)

    deliver()
    deliver(seconds=30)
    assert len(failing.received) == 1
    for _ in range(6):
        deliver(days=1)

    assert (len(failing.received), len(well.received)) == (attempts, 1)
    assert (Alert.objects.count(), Subscription.objects.count()) == (0, 2)


def test_a_service_that_hangs_is_given_up_on_and_tried_again(service, ann, monkeypatch):
    phone = subscribed(service, ann)
    phone.delay = 2
    with monkeypatch.context() as patch:
        patch.setattr(push, "TIMEOUT_SECONDS", 0.3)
        alert(ann.pk, "News", link=ROOM)
        deliver()
    assert Alert.objects.get().attempts == 1

    phone.delay = 0
    deliver(minutes=1)

    assert phone.titles[-1] == "News"
    assert not Alert.objects.exists()


def test_a_redirect_is_not_followed(service, ann):
    phone = subscribed(service, ann)
    phone.status, phone.location = 307, phone.endpoint
    alert(ann.pk, "News", link=ROOM)

    deliver()
    deliver(days=1)

    assert len(phone.received) == 1


def test_a_service_struck_off_the_setting_gets_nothing_more(service, ann, settings):
    phone = subscribed(service, ann)
    settings.PUSH_SERVICES = []
    alert(ann.pk, "News", link=ROOM)

    deliver()

    assert not phone.received
    assert not Subscription.objects.exists()


def test_an_attempt_that_kills_the_worker_is_made_again(service, ann, monkeypatch):
    phone = subscribed(service, ann)
    alert(ann.pk, "News", link=ROOM)
    with monkeypatch.context() as patch:
        patch.setattr(push, "send_all", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            deliver()

    time_passes(minutes=1)
    deliver()

    assert phone.titles == ["News"]


def test_a_retry_waits_for_as_long_as_the_service_asks(service, ann):
    phone = subscribed(service, ann)
    phone.status, phone.retry_after = 406, "900"
    alert(ann.pk, "News", link=ROOM)
    deliver()

    deliver(minutes=14)
    assert len(phone.received) == 1
    deliver(minutes=1)
    assert len(phone.received) == 2


def test_a_refusal_is_logged_with_its_reason_and_no_secret(service, ann, monkeypatch):
    phone, lines = subscribed(service, ann), []
    phone.status, phone.text = 403, f'{{"reason":"BadJwtToken","at":"{phone.endpoint}"}}'
    monkeypatch.setattr(push.logger, "warning", lambda text, *values: lines.append(text % values))
    alert(ann.pk, "News", link=ROOM)

    deliver()

    assert lines == [f"{service.host} answered a push with 403 (BadJwtToken)."]


def test_one_token_serves_until_it_is_about_to_expire(service, ann, monkeypatch):
    phone, start = subscribed(service, ann), time.time()
    monkeypatch.setattr(keys, "_tokens", {})
    for hours in (0, 11, 11.9):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
            alert(ann.pk, "News", link=ROOM)
            deliver()

    first, second, third = (each["headers"]["Authorization"] for each in phone.received)
    assert first == second != third
    assert phone.received[0]["claims"]["exp"] == int(start) + 12 * 3600


@pytest.mark.parametrize(
    ("names", "contact"),
    [
        (["play.example.org", "192.168.1.5"], "https://play.example.org"),
        (["192.168.1.5", "*", ".example.org"], "https://example.org"),
        (["localhost", "club.local", "club.localhost", "[::1]"], "mailto:nobody@example.com"),
        ([], "mailto:nobody@example.com"),
    ],
)
def test_the_sender_is_never_a_local_name(settings, names, contact):
    settings.HOST_NAMES = names

    assert keys.contact() == contact


def test_google_is_given_no_topic(service, settings):
    """The requests are only built."""
    settings.PUSH_SERVICES = ["fcm.googleapis.com", "web.push.apple.com"]
    message, fields = push.Message({}, ROOM, 60, urgent=True), service.new_device().fields

    requests = [
        push.request_for(message, Subscription(**fields | {"endpoint": f"https://{host}/x"}))
        for host in settings.PUSH_SERVICES
    ]

    assert [request.has_header("Topic") for request in requests] == [False, True]
