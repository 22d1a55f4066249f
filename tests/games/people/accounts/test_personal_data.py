import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.models import Game
from games.people.accounts import profiles
from games.play.settlement import settle_next_game
from games.players.models import FOR_GOOD, Player, User
from rooms.display.snapshot import Snapshot
from tests.cast import client_of, guest, let_time_pass, new_game, new_room, play_moves
from tests.games.people.accounts.people import PASSWORD, claim, log_in, logged_in, member, who
from tests.notices import notify

pytestmark = pytest.mark.django_db

SURE = {"sure": "on", "password": PASSWORD}


def test_the_download_holds_the_players_games_and_rooms_but_no_secret():
    ann, bob = member("ann", name="Zoë"), guest("Bob")
    room = new_room(ann, bob)
    play_moves(room.game, "11-15 22-18")
    new_room(bob)
    Player.objects.filter(pk=ann.pk).update(banned_until=FOR_GOOD)
    response = logged_in(ann).get("/account/data.json")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["profile"]["name"], data["login"]["username"]) == ("Zoë", "ann")
    [game] = data["games"]
    assert (game["moves"], game["players"]["second"]["name"]) == ("11-15 22-18", "Bob")
    assert [(each["code"], each["host"]) for each in data["rooms"]] == [(room.code, True)]
    assert ann.user.password not in response.text


def test_a_download_takes_no_more_queries_for_more_games():
    ann, counts = guest(), []
    for _ in range(2):
        for _ in range(3):
            bob = guest("Bob")
            play.resign(new_room(ann, bob).game_id, bob.pk)
            settle_next_game()
        with CaptureQueriesContext(connection) as queries:
            games = profiles.export(ann)["games"]
        counts.append(len(queries))
    assert (len(games), counts[1]) == (6, counts[0])


@pytest.mark.parametrize("form", [{"sure": "on", "password": "wrong"}, {"password": PASSWORD}])
def test_deleting_needs_the_password_and_a_tick(form):
    client = logged_in(member())
    assert client.post("/account/delete/", form).status_code == 422
    assert who(client).is_member


def test_a_deleted_member_leaves_only_a_nameless_row(signed_out):
    ann, bob = member(), guest("Bob")
    room = new_room(ann, bob)
    notify(ann.pk, "Hello")
    here, there = logged_in(ann), logged_in(ann)
    here.post("/account/delete/", SURE)
    ann.refresh_from_db()
    assert (ann.kind, ann.name, ann.user) == ("former", "Former player", None)
    assert (who(here), who(there), User.objects.count(), ann.notices.count()) == (None, None, 0, 0)
    assert ann.pk in signed_out
    snapshot = Snapshot.of(room.pk)
    assert [player.name for player in snapshot.seats.values()].count("Former player") == 1
    assert (snapshot.room.host, list(snapshot.members)) == (None, [bob.pk])
    assert client_of(bob).get(room.get_absolute_url()).status_code == 200
    assert log_in(there).status_code == 422
    claim(there, "ann")
    assert who(there) not in (None, ann)


def test_a_banned_guest_can_delete_and_their_live_games_end():
    ann, bob = guest(), guest("Bob")
    play_moves(new_game(ann, bob), "11-15 22-18")
    play_moves(new_game(ann, bob), "11-15")
    new_room(ann)
    play_moves(new_game(ann, ann), "11-15 22-18")
    flagged = play_moves(new_game(bob, ann, clock="1+0"), "11-15 22-18")
    let_time_pass(flagged, minutes=2)
    Player.objects.filter(pk=ann.pk).update(banned_until=FOR_GOOD)
    client = client_of(ann)
    client.post("/account/delete/", {"sure": "on"})
    assert list(Game.objects.order_by("pk").values_list("result", "reason")) == [
        ("second", "resignation"),
        *[("aborted", "left")] * 3,
        ("second", "time"),
    ]
    assert who(client) is None
    while settle_next_game():
        pass
    assert not Game.objects.filter(settled_at=None).exists()
    assert not ann.notices.exists()


def test_deleting_a_profile_leaves_a_staff_login():
    boss = member("boss")
    User.objects.update(is_staff=True)
    logged_in(boss).post("/account/delete/", SURE)
    assert (Player.objects.get().kind, User.objects.get().username) == ("former", "boss")
