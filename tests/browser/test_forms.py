"""The forms that start a game, under fingers and keys, and in tabs that have grown old."""

import re
import time

import pytest
from django.utils.crypto import get_random_string
from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE, Table, choose_rules

ROOM = re.compile(r"/r/\w+/$")


def terms(site, page):
    expect(page).to_have_url(ROOM)
    query = "SELECT variant, clock, bot_side != '' FROM games_game WHERE public_id = %s"
    return site.sql(query, [Table(page)["game"]])[0]


def test_the_board_and_the_clock_follow_the_choice_which_is_remembered(new_page, site):
    page = new_page(**SMALL_PHONE, reduced_motion="reduce")
    page.goto("/")
    board, options = page.locator("#chosen-board"), page.locator(".play-options summary")
    expect(board).to_be_in_viewport(ratio=1)
    assert board.bounding_box()["width"] > 220
    board.tap(position={"x": 60, "y": 130})
    page.keyboard.type("Ann")
    choose_rules(page, re.compile("^International"))
    expect(page.get_by_role("radio", name="Nigerian")).to_be_hidden()
    expect(board.locator(".piece")).to_have_count(40)

    options.click()
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Time", exact=True).fill("25")
    expect(options).to_contain_text("25 min + 10 s", use_inner_text=True)
    page.get_by_role("radio", name="5 min").check()
    page.get_by_role("radio", name="+3 s").check()
    expect(options).to_contain_text("5 min + 3 s", use_inner_text=True)
    page.get_by_role("radio", name="Bot").check()
    expect(options).to_contain_text("No clock", use_inner_text=True)
    page.get_by_label("Play with a clock").check()
    page.get_by_role("button", name="Play now").click()
    assert terms(site, page) == ("international", "5+3", True)

    first = page.url
    page.go_back()
    expect(page.locator(".picker label:visible")).to_contain_text("International")
    expect(page.locator("#play-clock")).to_have_text("5 min + 3 s")
    page.get_by_role("radio", name="Bot").check()
    page.get_by_role("button", name="Play now").click()
    assert terms(site, page)[0] == "international"
    assert page.url != first


def test_enter_in_the_name_goes_on_with_what_asked_for_it(new_page, site):
    room = site.visitor().post("/rooms/", name="Host").url
    page = new_page()
    page.goto("/")
    page.get_by_label("Join with a code").fill(room.split("/")[-2])
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ann")
    page.keyboard.press("Enter")
    expect(page).to_have_url(room)

    page.context.clear_cookies()
    page.goto("/")
    page.get_by_role("radio", name="Friend").check()
    page.get_by_role("button", name="Play now").click()
    page.keyboard.type("x" * 25)
    page.keyboard.press("Enter")
    expect(page.locator("#play-error")).to_contain_text("24")
    page.wait_for_load_state()
    page.get_by_label("Your name").fill("Bob")
    page.keyboard.press("Enter")
    assert terms(site, page) == ("american-quick", "60/move", False)


@pytest.mark.parametrize(
    ("path", "button"), [("/", "Play now"), ("/practice/", "Start the game"), ("", "Take a")]
)
@pytest.mark.sweep
def test_a_double_tap_on_a_slow_line_is_sent_once(new_page, site, path, button):
    page, posts, name = new_page(), [], get_random_string(8, "234679")
    page.goto(path or site.visitor().post("/rooms/", name="Host").url)
    if path == "/":
        page.get_by_role("radio", name="Friend").check()
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.route(
        re.compile("/(play|rooms|join)/$"), lambda route: (time.sleep(0.3), route.continue_())
    )
    page.get_by_label("Your name").fill(name)

    with page.expect_navigation():
        page.get_by_role("button", name=button).evaluate(
            "(button) => { button.click(); setTimeout(() => button.click(), 100) }"
        )

    assert Table(page)["side"] in ("first", "second")
    assert len([url for url in posts if url.endswith(("/play/", "/rooms/", "/join/"))]) == 1
    assert len(site.sql("SELECT 1 FROM players_player WHERE name = %s", [name])) == 1


@pytest.mark.sweep
def test_old_tabs_work_after_logging_in_and_out_elsewhere(new_page, site):
    room = new_page(reduced_motion="reduce")
    room.goto("/")
    room.get_by_label("Your name").fill("Ann")
    room.get_by_role("radio", name="Friend").check()
    room.get_by_role("button", name="Play now").click()
    table = Table(room)
    site.visitor().post("/join/", name="Bob", code=table.code)
    table.wait_for(status="playing")
    home, practice, account = (room.context.new_page() for _ in range(3))
    home.goto("/")
    practice.goto("/practice/")
    account.goto("/account/")
    claim = account.get_by_role("region", name="Claim your profile")
    claim.get_by_label("Username").fill(f"ann{get_random_string(8, '234679')}")
    claim.get_by_label("Password", exact=True).fill("four unrelated little words")
    claim.get_by_role("button", name="Claim profile").click()
    account.wait_for_url("**/recovery*/**")

    home.get_by_role("radio", name="Bot").check()
    home.get_by_role("button", name="Play now").click()
    expect(home).to_have_url(ROOM)
    with room.expect_response(lambda answer: answer.request.method == "POST") as asked:
        room.locator("#draw").click()
    assert asked.value.status != 403

    account.goto("/account/")
    account.get_by_role("button", name="Log out").click()
    expect(account.get_by_text("You are logged out")).to_be_visible()
    practice.get_by_role("button", name="Start the game").click()
    expect(practice).to_have_url(ROOM)
