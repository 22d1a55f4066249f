"""What is left of an event: its files, profiles and trophies; merges, deletions and moderators."""

import csv
import io

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.models import Game
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.models import User
from games.rules.pdn import read_games
from rooms.moderation.rulings import Ruling
from rooms.moderation.sanctions import ban_player
from tests.cast import guest
from tests.notices import told
from tests.rooms.events.support import Night, let_the_worker_catch_up
from tests.rooms.moderation.support import logged_in, new_moderator
from tests.trophies.playing import held
from trophies.ledger import recount
from trophies.models import Standing

pytestmark = pytest.mark.django_db


def test_names_stay_text_in_the_csv(client, settings):
    settings.SITE_NAME = "=Oak, Lane"
    night = Night(0)
    for name in ("=1+1", "李雷", 'A "b", c', "@x", "007"):
        night.join(name)
    answer = client.get(f"{night.url[:-1]}.csv")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert [row["Name"] for row in rows] == ["'=1+1", "李雷", 'A "b", c', "'@x", "'007"]
    assert {row["Site"] for row in rows} == {"'=Oak, Lane"}


def test_the_pdn_has_every_game_from_its_first_move(client, monkeypatch, settings):
    settings.SITE_NAME = 'Oak "Lane"'
    # The test's transaction must outlive each batch.
    monkeypatch.setattr("rooms.events.display.exports.database_sync_to_async", sync_to_async)
    monkeypatch.setattr("rooms.events.display.exports.BATCH", 3)
    night = Night(4, ballots="on", rounds=1).play_through(plies=2)
    night.organise(f"games/{night.games()[0]['id']}", result="draw")
    night.organise(f"games/{night.games()[1]['id']}", result="none")

    async def read(chunks):
        return b"".join([chunk async for chunk in chunks])

    games = list(read_games(async_to_sync(read)(client.get(f"{night.url[:-1]}.pdn"))))
    assert [(game.tags["Event"], len(game.moves)) for game in games] == [("Class 4", 5)] * 4
    assert {game.tags["SiteName"] for game in games} == {'Oak "Lane"'}
    assert [game.tags["Black"] for game in games] == [game["first"] for game in night.games()]
    assert [game.result for game in games] == ["draw", None, "second", "first"]


def test_a_profile_lists_an_event_once_it_is_over(client):
    night = Night(2)
    profile = night.players["Bob"].get_absolute_url()
    assert night.url not in client.get(profile).text
    night.play_through()
    assert night.url in client.get(profile).text
    assert "2nd" in client.get(profile).text
    assert night.url not in client.get(night.organiser.get_absolute_url()).text
    assert night.url in night.desk.get("/me/", follow=True).text
    (entry,) = profiles.export(night.players["Bob"])["events_entered"]
    assert (entry["title"], entry["place"]) == ("Class 4", 2)


def test_the_crosstable_has_every_game_from_both_sides():
    night = Night(3, format="round-robin").play_through()
    page = night.page("Ann")
    assert [page.count(f"/g/{game.public_id}/") for game in Game.objects.all()] == [2, 2, 2]


def test_trophies_outlast_a_recount_and_a_merge_and_a_correction_counts_no_event_twice():
    night = Night(4).play_through(plies=10)
    ann, bob = night.players["Ann"], night.players["Bob"]
    assert {"event", "event-win"} <= set(held(ann))
    assert {"event", "event-win"} & set(held(bob)) == {"event"}
    last = next(game for game in night.games() if "Di" in game.values())
    night.organise(f"games/{last['id']}", result="draw")
    let_the_worker_catch_up()
    recount(bob)
    heir = guest("Heir")
    merge(ann.pk, heir.pk)
    tallies = [Standing.objects.get(player=player).tallies for player in (heir, bob)]
    assert [(each["events"], each.get("event-wins", 0)) for each in tallies] == [(1, 1), (1, 0)]


@pytest.mark.parametrize("twice", [False, True])
def test_a_merge_leaves_every_score_as_it_was(twice):
    night = Night(4)
    night.start()
    night.finish_round()
    before = night.points()
    member = night.players["Di"] if twice else guest("Ann")
    merge(night.players["Ann"].pk, member.pk)
    assert night.points() == before
    night.start()
    seated = [game[side] for game in night.games() for side in ("first", "second")]
    assert ("Ann" in seated) is not twice
    assert member.entries.count() == 1


def test_a_merge_in_a_knockout_keeps_the_line_that_is_still_in():
    night = Night(4, format="knockout")
    night.start()
    night.finish_round()
    merge(night.players["Ann"].pk, night.players["Cy"].pk)
    night.start()
    assert night.room_of("Cy")


def test_a_deleted_player_forfeits_and_their_results_stay_nameless():
    night = Night(4)
    night.organise(f"entrants/{night.key_of('Ann')}", name="Ann Adams")
    night.start()
    night.organise(f"games/{night.games()[0]['id']}", result="first")
    night.finish_round()
    night.start()
    profiles.delete(night.players["Ann"].pk)
    let_the_worker_catch_up()
    assert night.points() == {"Bob": 2, "Former player": 1, "Cy": 0, "Di": 0}
    assert "Adams" not in night.page("Bob") + night.page("Bob", "results/")
    night.finish_round()
    assert night.play_through().points()["Former player"] == 1


def test_an_event_goes_on_by_itself_when_its_organiser_is_deleted():
    night = Night(4)
    night.start()
    night.finish_round()
    profiles.delete(night.organiser.pk)
    let_the_worker_catch_up()
    assert night.event.next_round_at
    assert "You are the organiser" not in night.page()


def test_a_moderator_finds_resets_and_closes_an_event():
    client = logged_in(new_moderator())
    night, _ = Night(2), Night(0, title="Other")
    night.organise(f"entrants/{night.key_of('Ann')}", name="Smelly")
    night.start()
    key, room = night.event.pk, night.room_of("Ann")
    for term in (night.event.code.lower(), f"https://x.example{night.url}", "Bob", room.code):
        found = client.get("/admin/events/event/", {"q": term}).context["cl"].result_list
        assert [event.pk for event in found] == [key]
    page = client.get(f"/admin/events/event/{key}/change/").text
    assert "Smelly" in page
    assert room.code in page

    client.post(f"/admin/events/event/reset-event-names/?id={key}", {"reason": "Unkind."})
    assert (night.event.title, set(night.points())) == ("Club night", {"Ann", "Bob"})
    for _ in range(2):
        client.post(f"/admin/events/event/close-event/?id={key}", {"reason": "Unsafe."})
    assert (night.json()["status"], Game.objects.get().reason) == ("over", "moderator")
    assert [each.body for each in told(night.players["Bob"])].count("Unsafe.") == 1
    assert night.organise("copy").status_code == 409
    assert night.clients["Ann"].post(f"/r/{room.code}/chat/", {"text": "Hi"}).status_code == 403
    assert night.url not in client.get(night.players["Bob"].get_absolute_url()).text


def test_a_banned_player_forfeits_and_is_not_paired():
    night = Night(4)
    night.start()
    ban_player(night.players["Ann"], Ruling(new_moderator(), "No."))
    let_the_worker_catch_up()
    assert night.points()["Cy"] == 1
    assert night.post("Ann", "join").status_code == 403
    night.finish_round()
    night.start()
    assert not any("Ann" in game.values() for game in night.games())
    night.finish_round()
    ban_player(night.organiser, Ruling(User.objects.get(), "No."))
    let_the_worker_catch_up()
    assert night.event.next_round_at
