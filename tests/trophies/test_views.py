import html
import re

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from games.bots.roster import bot_player
from games.people.accounts import profiles
from games.people.ratings import views as leaderboard
from games.players.models import FOR_GOOD
from games.rules.rulesets import RULE_SETS
from tests.cast import client_of, guest
from tests.trophies.playing import cards_in, played
from trophies import art, cabinet
from trophies.catalogue import BY_BOARD, CATALOGUE, SECRETS
from trophies.models import Award, Standing


def secrets_in(text):
    text = html.unescape(text)
    return {
        secret.code
        for secret in SECRETS
        if any(
            part in text for part in (secret.code, secret.name, secret.needs, art.picture(secret))
        )
    }


def ranking(response):
    return re.findall(r'class="rank [^>]*>(\d+)<.*?<bdi>(.*?)</bdi>', response.text, re.S)


def test_the_catalogue_is_open_to_someone_who_has_never_played(client, db):
    cards = cards_in(client.get("/trophies/"))
    assert len(cards) == len(CATALOGUE)
    assert {card["earned"] for card in cards} == {"false"}
    assert sum("trophy" not in card for card in cards) == len(SECRETS)


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_rule_sets_page_lists_its_trophies_and_what_they_need(client, db, key):
    page, trophies = client.get(f"/rules/{key}/"), BY_BOARD[RULE_SETS[key].board]
    assert [card["trophy"] for card in cards_in(page)] == [trophy.code for trophy in trophies]
    assert all(trophy.needs in page.text for trophy in trophies)


def test_a_secret_shows_only_where_its_holder_looks_or_is_looked_at(ann, bob):
    played(ann, "mirrored-5", against=bob)
    mine, theirs = client_of(ann), client_of(bob)
    assert secrets_in(mine.get("/trophies/").text) == {"copycat"}
    assert secrets_in(theirs.get(ann.get_absolute_url()).text) == {"copycat"}
    for path in ("/trophies/", bob.get_absolute_url(), "/rules/american/", "/leaderboards/"):
        assert secrets_in(theirs.get(path).text) == set()
    assert secrets_in(str(profiles.export(bob))) == set()


def test_a_secret_on_a_profile_is_told_only_to_those_who_hold_it_too(client, ann, bob):
    played(ann, "mirrored-5", against=bob)
    secret = next(secret for secret in SECRETS if secret.code == "copycat")

    def told(viewer):
        response = viewer.get(ann.get_absolute_url())
        assert {"tier": "bronze", "earned": "true", "trophy": "copycat"} in cards_in(response)
        page = html.unescape(response.text)
        return [part in page for part in (secret.name, secret.needs, art.picture(secret))]

    assert told(client) == told(client_of(bob)) == [False] * 3
    Award.objects.create(player=bob, code="copycat", earned_at=timezone.now())
    assert told(client_of(ann)) == told(client_of(bob)) == [True] * 3


def test_a_secrets_art_is_served_to_its_holders_alone(client, ann, bob):
    played(ann, "mirrored-5", against=bob)
    asking = (client_of(ann), client_of(bob), client)
    assert [who.get("/trophies/copycat.svg").status_code for who in asking] == [200, 404, 404]
    assert client.get("/trophies/no-such-thing.svg").status_code == 404


def test_no_static_file_names_a_secret():
    files = [path for path in (settings.ASSETS_DIR / "static").rglob("*") if path.is_file()]
    text = " ".join(f"{path.name} {path.read_text(errors='ignore')}" for path in files)
    assert files
    assert secrets_in(text) == set()


def test_rarity_is_the_share_of_players_who_hold_a_trophy(ann):
    played(ann)
    assert cabinet.shares() == {"first-game": 100, "first-win": 50, "american-win": 50}


def test_rarity_is_kept_for_a_while_on_a_large_site(ann, monkeypatch, request):
    request.addfinalizer(cache.clear)
    monkeypatch.setattr(cabinet, "MANY_PLAYERS", 2)
    played(ann)
    counted = cabinet.shares()
    Award.objects.create(player=ann, code="flag", earned_at=timezone.now())
    assert cabinet.shares() == counted


def test_the_points_leaderboard_ranks_people_in_good_standing(client, db):
    for player, total in (
        (guest("<b>Cy</b>"), 30),
        (guest("Ann"), 90),
        (guest("Di"), 30),
        (guest("Ed"), 15),
        (guest("Nil"), 0),
        (guest("Cheat", banned_until=FOR_GOOD), 900),
        (guest("Gone", kind="former"), 900),
        (bot_player(8), 900),
    ):
        Standing.objects.create(player=player, points=total)
    wanted = [("1", "Ann"), ("2", "&lt;b&gt;Cy&lt;/b&gt;"), ("2", "Di"), ("4", "Ed")]
    assert ranking(client.get("/leaderboards/")) == wanted


def test_a_visitor_below_the_list_sees_their_own_place(ann, monkeypatch):
    monkeypatch.setattr(leaderboard, "LENGTH", 1)
    for player, total in ((guest("Top"), 90), (guest("Next"), 60), (ann, 15)):
        Standing.objects.create(player=player, points=total)
    assert ranking(client_of(ann).get("/leaderboards/")) == [("1", "Top"), ("3", "Ann")]
