"""Places, corrections and names: wherever they are shown, and for as long."""

import csv
import io
import re
from importlib import import_module

import pytest
from django.db import connection

from games import play
from games.models import Game, Reason, Result
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players import identity
from games.rules.pdn import read_games
from rooms.events.models import Entrant, Event, Pairing
from rooms.moderation.rulings import Ruling
from rooms.moderation.sanctions import ban_player, reset_name, undo_sanction
from tests.cast import guest, play_at_random
from tests.notices import titles, told
from tests.rooms.events.support import Night, let_the_worker_catch_up
from tests.rooms.moderation.support import new_moderator
from tests.trophies.playing import held
from trophies.ledger import points_of
from trophies.models import Standing

pytestmark = pytest.mark.django_db


def csv_column(night, name):
    text = night.desk.get(f"{night.url[:-1]}.csv").content.decode("utf-8-sig")
    return [row[name] for row in csv.DictReader(io.StringIO(text))]


def lines(night, *keys):
    return [tuple(line[key] for key in keys) for line in night.json()["standings"]]


def correct(night, game, result, **fields):
    answer = night.organise(f"games/{game['id']}", result=result, **fields)
    let_the_worker_catch_up()
    return answer


def record(player):
    tallies = Standing.objects.get(player=player).tallies
    return [tallies.get(f"record.american.{each}", 0) for each in ("won", "drawn", "lost")]


def pdn_of(night, game):
    (read,) = read_games(night.desk.get(f"/g/{game['game']}.pdn").content)
    return read


def let_nobody_come(game):
    found = Game.objects.get(public_id=game["game"])
    play.adjudicate(found.pk, Result.SECOND, Reason.NO_FIRST_MOVE)
    let_the_worker_catch_up()


def upgrade():
    migration = import_module("rooms.events.migrations.0003_finished_events")
    with connection.cursor() as cursor:
        cursor.execute(migration.KEEP + migration.CARRY)
    let_the_worker_catch_up()


def test_a_swiss_counts_a_bye_unless_it_ended_before_the_upgrade():
    night = Night(3).play_through()
    figures = ("name", "place", "buchholz", "sonneborn_berger")
    assert lines(night, *figures) == [("Ann", 1, 4.5, 4.5), ("Bob", 2, 5.5, 2.5), ("Cy", 3, 6, 1)]
    waiting = Night(0)
    upgrade()
    assert lines(night, *figures) == [("Ann", 1, 3, 3), ("Bob", 2, 4, 1), ("Cy", 3, 5, 0)]
    assert waiting.event.adjusts_unplayed


def test_a_finished_event_keeps_the_places_that_it_gave():
    night = Night(4, format="knockout").play_through()
    Entrant.objects.filter(place=3).update(place=2)
    assert csv_column(night, "Place") == ["1", "2", "2", "2"]


def test_two_who_never_came_to_a_semi_final_come_after_its_other_loser():
    night = Night(4, format="knockout")
    night.start()
    let_nobody_come(night.games()[0])
    night.finish_round()
    night.play_through()
    assert lines(night, "name", "place") == [("Bob", 1), ("Cy", 2), ("Ann", 3), ("Di", 3)]
    assert Game.objects.get(public_id=night.games(1)[0]["game"]).result == "aborted"
    assert not night.players["Di"].facts.exists()


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "knockout"])
def test_an_event_with_no_result_has_no_places(format_):
    night = Night(4, format=format_)
    night.start()
    assert csv_column(night, "Place") == [""] * 4
    night.organise("end")
    assert csv_column(night, "Place") == [""] * 4
    assert lines(night, "place") == [(None,)] * 4
    assert "1st" not in night.page("Ann")


def test_the_crosstable_shows_joint_third_on_both_lines():
    page = Night(4, format="knockout").play_through().page("Ann", "results/")
    places = re.findall(r'<tr data-entrant="\d+">\s*<td>(.*?)</td>', page)
    assert places == ["1", "2", "3=", "3="]


def test_a_correction_reaches_the_room_the_record_the_pdn_and_the_trophies():
    night = Night(2)
    ann, bob = night.players.values()
    (game,) = night.play_through(plies=10).games()
    assert "first-win" in held(ann)

    correct(night, game, "second")
    room = f"/r/{game['room']}/"
    assert "<h2>You won</h2>" in night.clients["Bob"].get(room).text
    assert "<h2>You lost</h2>" in night.clients["Ann"].get(room).text
    replay = night.desk.get(f"/g/{game['game']}/").text
    assert "Bob wins" in replay
    assert "resigned" not in replay
    assert pdn_of(night, game).result == "second"
    assert (record(ann), record(bob)) == ([0, 0, 1], [1, 0, 0])
    assert {"first-win", "first-game"} & set(held(ann)) == {"first-game"}
    assert "first-win" in held(bob)
    assert "You no longer hold “Off the Mark”" in titles(ann)
    assert "You finished 1st." in [each.body for each in told(bob)]
    assert Standing.objects.get(player=ann).points == points_of(ann.awards.all())

    correct(night, game, "none")
    assert (record(ann), record(bob), list(held(bob))) == ([0, 0, 0], [0, 0, 0], [])

    correct(night, game, "first")
    assert Game.objects.values_list("result", "reason").get() == ("first", "resignation")
    assert (record(ann), record(bob)) == ([1, 0, 0], [0, 0, 1])
    assert "first-win" in held(ann)


def test_a_game_won_on_the_board_can_be_corrected_and_gives_the_new_winner_no_feat():
    night = Night(2)
    night.start()
    play_at_random(night.room_of("Ann").game, 500)
    let_the_worker_catch_up()
    (game,) = night.games()
    assert Game.objects.get().reason in ("no-pieces", "blocked")
    other = "first" if game["result"] == "second" else "second"
    correct(night, game, other)
    assert pdn_of(night, game).result == other
    assert not {"blockade", "comeback-2", "republic"} & set(held(night.players[game[other]]))
    assert not {"blockade", "sweep"} & set(held(night.players[game[game["result"]]]))


def test_the_events_trophy_follows_a_corrected_final_and_others_stay():
    night = Night(4, format="round-robin").play_through(plies=10)
    ann, bob = night.players["Ann"], night.players["Bob"]
    games = (game for number in (1, 2, 3) for game in night.games(number))
    game = next(each for each in games if {each["first"], each["second"]} == {"Ann", "Bob"})
    first_win = ann.awards.get(code="first-win")
    correct(night, game, "first" if game["first"] == "Bob" else "second")
    assert {"event", "event-win", "streak-3"} & set(held(ann)) == {"event"}
    assert {"event", "event-win", "streak-3"} <= set(held(bob))
    assert ann.awards.get(code="first-win").pk == first_win.pk


def test_a_replay_that_a_correction_makes_needless_counts_nowhere_until_it_is_undone():
    night = Night(2, format="knockout")
    night.start()
    night.draw(night.games()[0])
    night.finish_round(plies=10)
    drawn, replay = night.games()

    correct(night, drawn, "second")
    assert lines(night, "name", "place", "points") == [("Bob", 1, 1), ("Ann", 2, 0)]
    assert (night.games()[1]["result"], pdn_of(night, replay).result) == ("none", None)
    assert replay["game"] not in night.page("Ann") + night.page("Ann", "results/")
    assert record(night.players["Ann"]) == [0, 0, 1]
    assert "first-win" not in held(night.players["Ann"])
    assert correct(night, replay, "draw").status_code == 409

    correct(night, drawn, "draw")
    assert lines(night, "name", "place") == [("Ann", 1), ("Bob", 2)]
    assert record(night.players["Ann"]) == [1, 1, 0]


def test_a_correction_stops_a_replay_that_is_going():
    night = Night(2, format="knockout")
    night.start()
    night.draw(night.games()[0])
    correct(night, night.games()[0], "second")
    assert list(Game.objects.order_by("pk").values_list("result", flat=True)) == [
        "second",
        "aborted",
    ]
    assert lines(night, "name", "place") == [("Bob", 1), ("Ann", 2)]


def test_the_upgrade_carries_earlier_corrections_to_their_games():
    night = Night(2, format="knockout")
    night.start()
    night.draw(night.games()[0])
    night.finish_round(plies=10)
    untouched = Night(2).play_through()
    Pairing.objects.filter(event=night.event, leg=1).update(
        result="second", replaced="draw", note="set"
    )
    upgrade()
    assert list(Game.objects.order_by("pk").values_list("result", "reason")) == [
        ("second", "organiser"),
        ("aborted", "organiser"),
        ("first", "resignation"),
    ]
    assert record(night.players["Bob"]) == [1, 0, 0]
    assert list(untouched.event.pairings.values_list("ended_as", flat=True)) == [""]


def test_a_form_opened_before_the_game_ended_asks_before_it_overwrites():
    night = Night(2)
    night.start()
    (game,) = night.games()
    assert 'name="shown" value=""' in night.page(path=f"games/{game['id']}/")
    night.act("Bob", "resign")
    refused = night.organise(f"games/{game['id']}", result="draw", shown="")
    assert refused.status_code == 409
    assert "the result has become 1–0" in refused.text
    assert 'name="shown" value="first"' in refused.text
    assert night.points() == {"Ann": 1, "Bob": 0}
    correct(night, game, "draw", shown="first")
    assert night.points() == {"Ann": 0.5, "Bob": 0.5}


def everywhere(night):
    """Each page and file that names the players of the event's first game."""
    game = night.games(1)[0]
    paths = [night.url + path for path in ("", "results/", "screen/")]
    paths += [f"{night.url[:-1]}.csv", f"/r/{game['room']}/"]
    paths += [f"/g/{game['game']}/", f"/g/{game['game']}.pdn"]
    return [night.desk.get(path).text for path in paths] + [str(night.json())]


def is_called(night, name, *, never):
    return [name in text and never not in text for text in everywhere(night)] == [True] * 8


@pytest.fixture
def finished():
    night = Night(0)
    for name in ("Annika", "Bobby"):
        night.join(name)
    night.play_through()
    assert is_called(night, "Annika", never="Zelda")
    return night


def test_a_finished_event_keeps_its_names_through_a_rename_and_a_merge(finished):
    identity.rename(finished.players["Annika"], "Zelda")
    Event.objects.update(version=100)  # So that its page is read afresh.
    assert is_called(finished, "Annika", never="Zelda")
    merge(finished.players["Annika"].pk, guest("Yolanda").pk)
    assert is_called(finished, "Annika", never="Yolanda")


def test_the_upgrade_keeps_the_names_of_events_that_had_finished(finished):
    Entrant.objects.update(played_as="")
    upgrade()
    identity.rename(finished.players["Annika"], "Zelda")
    assert list(finished.points()) == ["Annika", "Bobby"]


def test_deletion_reaches_a_finished_event(finished):
    profiles.delete(finished.players["Annika"].pk)
    assert is_called(finished, "Former player", never="Annika")


def test_a_moderators_rename_reaches_a_finished_event(finished):
    player = finished.players["Annika"]
    reset_name(player, Ruling(new_moderator(), "Rude."))
    player.refresh_from_db()
    assert is_called(finished, player.name, never="Annika")


def test_a_banned_entrant_is_told_and_so_is_the_organiser_but_nobody_else():
    night, ruling = Night(3), Ruling(new_moderator(), "Private words.")
    assert "You’re in!" in night.page("Ann")
    ban = ban_player(night.players["Ann"], ruling)
    assert "You’re in!" not in night.page("Ann")
    assert "A moderator has banned you for good. You are not paired" in night.page("Ann")
    let_the_worker_catch_up()
    for _ in ("in the lobby", "in the standings"):
        assert ">Banned<" in night.page()
        assert "Private words" not in night.page()
        assert "banned" not in night.page("Bob").lower()
        night.organise("start")
    undo_sanction(ban, ruling)
    assert "You’re in!" in night.page("Ann")


def test_a_correction_does_not_tell_of_a_games_end_again():
    night = Night(2, clock="3d/move")
    night.start()
    night.finish_round(plies=2)
    (game,) = night.games()
    ann = night.players["Ann"]
    endings = ann.notices.filter(code="game-ended")
    assert endings.count() == 1

    correct(night, game, "draw")

    assert Game.objects.get().result == "draw"
    assert Game.objects.get().settled_at
    assert endings.count() == 1
