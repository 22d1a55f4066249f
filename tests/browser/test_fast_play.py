"""Premoves, stepping back through a live game, and choosing a theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.menus import choose
from tests.browser.table import SMALL_PHONE, Table
from tests.browser.test_board import drag_finger, expect_moves
from tests.browser.test_connection import Line
from tests.browser.test_double_taps import places
from tests.browser.test_keyboard import expect_heard, keys


@pytest.fixture
def phone(new_page):
    return new_page(**SMALL_PHONE, motion=True)


def take_back(asker, other, ply):
    asker.press("Takeback")
    other.press("Allow the takeback")
    for table in (asker, other):
        table.wait_for(ply=ply)


@pytest.mark.sweep
def test_a_premove_is_marked_and_then_cancelled_played_or_dropped(
    new_page, phone, assert_accessible
):
    ann, bob = Table.pair(new_page(), phone)
    tools = places(bob, "step-back", "resign")
    for cancel in (
        lambda: bob.press("Cancel the premove"),
        lambda: bob.tap(13),
        lambda: keys(bob, "Escape"),
    ):
        bob.tap(24, 20)
        assert bob.marked("premove") == [20, 24]
        assert places(bob, "step-back", "resign") == tools
        cancel()
        expect_heard(bob, "Premove cancelled.")
        assert bob.marked("premove") == []

    drag_finger(bob, *map(bob.centre, (22, 18)))
    bob.expect("advice").to_have_text("Premove: 22 to 18.")
    expect(bob.square(18)).to_have_accessible_name("18, empty, premove")
    assert_accessible(phone)
    ann.play("11-15")
    bob.wait_for(ply=2)

    # The answer to a capture lands where the captured piece still stands.
    bob.square(25).focus()
    keys(bob, "Enter", "1", "8", "Enter")
    expect_heard(bob, "Premove: 25 to 18. Escape cancels it.")
    ann.play("15x22")
    bob.wait_for(ply=4)

    bob.tap(24, 20)
    ann.play("10-15")
    bob.expect("advice").to_contain_text("Premove dropped. You must jump.")
    expect_heard(bob, "Premove dropped.")
    bob.play("18x11")

    # A piece that is in hand when the turn comes stays in hand.
    bob.tap(24)
    ann.play("8x15")
    bob.wait_for(ply=7)
    bob.tap(20)
    bob.wait_for(ply=8)

    # This one would be legal after the takeback too.
    bob.tap(21, 17)
    take_back(bob, ann, ply=7)
    bob.expect("advice").to_have_text("Premove dropped.")
    bob.play("24-20")
    bob.tap(21, 17)
    ann.resign()
    bob.wait_for(status="over")
    assert bob.marked("premove") == []
    expect_moves(bob, "11-15", "22-18", "15x22", "25x18", "10-15", "18x11", "8x15", "24-20")


@pytest.mark.sweep
def test_a_premoved_jump_is_played_only_if_it_means_one_route(new_page, phone):
    ann, bob = Table.pair(phone, new_page(), fen="W:W6,7,14,15,32:B2")
    ann.tap(2, 18)
    bob.play("32-28")
    ann.expect("advice").to_contain_text("Premove dropped: it could go several ways.")
    take_back(bob, ann, ply=0)

    for taps, path in (((2, 9), "2x9x18"), ((2, 11, 18), "2x11x18")):
        ann.tap(*taps)
        bob.play("32-28")
        expect_moves(bob, "…", "32-28", path)
        take_back(bob, ann, ply=0)


def test_a_premove_need_not_wait_for_the_line_and_outlasts_its_loss(new_page, phone):
    line = Line(phone)
    ann, bob = Table.pair(phone, new_page(), variant="international", fen="W:WK46,50:B1,5,9")
    line.deaf = True
    phone.route("**/r/**", lambda route: route.abort())
    ann.tap(50, 45, 46, 10)
    assert (ann.marked("premove"), ann["ply"]) == ([10, 46], "0")
    bob.play("9-14")
    line.socket.close(code=1012)
    ann.expect("offline").to_be_visible()

    line.deaf = False
    phone.unroute("**/r/**")
    expect_moves(bob, "50-45", "9-14", "46x10")


@pytest.mark.sweep
def test_the_past_takes_no_move_and_tells_of_a_new_one(new_page, phone, assert_accessible):
    ann, bob = Table.pair(new_page(), phone, fen="B:W22,24,32:B4,11,12")
    for table, path in zip((ann, bob) * 2, ("11-15", "22-18", "15x22", "24-20"), strict=True):
        table.play(path)
    tools = places(bob, "step-back", "resign")
    bob.tap(32, 28)
    bob.page.locator("#step-back").dblclick()
    bob.expect("past").to_contain_text("Looking back 2 moves ago")
    expect_heard(bob, "Looking back, 2 moves ago. Red played 22 to 18.")
    expect(bob.piece(18)).to_have_count(1)
    assert (bob.marked("last"), bob.marked("premove")) == ([18, 22], [])
    assert places(bob, "step-back", "resign") == tools

    ann.play("4-8")
    bob.expect("past").to_contain_text("New move. Your turn.")
    expect_heard(bob, "Black moves 4 to 8. Your turn.")
    expect(bob.piece(4)).to_have_count(1)
    assert_accessible(phone)
    drag_finger(bob, *map(bob.centre, (32, 28)))
    bob.tap(32, 28)
    bob.expect("past").to_be_hidden()
    expect(bob.piece(8)).to_have_count(1)
    assert bob["ply"] == "5"
    bob.play("32-27")

    ann.wait_for(ply=6)
    ann.page.locator("#moves b").first.click()
    expect(ann.page.locator("#moves .is-shown")).to_have_text("11-15")
    keys(ann, "ArrowLeft")
    expect_heard(ann, "Looking back, 6 moves ago. The starting position.")
    ann.square(11).focus()
    keys(ann, ".")
    expect(ann.square(15)).to_have_accessible_name("15, black man, last move")
    take_back(bob, ann, ply=5)
    ann.expect("past").to_be_hidden()
    expect(ann.piece(32)).to_have_count(1)

    ann.resign()
    ann.press("Previous move")
    ann.press("Return to the game")
    ann.expect("result").to_be_visible()


def test_a_theme_shows_at_once_and_says_if_it_was_not_saved(phone, assert_accessible):
    table = Table.alone(phone)
    choose(table.page, "Theme")
    with phone.expect_response("**/account/theme/"):
        phone.get_by_role("radio", name="Classic").check()
    expect(table.square(1)).to_have_css("background-color", "rgb(22, 20, 20)")
    assert_accessible(phone)

    phone.route("**/account/theme/", lambda route: route.abort())
    phone.get_by_role("radio", name="Ocean").check()
    expect(phone.get_by_text("That theme was not saved")).to_be_visible()
    phone.goto(f"/g/{table['game']}/")
    expect(table.square(1)).to_have_css("background-color", "rgb(22, 20, 20)")
