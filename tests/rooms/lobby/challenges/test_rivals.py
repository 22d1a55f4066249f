"""The score between two people, wherever it shows."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.bots.roster import bot_player
from games.people.accounts.profiles import merge
from games.players.models import Block
from rooms.lobby.challenges import rivals
from tests.cast import client_of, guest, new_room, play_moves


def finished(first, second, loser=None):
    """A draw, if nobody lost."""
    room = new_room(first, second)
    play_moves(room.game, "11-15 24-20")
    if loser:
        play.resign(room.game_id, loser.pk)
    else:
        play.offer_draw(room.game_id, first.pk)
        play.offer_draw(room.game_id, second.pk)
    return room


def test_the_score_counts_finished_games_from_either_side(ann, bob):
    finished(ann, bob, bob)
    finished(bob, ann, bob)
    finished(ann, bob, ann)
    finished(bob, ann)
    finished(ann, guest("Cy"), ann)
    play.resign(new_room(ann, bob).game_id, ann.pk)
    room = new_room(bob, ann)
    assert rivals.score(ann.pk, bob.pk) == (2, 1, 1)
    assert 'data-won="1" data-drawn="1" data-lost="2"' in (
        client_of(bob).get(ann.get_absolute_url()).text
    )
    page = client_of(ann).get(room.get_absolute_url()).text
    line = re.search(r'id="lifetime"[^>]*>(.*)</p>', page)[1]
    assert re.sub("<.*?>", "", line) == "Lifetime score: Bob 1½ – 2½ Ann"


def test_a_profile_shows_no_score_to_its_owner_or_a_stranger(ann, bob, client):
    finished(ann, bob, bob)
    for each in (client, client_of(ann), client_of(guest("Cy"))):
        assert 'id="rivalry"' not in each.get(ann.get_absolute_url()).text


def test_every_game_against_the_visitor_can_be_listed(ann, bob):
    links = {finished(ann, bob, bob).game.get_absolute_url() for _ in range(7)}

    def listed(query):
        page = client_of(bob).get(ann.get_absolute_url() + query).text
        return set(
            re.findall(r'href="(/g/[^"]*)"', page.split('id="rivalry"')[1].split("</ol>")[0])
        )

    assert len(listed("")) == 5
    assert listed("?against=all") == links


def test_a_merged_guests_games_join_the_score(ann, bob):
    cy = guest("Cy")
    finished(ann, bob, bob)
    finished(ann, cy, ann)
    merge(cy.pk, bob.pk)
    assert rivals.score(ann.pk, bob.pk) == (1, 0, 1)


def test_recent_opponents_are_people_who_can_be_challenged_the_latest_first(ann, bob):
    cy, di = guest("Cy"), guest("Di")
    for other in (bob, cy, di, bob, bot_player(1), ann):
        finished(ann, other, ann)
    Block.objects.create(player=di, target=ann, kind=Block.Kind.BLOCK)
    assert rivals.recent_opponents(ann, 6) == [bob, cy]


def test_home_asks_no_more_for_more_opponents(ann, bob):
    def queries():
        client = client_of(ann)
        client.get("/")
        with CaptureQueriesContext(connection) as made:
            assert f"/p/{bob.public_id}/challenge/" in client.get("/").text
        return len(made)

    finished(ann, bob, bob)
    few = queries()
    for name in "CDE":
        finished(ann, guest(name), ann)
    assert queries() == few


def test_a_finished_game_offers_its_players_a_challenge(ann, bob):
    room, link = finished(ann, bob, bob), f"/p/{bob.public_id}/challenge/"
    page = room.game.get_absolute_url()
    assert link in client_of(ann).get(page).text
    assert link not in client_of(guest("Cy")).get(page).text
    against_a_bot = finished(ann, bot_player(1), ann)
    assert "/challenge/" not in client_of(ann).get(against_a_bot.get_absolute_url()).text
