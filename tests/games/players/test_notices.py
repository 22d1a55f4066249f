from django.test import Client

from games.players.notices import notify
from tests.cast import client_of, guest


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
