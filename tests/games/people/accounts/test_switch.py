"""Several people on one device."""

import pytest
from django.test import Client

from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.people.alerts.subscriptions import still_signed_in, subscribe
from games.players.models import FOR_GOOD, Player, User
from rooms.models import Room
from tests.cast import client_of, guest, new_room
from tests.games.people.accounts.people import (
    PASSWORD,
    claim,
    cookie_of,
    copy_of,
    log_in,
    logged_in,
    member,
    who,
)

pytestmark = pytest.mark.django_db

SWITCH = "/account/switch/"


@pytest.fixture
def ann():
    return guest("Ann")


@pytest.fixture
def tablet(ann):
    return client_of(ann)


def back_to(player, client):
    return client.post(SWITCH, {"player": player.public_id})


@pytest.mark.parametrize("path", ["/", "/practice/", "/rules/american/", "room", "challenge"])
def test_someone_with_a_name_is_not_asked_to_type_over_it(tablet, path):
    host = guest("Host")
    paths = {
        "room": new_room(host).get_absolute_url(),
        "challenge": f"/p/{host.public_id}/challenge/",
    }
    path = paths.get(path, path)
    page = tablet.get(path).text

    assert "Playing as <strong><bdi>Ann" in page
    assert f'href="{SWITCH}?next={path}">Not you?' in page
    assert "Your name" not in page
    assert "Your name" in Client().get(path).text


def test_two_guests_take_turns_and_keep_their_profiles(ann, tablet, signed_out):
    assert tablet.post(f"{SWITCH}?next=/practice/", {"name": "Bob"}).url == "/practice/"
    bob = who(tablet)
    assert (bob.name, bob != ann, signed_out) == ("Bob", True, [ann.pk])

    for player, other in ((ann, bob), (ann, bob), (bob, ann)):
        assert back_to(player, tablet).url == "/"
        assert (who(tablet), who(tablet).name) == (player, player.name)
        assert tablet.get(SWITCH).context["guests"] == [other]


def test_a_copy_of_the_cookie_never_follows_to_the_next_person(ann, tablet):
    copy = copy_of(tablet)
    tablet.post(SWITCH, {"name": "Bob"})
    claim(tablet, "bobby")

    assert (who(tablet).is_member, who(copy), copy.get(SWITCH).context["guests"]) == (True, ann, [])


@pytest.mark.parametrize("path", [SWITCH, "/rooms/"])
def test_a_copy_of_a_cookie_that_is_nobodys_does_not_follow_either(ann, tablet, path):
    copy = copy_of(tablet)
    client_of(ann).post("/account/sign-out-others/")
    tablet.post(path, {"name": "Bob"})

    assert (who(tablet).name, who(copy)) == ("Bob", None)


def test_a_double_tap_makes_one_guest(ann, tablet):
    for _ in range(2):
        tablet.post(SWITCH, {"name": "Bob", "press": "once"})
    assert (Player.objects.count(), tablet.get(SWITCH).context["guests"]) == (2, [ann])


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "account"])
def test_a_switch_leads_only_to_this_site(tablet, elsewhere):
    assert tablet.post(f"{SWITCH}?next={elsewhere}", {"name": "Bob"}).url == "/"


@pytest.mark.parametrize("fields", [{}, {"name": "x" * 25}, {"name": "a\0"}])
def test_a_refused_name_changes_nothing(fields):
    client = logged_in(mum := member("mum"))
    assert (client.post(SWITCH, fields).status_code, who(client)) == (422, mum)


def test_nobody_becomes_a_guest_whom_the_browser_has_not_been(ann, tablet):
    for public_id in (guest("Eve").public_id, "nobody", "\0"):
        assert tablet.post(SWITCH, {"player": public_id}).status_code == 403
    assert (back_to(ann, Client()).status_code, who(tablet)) == (403, ann)


@pytest.mark.parametrize(
    "since",
    [
        lambda ann: claim(client_of(ann), "annie"),
        lambda ann: merge(ann.pk, guest("Gran").pk),
        lambda ann: profiles.delete(ann.pk),
        lambda ann: client_of(ann).post("/account/sign-out-others/"),
        lambda ann: ann.delete(),
    ],
    ids=["claimed", "merged", "deleted", "signed out", "pruned"],
)
def test_an_earlier_guest_can_end(ann, tablet, since):
    tablet.post(SWITCH, {"name": "Bob"})
    since(ann)
    assert (back_to(ann, tablet).status_code, who(tablet).name) == (403, "Bob")
    assert tablet.get(SWITCH).context["guests"] == []


def test_a_member_must_log_in_again_and_the_guest_behind_them_is_kept(ann, tablet):
    mum, _ = member("mum"), new_room(ann)
    log_in(tablet, "mum")
    tablet.post(SWITCH, {"name": "Bob"})

    assert (who(tablet).name, back_to(mum, tablet).status_code) == ("Bob", 403)
    back_to(ann, tablet)
    assert who(tablet) == ann


@pytest.mark.parametrize(
    "then",
    [
        lambda tablet: tablet.post("/account/logout/"),
        lambda tablet: (User.objects.update(password="changed"), tablet.get("/")),
        lambda tablet: tablet.post("/account/sign-out-others/", follow=True),
        lambda tablet: profiles.delete(who(tablet).pk),
    ],
    ids=["logout", "a new password", "signing out others", "deletion"],
)
def test_earlier_guests_outlast_a_login(ann, tablet, then):
    tablet.post(SWITCH, {"name": "Bob"})
    claim(tablet, "bobby")
    then(tablet)
    back_to(ann, tablet)
    assert who(tablet) == ann


def test_a_banned_player_gets_no_new_guest_but_locks_out_no_earlier_one(ann, tablet):
    tablet.post(SWITCH, {"name": "Troll"})
    Player.objects.filter(name="Troll").update(banned_until=FOR_GOOD)

    assert tablet.post(SWITCH, {"name": "Eve"}).status_code == 403
    back_to(ann, tablet)
    assert (who(tablet), Player.objects.count()) == (ann, 2)


def test_the_next_person_gets_none_of_the_last_ones_alerts(ann, tablet):
    subscribe(ann, cookie_of(tablet), "https://web.push.apple.com/tablet", "key", "secret")
    assert len(still_signed_in(ann.pk)) == 1
    tablet.post(SWITCH, {"name": "Bob"})
    assert still_signed_in(ann.pk) == []


def test_an_old_tab_neither_renames_nor_plays_as_the_wrong_person(ann, tablet):
    tablet.post(SWITCH, {"name": "Bob"})

    for old_form in ({"profile": ann.public_id, "name": "Ann"}, {"profile": "", "name": "Cy"}):
        answer = tablet.post("/rooms/", old_form)
        assert (answer.status_code, "now playing as Bob" in answer.text) == (422, True)
    tablet.post(
        "/account/claim/", {"profile": ann.public_id, "username": "ann", "password": PASSWORD}
    )

    assert (who(tablet).name, who(tablet).is_guest, Room.objects.count()) == ("Bob", True, 0)


def test_a_rename_returns_to_its_form_and_an_old_tab_does_not_undo_it(ann, tablet):
    assert tablet.post("/account/name/?next=/practice/", {"name": "Annie"}).url == "/practice/"
    assert tablet.post("/rooms/", {"profile": ann.public_id, "name": "Ann"}).status_code == 302
    assert (who(tablet), who(tablet).name) == (ann, "Annie")
