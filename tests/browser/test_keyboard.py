"""Playing by keyboard and by ear."""

from playwright.sync_api import expect

from tests.browser.menus import choose
from tests.browser.table import Table


def keys(table, *presses):
    for key in presses:
        table.page.keyboard.press(key)


def tab_to(table, selector):
    for _ in range(40):
        if table.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        keys(table, "Tab")
    raise AssertionError(f"The Tab key never reaches {selector}.")


def expect_heard(table, text):
    expect(table.page.locator("#announcer p").last).to_have_text(text)


def test_a_game_is_played_by_keys_alone_and_focus_survives(new_page, assert_accessible):
    ann, bob = Table.pair(new_page(), new_page(), fen="B:W22,28:B9,11")
    tab_to(ann, "[data-square]")
    keys(ann, "1", "1")
    expect(ann.square(11)).to_be_focused()
    expect(ann.square(11)).to_have_accessible_name("11, black man, can move")
    keys(ann, "Enter")
    expect_heard(ann, "The piece on 11 can go to 15 or 16.")
    keys(ann, "Escape", "Enter", "ArrowUp")
    expect(ann.square(15)).to_have_accessible_name("15, empty, move here")
    assert_accessible(ann.page)
    keys(ann, "Space")
    expect_heard(bob, "Black moves 11 to 15. Your turn.")

    tab_to(bob, "[data-square]")
    keys(bob, "m", "Enter", "m", "m", "Enter")
    expect_heard(ann, "Red moves 22 to 18. Your turn. You must jump. The piece on 15 can capture.")
    expect(ann.square(15)).to_be_focused()

    tab_to(bob, "#draw")
    keys(bob, "Enter")
    expect_heard(ann, "Your opponent offers a draw.")
    bob.expect("draw").to_be_focused()
    tab_to(ann, '[aria-label="Decline the draw"]')
    keys(ann, "Enter")
    expect(ann.square(15)).to_be_focused()

    keys(ann, "Enter", "m", "Enter")
    ann.wait_for(ply=3)
    keys(ann, "p")
    expect_heard(ann, "Black has a man on 9 and 22. Red has a man on 28.")

    tab_to(bob, "#resign")
    keys(bob, "Enter", "Tab", "Enter")
    expect_heard(ann, "You won. Red resigned.")
    expect(bob.square(18)).to_be_focused()


def test_arrows_follow_the_screen_however_the_board_is_turned(new_page):
    table = Table.alone(new_page(), variant="nigerian")
    expect(table.square(32)).to_have_accessible_name("32, white seed, can move")
    for _ in range(2):
        for key, axis, way in (("Right", 0, 1), ("Left", 0, -1), ("Down", 1, 1), ("Up", 1, -1)):
            table.square(28).focus()
            keys(table, f"Arrow{key}")
            reached = table.page.evaluate("document.activeElement.dataset.square")
            assert (table.centre(reached)[axis] - table.centre(28)[axis]) * way > 0
        choose(table.page, "Flip the board")
