from importlib import import_module

from django.apps import apps
from django.test import Client

from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.models import Notice
from rooms.notices import REMATCH_OFFERED
from tests.cast import client_of, guest, new_room
from tests.notices import notify, titles, told


def test_a_notice_waits_for_the_next_visit_and_is_shown_once_as_text(db):
    ann = guest()
    client = client_of(ann)
    assert 'hx-post="/notices/"' not in client.get("/").text
    notify(ann.pk, "<b>Well</b> played")
    assert 'hx-post="/notices/"' in client.get("/").text
    assert "&lt;b&gt;Well&lt;/b&gt; played" in client.post("/notices/").text
    assert "played" not in client.post("/notices/").text


def test_nobody_else_collects_a_players_notice(db):
    notify(guest().pk, "Private")
    assert "Private" not in client_of(guest("Bob")).post("/notices/").text
    assert "Private" not in Client().post("/notices/").text


def test_a_warning_is_kept_until_its_own_player_dismisses_it(db):
    ann = guest()
    notify(ann.pk, "Muted", style="warning")
    client, fields = client_of(ann), {"notice": ann.notices.get().pk}
    for other in (client_of(guest("Bob")), Client()):
        other.post("/notices/dismiss/", fields)
    assert all("Muted" in client.post("/notices/").text for _ in range(2))
    assert [client.post("/notices/dismiss/", fields).status_code for _ in range(2)] == [204, 204]
    assert "Muted" not in client.post("/notices/").text
    assert client.post("/notices/dismiss/", {"notice": "²"}).status_code == 422


def test_a_notice_follows_the_player_whom_it_names(db):
    ann, bob, robert = guest(), guest("Bob"), guest("{Robert}")
    REMATCH_OFFERED.send(ann.pk, about=bob.pk, clock="none")
    assert titles(ann) == ["Bob offered a rematch"]
    merge(bob.pk, robert.pk)
    assert titles(ann) == ["{Robert} offered a rematch"]
    profiles.delete(robert.pk)
    assert titles(ann) == ["Former player offered a rematch"]


def test_notices_stored_as_words_still_show_and_lose_a_deleted_players_name(db):
    ann, bob = guest(), guest("Bob")
    link = new_room(ann, bob).get_absolute_url()
    stored = ["Bob challenges you", "Your game with Bob has ended", "You reached level 2"]
    for title in stored:
        Notice.objects.create(player=ann, title=title, body="Body", link=link)

    import_module("games.players.migrations.0007_names_out_of_notices").refer_to_players(apps, None)

    assert told(ann) == [(title, "Body") for title in stored]
    profiles.delete(bob.pk)
    assert titles(ann) == [title.replace("Bob", "Former player") for title in stored]
