import pytest
from django.test import Client

from games.people.accounts import profiles
from games.people.alerts import subscriptions
from games.people.alerts.models import Alert, Subscription
from games.players import ownership
from games.players.identity import GUEST_KEY, member_of
from games.players.models import User
from tests.cast import client_of
from tests.games.people.alerts.support import alert, deliver, subscribed


def reached(player, *devices):
    before = [len(device.received) for device in devices]
    alert(player.pk, "News", link="/r/ABCDEF/")
    deliver()
    return [len(device.received) > count for device, count in zip(devices, before, strict=True)]


def logged_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def member(db):
    return member_of(User.objects.create_user("carol", password="a long enough phrase"))


# These two only read text: nothing is stored or sent.
@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:APA91b",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGuQ",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert subscriptions.service_of(endpoint) == endpoint.split("/")[2]


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.test/x",
        "https://fcm.googleapis.com@example.test/x",
        "https://example.test\\.push.apple.com/x",
        "https://example.test#.push.apple.com/x",
        "https://example.test/.push.apple.com/",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com/x\nHost: example.test",
        "https://127.0.0.1/x",
        "",
    ],
)
def test_no_other_endpoint_is(endpoint):
    assert subscriptions.service_of(endpoint) is None


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("endpoint", "https://example.test/x"),
        ("endpoint", "\0"),
        ("p256dh", "B" * 87),
        ("p256dh", ""),
        ("auth", "short"),
    ],
)
def test_a_bad_subscription_is_refused_by_its_field(service, ann, field, value):
    response = client_of(ann).post("/alerts/on/", service.new_device().fields | {field: value})

    assert response.status_code == 422
    assert field in response.text
    assert not Subscription.objects.exists()


def test_it_takes_a_player_and_a_site_with_a_key(service, ann, client, settings):
    fields = service.new_device().fields
    assert client.post("/alerts/on/", fields).status_code == 403
    settings.PUSH_KEY = ""
    assert client_of(ann).post("/alerts/on/", fields).status_code == 409


def test_a_browser_has_one_subscription_until_it_turns_alerts_off(service, ann):
    old, laptop = subscribed(service, ann), subscribed(service, ann)
    new = subscribed(service, client=old.client)
    new.client.post("/alerts/on/", new.fields)
    assert reached(ann, old, new, laptop) == [False, True, True]

    new.client.post("/alerts/off/")
    assert reached(ann, new, laptop) == [False, True]


def test_a_subscription_goes_to_whoever_the_browser_now_is(service, ann, bob):
    phone = subscribed(service, ann)
    client_of(bob).post("/alerts/on/", phone.fields)

    assert reached(ann, phone) + reached(bob, phone) == [False, True]


def test_only_the_newest_browsers_are_kept(service, ann):
    devices = [subscribed(service, ann) for _ in range(subscriptions.MOST_BROWSERS + 1)]

    assert reached(ann, *devices) == [False] + [True] * subscriptions.MOST_BROWSERS


def test_logging_out_ends_that_browsers_alerts(service, member):
    library, home = (subscribed(service, client=logged_in(member.user)) for _ in range(2))

    library.client.post("/account/logout/")

    assert Subscription.objects.count() == 1
    assert reached(member, library, home) == [False, True]


def test_a_browser_logged_out_by_a_new_password_gets_none(service, member):
    stolen = subscribed(service, client=logged_in(member.user))
    member.user.set_password("another long phrase")
    member.user.save()

    assert reached(member, stolen) == [False]
    assert not Subscription.objects.exists()


def test_a_merge_keeps_the_alerts_but_not_the_guests_old_cookie(service, ann, member):
    old_cookie, here = subscribed(service, ann), subscribed(service, client=logged_in(member.user))
    session = here.client.session
    session[GUEST_KEY] = ann.pk
    session.save()
    alert(ann.pk, "Your turn", link="/r/ABCDEF/")

    assert profiles.merge(ann.pk, member.pk)
    deliver()

    assert (old_cookie.titles, here.titles) == ([], ["Your turn"])


def test_deleting_a_profile_forgets_both(service, ann):
    subscribed(service, ann)
    alert(ann.pk, "Your turn", link="/r/ABCDEF/")

    profiles.delete(ann.pk)

    assert (Subscription.objects.count(), Alert.objects.count()) == (0, 0)


def test_the_download_lists_subscriptions_without_their_secrets(service, ann):
    phone = subscribed(service, ann)
    alert(ann.pk, "Your turn", link="/r/ABCDEF/")

    response = phone.client.get("/account/data.json")

    assert [each["service"] for each in response.json()["push_subscriptions"]] == [service.host]
    assert [each["title"] for each in response.json()["alerts"]] == ["Your turn"]
    assert not any(secret in response.text for secret in phone.fields.values())


def test_alerts_are_no_reason_to_keep_a_guest(service, ann):
    subscribed(service, ann)
    alert(ann.pk, "News", link="/")

    assert ownership.is_empty(ann)
