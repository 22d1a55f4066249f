from datetime import timedelta

import pytest
from django.utils import timezone

from games.players.identity import player_of_session, rename
from games.players.models import FOR_GOOD, Player, User
from tests.cast import client_of, guest
from tests.games.people.accounts.people import member, who

pytestmark = pytest.mark.django_db


def test_looking_makes_no_player(client):
    client.get("/")
    assert not Player.objects.exists()
    assert player_of_session(None) is None
    assert player_of_session("no-such-session") is None


def test_a_typed_name_makes_one_guest_and_later_renames_them(client):
    client.post("/rooms/", {"name": "Ann"})
    client.post("/rooms/", {"name": ""})
    assert who(client).name == "Ann"
    client.post("/rooms/", {"name": "Annie"})
    assert Player.objects.get().name == "Annie"


def test_a_guest_keeps_a_name_that_later_becomes_a_username():
    client = client_of(guest("Ann"))
    member("ann")
    assert client.post("/rooms/", {"name": "Ann"}).status_code == 302


def test_a_banned_player_cannot_start_again_under_a_new_name():
    client = client_of(guest("Ann", banned_until=FOR_GOOD))
    assert client.post("/rooms/", {"name": "Eve"}).status_code == 403
    assert who(client).name == "Ann"


def test_a_visit_records_the_day_and_a_real_time_zone():
    client = client_of(guest(seen_at=timezone.now() - timedelta(days=9)))
    for zone in ("Africa/Lagos", "Mars/Olympus"):
        client.cookies["tz"] = zone
        client.get("/account/")
    assert who(client).time_zone == "Africa/Lagos"
    assert who(client).seen_at > timezone.now() - timedelta(minutes=1)


def test_a_late_rename_does_not_name_a_deleted_player():
    ann = guest()
    Player.objects.update(kind="former", name="Former player")
    rename(ann, "Annie")
    assert Player.objects.get().name == "Former player"


def test_staff_with_no_player_can_browse_and_then_play_as_a_member(client):
    boss = User.objects.create_superuser("boss")
    client.force_login(boss)
    assert [client.get(path).status_code for path in ("/", "/account/")] == [200, 200]
    assert who(client) is None
    client.post("/rooms/", {"name": "Bea"})
    assert (who(client).name, who(client).kind, who(client).user) == ("Bea", "member", boss)
