import pytest
from django.test import Client

from games.players.identity import player_of_session
from games.players.models import FOR_GOOD, Player, User
from tests.cast import client_of, guest, new_room
from tests.games.people.accounts.people import (
    PASSWORD,
    claim,
    cookie_of,
    log_in,
    logged_in,
    member,
    who,
)

pytestmark = pytest.mark.django_db


def test_claiming_keeps_the_same_player(signed_out):
    ann = guest("Annie", muted_until=FOR_GOOD)
    room, client = new_room(ann), client_of(ann)
    claim(client)
    now = who(client)
    assert (now, now.name, now.kind, now.is_muted) == (ann, "Annie", "member", True)
    assert now.seats.get().game == room.game
    assert signed_out == [ann.pk]


def test_someone_who_has_not_played_can_make_an_account(client):
    claim(client, "李雷")
    assert (who(client).name, who(client).kind) == ("李雷", "member")


def test_a_copy_of_the_guests_cookie_gains_nothing_by_a_login():
    member("ann")
    client = client_of(before := guest())
    copy = cookie_of(client)
    log_in(client)
    assert who(client).is_member
    assert player_of_session(copy) == before


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [
        ("BOB", PASSWORD, "is taken"),
        ("b\u043eb", PASSWORD, "is taken"),
        ("Pebble", PASSWORD, "one of the bots"),
        ("admin", PASSWORD, "badge"),
        ("a", PASSWORD, "from 2 to 24"),
        ("x" * 25, PASSWORD, "from 2 to 24"),
        ("x" * 5000, PASSWORD, "too long"),
        ("ann lee", PASSWORD, "letters, digits"),
        ("a\x00n", PASSWORD, "Null characters"),
        ("", PASSWORD, "Type a username"),
        ("ann", "hop", "too short"),
        ("ann", "password1", "anyone would guess"),
        ("ann", "830571946205", "digits alone"),
        ("annabelle_k", "annabelle_k1", "too like your username"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_refused_claim_says_why_and_keeps_the_username(username, password, cause):
    member("bob")
    client = client_of(guest())
    response = claim(client, username, password)
    assert response.status_code == 422
    assert cause in response.text
    assert response.context["claim"]["username"].value() == username
    assert f'value="{password}"' not in response.text
    assert who(client).is_guest


@pytest.mark.parametrize(
    ("username", "typed"),
    [
        ("Ann", " aNN "),
        ("Иван", "ИВАН"),
        ("N\u03b9\u03ba\u03bf\u03b7", "N\u0399\u039a\u039f\u0397"),
    ],
)
def test_a_username_logs_in_whatever_its_case(client, username, typed):
    player = member(username)
    assert log_in(client, typed).url == "/me/"
    assert who(client) == player


def test_a_wrong_password_and_an_unknown_or_disabled_user_read_alike(client):
    member("ann"), member("off")
    User.objects.filter(username="off").update(is_active=False)
    for username, password in (("ann", "wrong"), ("nobody", PASSWORD), ("off", PASSWORD)):
        response = log_in(client, username, password)
        assert (response.status_code, "do not match" in response.text) == (422, True)
    assert who(client) is None


def test_staff_get_a_player_on_logging_in_and_keep_their_email_private(client):
    boss = User.objects.create_superuser("bea@example.org", password=PASSWORD)
    client.force_login(boss)
    before = cookie_of(client)
    log_in(client, "Bea@example.org")
    assert (who(client).name, who(client).user) == ("bea", boss)
    assert cookie_of(client) != before
    assert "no recovery code" in client.get("/account/").text


def test_a_guest_outlasts_a_visit_to_the_admin():
    ann = guest()
    client = client_of(ann)
    User.objects.create_superuser("boss", password=PASSWORD)
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    assert (client.get("/admin/").status_code, who(client)) == (200, ann)
    client.post("/admin/logout/")
    assert (client.get("/admin/").status_code, who(client)) == (302, ann)


def test_logging_out_needs_a_post_and_ends_the_session(signed_out):
    ann = member()
    client = logged_in(ann)
    copy = cookie_of(client)
    client.get("/account/logout/")
    assert who(client) == ann
    client.post("/account/logout/")
    assert (who(client), player_of_session(copy), signed_out) == (None, None, [ann.pk])


def test_changing_the_password_logs_other_browsers_out(signed_out):
    ann = member()
    here, there = logged_in(ann), logged_in(ann)
    form = {"password": "wrong", "new_password": "green men jump"}
    assert "not your password" in here.post("/account/password/", form).text
    here.post("/account/password/", form | {"password": PASSWORD})
    assert (who(here), who(there), set(signed_out)) == (ann, None, {ann.pk})
    assert log_in(Client(), password="green men jump").status_code == 302


def test_renaming_shows_in_open_rooms():
    ann = guest()
    room = new_room(ann)
    version = room.version
    client_of(ann).post("/account/name/", {"name": "Zoë"})
    room.refresh_from_db()
    assert (Player.objects.get().name, room.version) == ("Zoë", version + 1)


def test_a_refused_rename_keeps_what_was_typed():
    response = client_of(guest()).post("/account/name/", {"name": "<i> [bot]"})
    assert response.status_code == 422
    assert 'value="&lt;i&gt; [bot]"' in response.text


def test_a_banned_player_cannot_rename():
    client = client_of(guest(banned_until=FOR_GOOD))
    assert client.post("/account/name/", {"name": "Eve"}).status_code == 403


@pytest.mark.parametrize(
    "page", ["logout/", "name/", "password/", "recovery-code/", "merge/", "data.json", "delete/"]
)
def test_a_stranger_is_sent_to_the_account_page(client, page):
    assert client.post(f"/account/{page}").url == "/account/"
