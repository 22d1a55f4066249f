"""Many people ask for one event's page at once."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.players import identity
from rooms.events.display import partials
from tests.rooms.events.support import Night

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("path", "shared"), [("", "body"), ("results/", "results")])
def test_the_shared_part_is_read_and_rendered_once_for_a_version(path, shared):
    night = Night(8)
    night.start()
    with CaptureQueriesContext(connection) as queries:
        answers = [client.get(night.url + path) for client in night.clients.values()]
    renders = Counter(each.name for answer in answers for each in answer.templates)
    tables = ('FROM "events_pairing"', 'FROM "events_entrant"')
    assert [sum(table in query["sql"] for query in queries) for table in tables] == [1, 1]
    assert renders[f"events/parts/{shared}.html"] == renders["events/lists/matches.html"] == 1
    assert renders["events/rules.html"] <= 1

    night.organise(f"games/{night.games()[0]['id']}", result="draw")
    assert "the organiser set" in night.page("Ann", path)


def test_the_rooms_of_a_round_share_one_reading_of_the_field_until_a_name_changes():
    night = Night(8)
    night.start()
    rooms = {name: night.room_of(name).get_absolute_url() for name in night.clients}
    with CaptureQueriesContext(connection) as queries:
        for name, url in rooms.items():
            assert name in night.clients[name].get(url).text
    assert sum('FROM "events_entrant"' in query["sql"] for query in queries) == 1
    identity.rename(night.players["Ann"], "Zelda")
    assert "Zelda vs" in night.desk.get(rooms["Ann"]).text


def test_each_gets_their_own_part_and_only_the_organiser_the_desk():
    night = Night(2)
    assert "You are the organiser" in night.page()
    for name in night.clients:
        page = night.page(name)
        assert f'data-entrant="{night.key_of(name)}" data-state="in"' in page
        assert "/entrants/" not in page


def test_a_new_name_shows_at_once_to_whoever_took_it():
    night = Night(2)
    assert "Zelda" not in night.page("Ann")
    identity.rename(night.players["Ann"], "Zelda")
    assert "<bdi>Ann</bdi>" not in night.page("Ann")


def test_those_who_ask_during_a_reading_wait_for_it(monkeypatch):
    event = Night(2).event
    sheet, readings, second_has_begun = partials.Sheet(event), [], threading.Event()

    def read_slowly(event):
        readings.append(event)
        if len(readings) > 1:
            second_has_begun.set()
        second_has_begun.wait(0.2)
        return sheet

    monkeypatch.setattr(partials, "Sheet", read_slowly)
    with ThreadPoolExecutor(4) as threads:
        showings = set(threads.map(partials.Showing.of, [event] * 4))
    assert (len(readings), len(showings)) == (1, 1)
