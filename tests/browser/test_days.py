"""Games over days, as they show in the room, on home, in the header and in the tab."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.clocks import HOUR_MS, in_words
from tests.browser.table import SMALL_PHONE, Table

PLAIN, TURN = re.compile(r"logo\.svg$"), re.compile(r"logo-turn\.svg$")


def shows(page, title, icon):
    expect(page).to_have_title(re.compile(title))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", icon)


def in_first_screen(page):
    expect(page.locator("#play-name, #play [data-playing-as]")).to_be_in_viewport(ratio=1)
    for part in (".home-boards .diagram >> nth=0", ".play-opponents", "#play-now"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.sweep
def test_a_player_keeps_several_games_going(new_page, site, assert_accessible):
    page, sockets = new_page(**SMALL_PHONE, reduced_motion="reduce"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto("/")
    in_first_screen(page)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("radio", name="Friend").check()
    page.get_by_text("Options", exact=True).click()
    page.get_by_role("radio", name="Over days").check()
    page.locator("[name=side][value=first]").check()
    page.get_by_role("button", name="Play now").click()
    ann = Table(page)
    assert [url.partition("/ws")[2] for url in sockets] == ["/lobby/", f"/r/{ann.code}/"]

    bob, first = site.visitor(), ann.code
    page.goto("/")
    games = page.locator("#yours li")
    expect(games).to_contain_text(["Waiting"])
    shows(page, "^Play checkers", PLAIN)
    bob.post("/join/", code=first, name="Bob")
    expect(games).to_contain_text([re.compile(r"Against Bob.*Your turn\s*3 days left", re.S)])
    shows(page, "^Your turn · Play checkers", TURN)

    codes = [bob.post("/rooms/", clock="7d/move", side="second").url.split("/")[-2] for _ in "ab"]
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    for code in codes:
        page.request.post("/join/", form={"code": code, "csrfmiddlewaretoken": token})
    expect(games).to_have_count(3)
    shows(page, r"^\(3\) Your turn", TURN)
    page.evaluate("scrollTo(0, 0)")
    expect(games.first).to_be_in_viewport(ratio=1)
    in_first_screen(page)
    assert_accessible(page)
    page.get_by_text("1 more game").click()
    bob.post(f"/r/{codes[1]}/resign/")
    expect(games).to_have_count(2)
    expect(page.locator(".toast")).to_contain_text("has ended")

    games.first.get_by_role("link").click()
    ann = Table(page)
    expect(page.locator(".clock")).to_have_text(["3 days left", "3 days"])
    expect(page.get_by_role("link", name="Next game")).to_be_hidden()
    ann.play("11-15")
    shows(page, "^Your turn in another game", TURN)
    page.get_by_role("link", name="Next game").click()
    expect(page).to_have_url(re.compile(codes[0]))
    Table(page).play("11-15")
    shows(page, "^Ann vs Bob", PLAIN)
    expect(page.locator("#waiting")).to_be_hidden()

    page.goto("/rules/")
    turn = bob.get(f"/r/{first}/", headers={"Accept": "application/json"}).json()["turn"]
    bob.post(f"/r/{first}/move/", turn=turn, move="24-20")
    expect(page.get_by_role("link", name="1 waiting for you")).to_be_visible()
    shows(page, "^Your turn · ", TURN)

    times = [int(hours * HOUR_MS) for hours in (336, 71.9, 71, 47.6, 25, 23.6, 23, 1.9, 0.02, 0.01)]
    script = "async ([url, times]) => times.map((await import(url)).inWords)"
    voice = page.locator("#player-line").get_attribute("src").replace("player", "board/voice")
    assert page.evaluate(script, [voice, times]) == [in_words(ms) for ms in times]
