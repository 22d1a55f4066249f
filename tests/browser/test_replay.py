import random
import re

import pytest
from playwright.sync_api import expect

from games.rules.fen import format_fen
from games.rules.pdn import write_game
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, NIGERIAN
from games.rules.state import state_after
from tests.browser.table import Table
from tests.games.rules.support import random_game

TIMED = (
    '[Black "Ada"][White "Bo"] 1. 11-15 {[%clk 0:04:58]} 22-18 {[%clk 0:04:55]} '
    "2. 15x22 {[%clk 0:04:41]} 25x18 {[%clk 0:04:30]} *"
)
PIECES = """() => [...document.querySelectorAll("#board .piece:not(.is-captured)")]
    .map((piece) => (piece.matches(".king") ? "K" : "") + piece.className.match(/\\bs(\\d+)/)[1])"""


def imported(site, text):
    return re.search(r'href="(/g/\w+/)"', site.visitor().post("/import/", text=text).text)[1]


def open_replay(page, address):
    page.goto(address)
    page.locator("#table[data-ready]").wait_for()
    return page.locator("#board")


def test_buttons_keys_the_list_and_autoplay_step_through_a_game(new_page, site, assert_accessible):
    page = new_page(motion=True)
    board = open_replay(page, imported(site, TIMED))

    page.get_by_role("link", name="Start", exact=True).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#announcer")).to_contain_text("Black moves 11 to 15.")
    page.get_by_role("link", name="15x22").click()
    expect(board).to_have_attribute("data-ply", "3")
    expect(page.locator(".replay-clock b")).to_have_text(["4:41", "4:55"])
    expect(page).to_have_url(re.compile(r"\?ply=3$"))
    expect(page.get_by_label("Link to this move")).to_have_value(page.url)
    assert_accessible(page)

    page.get_by_role("button", name="Autoplay").click()
    expect(board).to_have_attribute("data-ply", "4")
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_replays_squares_are_read_by_key_and_a_click_leaves_the_arrows_stepping(new_page, site):
    page = new_page()
    board = open_replay(page, imported(site, TIMED))
    board.locator('[data-square][tabindex="0"]').focus()
    page.keyboard.type("18")
    expect(page.locator(":focus")).to_have_accessible_name("18, red man, last move")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(":focus")).to_have_attribute("data-square", re.compile("^1[79]$"))
    expect(board).to_have_attribute("data-ply", "4")

    board.locator('[data-square="18"]').click(force=True)
    page.keyboard.press("ArrowLeft")
    expect(board).to_have_attribute("data-ply", "3")


@pytest.mark.parametrize("rules", [AMERICAN, NIGERIAN], ids=lambda rules: rules.key)
def test_the_board_follows_the_rules_through_a_whole_game(new_page, site, rules):
    start = starting_position(rules)
    paths = [str(move) for _, move in random_game(rules, random.Random(2))]
    page = new_page(phone=True)
    board = open_replay(page, imported(site, write_game(rules, start, paths, None, {})) + "?ply=0")

    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")

    fen = format_fen(rules, state_after(rules, start, paths[:-1]).position)
    expect(board).to_have_attribute("data-fen", fen)
    assert sorted(page.evaluate(PIECES)) == sorted(re.findall(r"K?\d+", fen))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_javascript_the_controls_are_links(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(imported(site, TIMED))

    page.get_by_role("link", name="Previous move").click()

    expect(page.locator("#board .piece.first.s22")).to_be_visible()
    expect(page.get_by_role("button", name="Autoplay")).to_be_hidden()


def test_play_from_here_starts_a_game_at_the_position_shown(new_page, site):
    page = new_page()
    board = open_replay(page, imported(site, TIMED))
    page.keyboard.press("ArrowLeft")
    fen = board.get_attribute("data-fen")

    page.get_by_text("Play from here").click()
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Start from this position").click()

    page.wait_for_url(re.compile("/r/"))
    Table(page).wait_for(fen=fen, side="second", status="playing")


def test_a_game_with_no_move_yet_has_a_working_page(new_page, assert_accessible):
    page = new_page(phone=True)
    game = Table.open(page, clock="5+0")["game"]

    open_replay(page, f"/g/{game}/")

    expect(page.get_by_text("No move has been played.")).to_be_visible()
    expect(page.get_by_role("link", name="Next move")).to_be_disabled()
    assert_accessible(page)
