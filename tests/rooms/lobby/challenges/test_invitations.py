"""Making, answering and ending a challenge, through its routes."""

import pytest
from django.test import Client

from games import play
from games.bots.roster import bot_player
from games.models import Reason
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players import blocks
from games.players.models import Block, Player
from games.players.ownership import is_empty
from rooms.display.inbox import Waiting
from rooms.lobby.challenges.invitations import MOST_TO_ONE_PERSON
from rooms.models import Room
from rooms.play import closure
from tests.cast import board_in, client_of, guest, new_room, play_moves
from tests.games.people.alerts.conftest import (
    _service,  # noqa: F401
    service,  # noqa: F401
)
from tests.games.people.alerts.support import deliver, subscribed
from tests.notices import titles
from tests.trophies.playing import member

FOREVER = "2999-01-01T00:00Z"


def send(player, other, **fields):
    return client_of(player).post(f"/p/{other.public_id}/challenge/", {"side": "first", **fields})


def challenge(player, other, **fields):
    answer = send(player, other, **fields)
    assert answer.status_code == 302, answer.text
    return Room.objects.get(code=answer.url.split("/")[2])


def answer(player, room, verb):
    return client_of(player).post(f"/r/{room.code}/challenge/{verb}/")


def board(player, room):
    return board_in(client_of(player).get(room.get_absolute_url()).text)


def have_played(one, other, **options):
    game = play_moves(new_room(one, other, **options).game, "11-15 24-20")
    play.resign(game.pk, other.pk)


def test_the_one_challenged_is_told_and_finds_it_at_home(ann, bob):
    room = challenge(ann, bob, clock="3d/move", variant="international")
    assert titles(bob) == ["Ann challenges you"]
    assert "· 3 days a move · Unrated" in client_of(bob).post("/notices/").text
    assert Waiting.of(bob.pk).count == 1
    assert room.code in client_of(bob).get("/").text
    assert room.code not in client_of(guest("Cy")).get("/").text
    assert (room.game.clock, room.game.variant) == ("3d/move", "international")


@pytest.mark.parametrize("route", ["/join/", "/r/{}/challenge/accept/"])
def test_accepting_starts_the_game_and_tells_the_challenger_once(ann, bob, route):
    room = challenge(ann, bob)
    for _ in range(2):
        assert client_of(bob).post(route.format(room.code), {"code": room.code}).status_code == 302
    assert (board(bob, room)["status"], board(bob, room)["side"]) == ("playing", "second")
    assert (titles(ann), titles(bob)) == (["Bob accepted your challenge"], [])
    assert Waiting.of(bob.pk).others == []


def test_nobody_else_can_take_the_seat_or_answer(ann, bob):
    room, cy = challenge(ann, bob), guest("Cy")
    client_of(cy).post("/join/", {"code": room.code})
    client_of(ann).post("/join/", {"code": room.code})
    assert (board(cy, room)["status"], board(cy, room)["side"]) == ("waiting", "none")
    assert "kept for <bdi>Bob</bdi>" in client_of(cy).get(room.get_absolute_url()).text
    for player, verb in [(cy, "accept"), (cy, "decline"), (cy, "withdraw"), (ann, "accept")]:
        assert answer(player, room, verb).status_code == 403
    assert answer(ann, room, "decline").status_code == 403
    assert answer(bob, room, "withdraw").status_code == 403
    assert Waiting.of(bob.pk).count == 1


def test_the_one_challenged_gets_into_a_room_closed_to_spectators(ann, bob):
    room = challenge(ann, bob)
    client_of(ann).post(f"/r/{room.code}/spectators/close/")
    assert client_of(guest("Cy")).get(room.get_absolute_url()).status_code == 403
    assert 'id="challenge-accept"' in client_of(bob).get(room.get_absolute_url()).text


def test_declining_twice_tells_the_challenger_once(ann, bob):
    room = challenge(ann, bob)
    assert client_of(bob).post(f"/challenges/{room.code}/decline/").url == "/"
    assert answer(bob, room, "decline").status_code == 302
    assert (titles(ann), titles(bob)) == (["Bob declined your challenge"], [])
    assert (board(ann, room)["result"], board(ann, room)["reason"]) == ("aborted", "declined")
    assert Waiting.of(bob.pk).count == 0


@pytest.mark.parametrize(
    ("first", "late", "words"),
    [
        ("withdraw", "accept", "This challenge was withdrawn."),
        ("withdraw", "decline", "This challenge was withdrawn."),
        ("decline", "accept", "This challenge was declined."),
        ("decline", "withdraw", "This challenge was declined."),
        ("accept", "withdraw", "it has been accepted."),
        ("accept", "decline", "it has been accepted."),
    ],
)
def test_a_late_answer_is_told_what_happened_first(ann, bob, first, late, words):
    room = challenge(ann, bob)
    answer(ann if first == "withdraw" else bob, room, first)
    status = board(ann, room)["status"]
    refused = answer(ann if late == "withdraw" else bob, room, late)
    assert refused.status_code == 409
    assert words in refused.text
    assert board(ann, room)["status"] == status
    assert titles(bob) == []


def test_the_same_challenge_sent_twice_is_one(ann, bob):
    assert challenge(ann, bob, clock="5+0") == challenge(ann, bob, clock="5+0")
    assert len(titles(bob)) == 1


def test_a_form_sent_again_after_the_answer_makes_no_second_challenge(ann, bob):
    client, route = client_of(ann), f"/p/{bob.public_id}/challenge/"
    client.get(route)
    first = client.post(route, {"press": "one"}).url
    answer(bob, Room.objects.get(), "accept")
    assert client.post(route, {"press": "one"}).url == first
    assert titles(bob) == []


@pytest.mark.parametrize("verb", ["accept", "decline"])
def test_a_challenge_whose_sender_was_banned_cannot_be_answered(ann, bob, verb):
    room = challenge(ann, bob)
    play.forfeit(room.game_id, ann.pk, Reason.MODERATOR)
    refused = answer(bob, room, verb)
    assert (refused.status_code, titles(ann)) == (409, [])
    assert "no longer stands" in refused.text


def test_whoever_blocks_the_one_they_challenged_hears_no_more_of_it(ann, bob):
    room = challenge(ann, bob)
    blocks.add(ann, bob, Block.Kind.BLOCK)
    assert titles(bob) == []
    assert answer(bob, room, "decline").status_code == 302
    assert titles(ann) == []


def test_turning_strangers_away_declines_those_who_wait(ann, bob):
    cy = guest("Cy")
    have_played(ann, bob)
    kept, _ = challenge(ann, bob), challenge(cy, bob)
    client_of(bob).post("/account/challenges/", {"from": "opponents"})
    assert Waiting.of(bob.pk).others == [kept.get_absolute_url()]
    assert titles(cy) == ["Bob declined your challenge"]


def test_only_a_few_can_wait_for_one_person(ann, bob):
    rooms = [challenge(ann, bob, clock=f"{n + 1}+0") for n in range(MOST_TO_ONE_PERSON)]
    assert send(ann, bob, clock="9+0").status_code == 409
    answer(ann, rooms[0], "withdraw")
    assert send(ann, bob, clock="9+0").status_code == 302


def test_challenges_are_rate_limited(ann, bob, settings):
    settings.RATE_LIMITS = True
    statuses = [send(ann, bob).status_code for _ in range(21)]
    assert statuses == [302] * 20 + [429]


def test_a_block_a_ban_and_a_wary_player_are_refused_in_the_same_words(ann, bob):
    banned, wary = guest("Bob", banned_until=FOREVER), guest("Bob")
    Block.objects.create(player=bob, target=ann, kind=Block.Kind.BLOCK)
    client_of(wary).post("/account/challenges/", {"from": "opponents"})
    for other in (bob, banned, wary):
        refused = send(ann, other)
        assert refused.status_code == 403
        assert "Bob is not taking this challenge." in refused.text
        assert titles(other) == []
    assert "You have blocked Ann" in send(bob, ann).text
    assert send(banned, ann).status_code == 403
    assert not Room.objects.exists()


def test_a_wary_player_still_hears_from_those_they_have_played(ann, bob):
    client_of(bob).post("/account/challenges/", {"from": "opponents"})
    have_played(ann, bob)
    challenge(ann, bob)
    client_of(bob).post("/account/challenges/", {"from": "anyone"})
    challenge(guest("Cy"), bob)


def test_a_later_block_hides_the_challenge_and_stops_it(ann, bob):
    room = challenge(ann, bob)
    Block.objects.create(player=bob, target=ann, kind=Block.Kind.BLOCK)
    assert room.code not in client_of(bob).get("/").text
    assert answer(bob, room, "accept").status_code == 403
    assert board(ann, room)["status"] == "waiting"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"clock": "99d/move"}, "14"),
        ({"variant": "chess"}, "chess"),
        ({"side": "none"}, "Take a side"),
        ({"ballots": "on", "variant": "nigerian"}, "Ballots are for American"),
    ],
)
def test_a_bad_field_is_named_on_the_form(ann, bob, fields, words):
    refused = send(ann, bob, **fields)
    assert refused.status_code == 422
    assert words in refused.text.partition('id="challenge-error"')[2].partition("</p>")[0]


def test_oneself_and_a_bot_cannot_be_challenged(ann):
    assert send(ann, ann).status_code == send(ann, bot_player(1)).status_code == 422


def test_a_newcomer_challenges_by_giving_a_name(bob):
    client, route = Client(), f"/p/{bob.public_id}/challenge/"
    assert client.post(route, {"name": ""}).status_code == 422
    assert client.post(route, {"name": "<b>Cy"}).status_code == 302
    assert "<bdi>&lt;b&gt;Cy</bdi> challenges you" in client_of(bob).get("/").text


def test_the_form_offers_the_terms_of_their_last_game(ann, bob):
    have_played(ann, bob, clock="7+4", variant="american-quick")
    page = client_of(ann).get(f"/p/{bob.public_id}/challenge/")
    assert '<option value="7+4" selected>' in page.text
    assert page.context["values"]["variant"] == "american-quick"


def test_only_friends_may_write_freely(ann, bob):
    cy = guest("Cy")
    have_played(ann, bob)
    have_played(ann, cy, strangers=True)
    assert not challenge(ann, bob).game.phrases_only
    assert challenge(ann, cy).game.phrases_only


def test_a_public_challenge_is_not_listed_as_a_free_seat(ann, bob, client):
    assert challenge(ann, bob, public="on").code not in client.get("/watch/").text


def test_an_expired_challenge_waits_no_longer(ann, bob, django_capture_on_commit_callbacks):
    room = challenge(ann, bob)
    assert not is_empty(bob)
    with django_capture_on_commit_callbacks(execute=True):
        closure.close(room.pk, Room.Closure.EXPIRED)
    assert (titles(bob), Waiting.of(bob.pk).count) == ([], 0)
    assert titles(ann) == ["Your challenge to Bob has expired"]


def test_a_challenge_and_how_it_ended_are_pushed(service, ann, bob):  # noqa: F811
    hers, his = subscribed(service, ann), subscribed(service, bob)
    declined, expired = challenge(ann, bob, clock="5+0"), challenge(ann, bob, clock="3d/move")
    deliver()
    answer(bob, declined, "decline")
    closure.close(expired.pk, Room.Closure.EXPIRED)
    deliver()

    assert his.titles == ["Ann challenges you"] * 2
    assert {round(int(each["headers"]["Ttl"]) / 86_400) for each in his.received} == {7, 14}
    assert set(hers.titles) == {"Bob declined your challenge", "Your challenge to Bob has expired"}


@pytest.mark.parametrize("side", ["random", "second"])
def test_crossed_challenges_on_the_same_terms_start_one_game(ann, bob, side):
    room = challenge(ann, bob, clock="5+0")
    assert challenge(bob, ann, clock="5+0", side=side) == room == Room.objects.get()
    assert (board(bob, room)["status"], board(bob, room)["side"]) == ("playing", "second")


@pytest.mark.parametrize("other", [{"clock": "3+2"}, {"side": "first"}, {"rated": "on"}])
def test_a_challenge_that_crosses_one_on_other_terms_leads_to_it(ann, bob, other):
    room, fields = challenge(ann, bob, clock="5+0"), {"clock": "5+0", "side": "random"} | other
    page = client_of(bob).post(f"/p/{ann.public_id}/challenge/", fields, follow=True)
    assert "so yours was not sent" in page.text
    assert 'id="challenge-accept"' in page.text
    assert Room.objects.get() == room


def test_a_challenge_follows_a_merged_guest(ann, bob):
    have_played(ann, bob)
    client_of(bob).post("/account/challenges/", {"from": "opponents"})
    room, mia = challenge(ann, bob), member()
    merge(bob.pk, mia.pk)
    assert Waiting.of(mia.pk).others == [room.get_absolute_url()]
    assert send(guest("Cy"), mia).status_code == 403


@pytest.mark.parametrize("forward", [True, False])
def test_a_merge_ends_a_challenge_between_the_two(ann, bob, forward):
    room = challenge(ann, bob)
    merge(*((ann.pk, bob.pk) if forward else (bob.pk, ann.pk)))
    room.refresh_from_db()
    assert room.closure == "withdrawn"
    assert titles(ann) == titles(bob) == []


def test_deleting_either_profile_ends_it(ann, bob, django_capture_on_commit_callbacks):
    cy = guest("Cy")
    to_bob, from_bob = challenge(ann, bob), challenge(bob, cy)
    assert len(profiles.export(bob)["challenges"]) == 2
    with django_capture_on_commit_callbacks(execute=True):
        profiles.delete(bob.pk)
    assert board(ann, to_bob)["status"] == board(cy, from_bob)["status"] == "over"
    assert (titles(ann), titles(cy)) == (["Someone you challenged has left the site"], [])
    assert Waiting.of(cy.pk).count == 0
    assert Player.objects.get(pk=bob.pk).kind == Player.Kind.FORMER
