import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.engine.levels import LEVELS
from games.models import Game
from games.rules.rulesets import RULE_SETS
from tests.cast import client_of, guest
from tests.games.bots.lane import WON, played

pytestmark = pytest.mark.django_db


def radios(page, only=""):
    return re.findall(rf'type="radio" name="(\w+)" value="([^"]*)" ?{only}', page.text)


def test_every_bot_is_shown_with_its_face_and_blurb(client):
    page = client.get("/practice/").text

    for number, level in LEVELS.items():
        assert f"<strong>{level.name}</strong>" in page
        assert level.blurb in page
        assert f"img/bots/{number}.svg" in page
        face = Path(finders.find(f"img/bots/{number}.svg"))
        assert f"<title>{level.name}</title>" in face.read_text()


def test_every_choice_on_the_page_starts_a_game(client):
    page = client.get("/practice/")
    usual, choices = dict(radios(page, "checked")), radios(page)
    assert usual == {
        "opponent": "bot-2",
        "variant": "american",
        "side": "random",
        "clock": "none",
        "jumps": "forced",
    }

    for name, value in choices:
        offers_it = {"variant": "nigerian"} if value == "huff" else {}
        assert (
            client.post("/rooms/", {"name": "Ann", **usual, **offers_it, name: value}).status_code
            == 302
        )

    assert Game.objects.filter(status="playing").count() == len(choices) == 20 + len(RULE_SETS)


def test_a_returning_player_finds_their_name_their_wins_and_the_next_bot():
    ann = guest("O'Neil")
    played(ann, 2, WON)

    page = client_of(ann).get("/practice/")

    assert 'value="O&#x27;Neil"' in page.text
    assert page.text.count("Beaten.") == 1
    assert ("opponent", "bot-3") in radios(page, "checked")


@pytest.mark.parametrize(
    ("query", "opponent", "variant"),
    [
        ("opponent=bot-7&variant=nigerian", "bot-7", "nigerian"),
        ("opponent=local", "local", "american"),
        ("opponent=bot-9&variant=%00", "bot-2", "american"),
    ],
)
def test_a_link_can_choose_the_opponent_and_the_board(client, query, opponent, variant):
    ticked = dict(radios(client.get(f"/practice/?{query}"), "checked"))

    assert (ticked["opponent"], ticked["variant"]) == (opponent, variant)
