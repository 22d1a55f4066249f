import re

import pytest
from playwright.sync_api import expect

from games.learn.puzzles import collection
from games.rules.state import State
from tests.browser.table import SMALL_PHONE, Table
from tests.browser.test_review import FIRST_REVIEW_MS
from tests.games.records.reviews.test_judging import GIVES_A_MAN_AWAY


def wait_for_turn(page):
    expect(page.locator("#puzzle")).to_have_attribute("data-phase", "solving")


def puzzle_on(page):
    wait_for_turn(page)
    return collection.by_id(page.locator("#puzzle-link").input_value().split("/")[-2])


def tap(page, path):
    wait_for_turn(page)
    for square in re.split("[-x]", path):
        page.locator(f'#board [data-square="{square}"]').tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.sweep
def test_a_new_player_solves_the_daily_puzzle_and_meets_their_own_mistake(
    new_page, assert_accessible
):
    page = new_page(**SMALL_PHONE)
    title, text = page.locator("#puzzle-title"), page.locator("#puzzle-text")
    page.goto("/")
    page.get_by_role("link", name="Daily puzzle").tap()
    daily = puzzle_on(page)
    last = page.locator(f'.is-last[data-square="{re.split("[-x]", daily.last_move)[-1]}"]')
    expect(last).to_be_visible()
    for part in ("#board", "#puzzle-actions"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for path in daily.solution[::2]:
        tap(page, path)
    expect(text).to_contain_text("Your daily streak is 1 day.")
    expect(page.locator("#puzzle-change")).to_contain_text("+")
    assert_accessible(page)

    # The next one comes with no request, and a move that cannot be sent is put back.
    page.context.set_offline(True)
    press(page, "Next")
    puzzle = puzzle_on(page)
    assert puzzle != daily
    heard = page.locator("#announcer p").last
    expect(heard).to_contain_text(re.compile("Black has a .* Red has a "))
    legal = State(puzzle.rules, puzzle.position).legal
    wrong = str(next(move for move in legal if move not in puzzle.accepted(0)))
    tap(page, wrong)
    expect(text).to_contain_text("Check your connection")
    page.context.set_offline(False)
    tap(page, wrong)
    expect(page.locator("#puzzle-change")).to_contain_text("−", timeout=FIRST_REVIEW_MS)
    page.get_by_role("button", name="Why not").tap()
    expect(page.locator("#puzzle-line button").nth(1)).to_have_text(wrong)
    press(page, "Back to the puzzle")
    press(page, "Hint")
    expect(text).to_contain_text("Ask again")
    page.locator('[data-square="12"]').press("h")
    expect(heard).to_contain_text(re.compile(r"Hint: \d+ to \d+"))
    press(page, "Solution")
    expect(page.locator("#puzzle-line button")).to_have_text(["Start", *puzzle.solution])
    press(page, "Share")
    expect(page.locator("#puzzle-link")).to_be_in_viewport()
    press(page, "Retry")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#board")).to_have_attribute("data-fen", puzzle.fen)

    # As if the queue were too long for a review to start by itself.
    page.route("**/summary/*", lambda route: route.abort())
    table = Table.alone(page)
    for path in GIVES_A_MAN_AWAY.split():
        table.play(path)
    table.resign()
    page.goto("/")
    expect(page.locator("#daily")).to_contain_text("1-day streak")
    page.goto("/puzzles/")
    page.get_by_role("link", name="Your mistakes").tap()
    expect(page.get_by_role("heading", name="Games to review")).to_be_visible()
    assert_accessible(page)
    press(page, "Review")
    page.get_by_role("link", name="Solve your mistake").tap(timeout=FIRST_REVIEW_MS)
    expect(text).to_have_text("You played 12-16 here.")
    tap(page, "12-16")
    expect(text).to_contain_text("That is the move from the game.")

    # By keyboard and ear.
    wait_for_turn(page)
    with page.expect_response(page.url) as hinted:
        page.locator('[data-square="12"]').press("h")
    expect(heard).to_contain_text("Move the piece on")
    for square in hinted.value.json()["hint"].split("-"):
        page.keyboard.type(square)
        page.keyboard.press("Enter")
    expect(title).to_have_text("Solved!")
    expect(heard).to_contain_text("That was the last of your mistakes.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="All put right")).to_be_visible()
