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
