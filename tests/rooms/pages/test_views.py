import re
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.utils.html import strip_tags

from games.rules.rulesets import RULE_SETS
from rooms.lobby.quick.pools import POOLS

pytestmark = pytest.mark.django_db


def tag(response, containing):
    return re.search(rf"<[^<>]*{re.escape(containing)}[^<>]*>", response.text)[0]


def test_home_sets_the_csrf_cookie(client):
    assert client.get("/").cookies["csrftoken"].value


def test_home_remembers_the_name_and_lists_games_in_progress(client):
    assert "Your games" not in client.get("/").text
    waiting = client.post("/rooms/", {"name": "<b>Zoë</b>"}).url
    playing = client.post("/rooms/", {"side": "first", "variant": "nigerian"}).url
    Client().post("/join/", {"name": "李雷", "code": playing.split("/")[2]})

    home = client.get("/")

    assert "Playing as <strong><bdi>&lt;b&gt;Zoë&lt;/b&gt;</bdi>" in home.text
    assert home.text.index(playing) < home.text.index("Your turn") < home.text.index(waiting)
    assert "Against <bdi>李雷</bdi>" in home.text


@pytest.mark.parametrize("path", ["/", "/practice/", "/events/"])
def test_every_rule_set_is_offered_with_its_line(client, path):
    page = unescape(client.get(path).text)
    for rules in RULE_SETS.values():
        assert f'name="variant" value="{rules.key}"' in page
        assert f"<b>{rules.name}</b> <small>{rules.summary}</small>" in page


def test_a_turn_comes_before_a_challenge_and_the_form(client):
    playing = client.post("/rooms/", {"name": "Ann", "side": "first"}).url
    bob = Client()
    bob.post("/join/", {"name": "Bob", "code": playing.split("/")[2]})
    bob.post(f"{client.get('/me/').url}challenge/")

    page = client.get("/").text

    assert page.index("Against <bdi>Bob") < page.index("challenges you") < page.index('id="play"')


def test_a_refused_room_keeps_its_options_and_marks_the_field(client):
    typed = {"variant": "nigerian", "clock": "5+0", "increment": "3", "side": "second"}
    response = client.post("/rooms/", {"name": "Ann", "fen": "W:W99:B1", "public": "on", **typed})

    assert response.status_code == 422
    assert "There is no square 99" in response.text
    assert " open" in tag(response, "play-options")
    assert 'value="W:W99:B1"' in tag(response, 'aria-describedby="play-error"')
    assert "checked" in tag(response, 'name="public"')
    for name, value in (typed | {"opponent": "friend"}).items():
        assert "checked" in tag(response, f'name="{name}" value="{value}"')


def test_a_wrong_code_is_kept_and_leaves_the_options_shut(client):
    response = client.post("/join/", {"name": "Ann", "code": "zzz-zzz"})

    assert 'value="zzz-zzz"' in tag(response, 'aria-describedby="play-error"')
    assert " open" not in tag(response, "play-options")


@pytest.mark.parametrize("field", ["name", "variant", "clock", "side", "opponent", "fen"])
@pytest.mark.parametrize("value", ["a\0b", "x" * 100_000], ids=["nul", "huge"])
def test_any_bad_value_is_explained_once(client, field, value):
    response = client.post("/rooms/", {"name": "Ann", field: value})

    assert response.status_code == 422
    assert response.text.count('id="play-error"') == 1
    assert "\0" not in response.text
    assert len(response.text) < 100_000


@pytest.mark.parametrize("pool", POOLS, ids=lambda pool: pool.key)
def test_play_now_joins_the_chosen_pool_whatever_the_room_options_say(client, pool):
    options = {"variant": "american", "clock": "none"}
    response = client.post("/quick/", {"name": "Ann", "pool": pool.key, **options})
    other = Client()
    other.post("/quick/", {"name": "Bob", "variant": pool.rules.key, "clock": str(pool.clock)})

    assert response.url == "/quick/"
    assert client.get("/quick/").url == other.get("/quick/").url


def test_a_refused_play_now_keeps_the_room_options(client):
    response = client.post("/quick/", {"name": "Ann", "pool": "chess:1", "variant": "nigerian"})

    assert response.status_code == 422
    assert re.search('id="play-error"[^>]*>[^<]*no rule set called', response.text)
    assert "checked" in tag(response, 'name="variant" value="nigerian"')


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_rules_page_starts_games_of_its_own_rule_set(client, key):
    page = client.get(f"/rules/{key}/").text

    assert re.findall(r'name="variant" value="([\w-]+)"', page) == [key]
    assert 'formaction="/join/"' in page
    assert f"/rules/{key}/" in client.get("/rules/").text


def test_the_nigerian_guide_speaks_of_seeds_and_house_rules(client):
    page = client.get("/rules/nigerian/").text
    guide = page[page.index("<h1") : page.index("Try it on the board")]

    assert "house rules" in guide
    assert not re.findall(r"\b(?:man|men|pieces?)\b", unescape(strip_tags(guide)), re.IGNORECASE)
    assert guide.count("is-mirrored") == guide.count("board-frame")


def test_the_international_guide_names_the_clause_it_leaves_out(client):
    page = client.get("/rules/international/").text
    assert re.search("2024 long-diagonal clause[^.]* is not applied", page)


@pytest.mark.parametrize("path", ["/nowhere/", "/rules/chess/"])
def test_a_missing_page_is_designed(client, path):
    response = client.get(path)
    assert (response.status_code, "Nothing on this square" in response.text) == (404, True)


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/rooms/", {"name": "Ann"})
    assert (response.status_code, "gone stale" in response.text) == (403, True)


def test_a_wrong_host_gets_the_designed_page(client):
    response = client.get("/", headers={"host": "not a host"})
    assert (response.status_code, "not a legal move" in response.text) == (400, True)


def test_the_server_error_page_needs_no_context_and_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "We knocked the board over" in render_to_string("500.html")


def test_the_icons_that_browsers_ask_for_exist(client):
    urls = [icon["src"] for icon in client.get("/site.webmanifest").json()["icons"]]
    for url in (*urls, client.get("/favicon.ico").url):
        assert finders.find(url[url.index("img/") :])


def test_robots_are_kept_out_of_the_admin(client):
    assert "Disallow: /admin/" in client.get("/robots.txt").text
