"""Entering moves, and what the board shows while they are entered."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from games.rules.rulesets import AMERICAN, INTERNATIONAL
from tests.browser.menus import choose
from tests.browser.table import SMALL_PHONE, Table
from tests.browser.test_pages import contrast, pictures_of_squares, show_diagram

TWO_ROUTES = "B:W6,7,14,15,32:B2"
CIRCLE = "B:W14,15,22,23,32:BK10"
# The king may land on 28 or 23 after the first jump, and the far corner is its only end.
FLYING = "W:WK46:B1,10,32"


@pytest.fixture
def phone(new_page):
    return new_page(**SMALL_PHONE)


def expect_moves(table, *paths):
    expect(table.page.locator("#moves b")).to_have_text(list(paths))


def test_two_routes_to_one_square_are_asked_about(phone, assert_accessible):
    table = Table.alone(phone, fen=TWO_ROUTES)
    table.tap(2, 18)
    table.expect("advice").to_contain_text("Which way to 18?")
    expect(phone.locator("#routes button")).to_have_text(["2x9x18", "2x11x18"])
    assert table["ply"] == "0"
    assert_accessible(phone)
    table.press("2x11x18")
    expect_moves(table, "2x11x18")

    table.press("Takeback")
    table.wait_for(ply=0)
    table.tap(2, 18, 9)
    expect_moves(table, "2x9x18")


def test_a_circle_plays_either_way_round_and_asks_nothing(phone):
    table = Table.alone(phone, fen=CIRCLE)
    for taps in ((10, 17, 26, 19, 10), (10, 19, 26, 17, 10), (10, 10)):
        table.tap(*taps)
        table.wait_for(fen="W:W32:BK10")
        expect(table.piece(10)).to_contain_class("king")
        expect(table.board.locator(".piece")).to_have_count(2)
        table.press("Takeback")
        table.wait_for(ply=0)


def test_half_a_jump_holds_the_other_pieces_and_can_be_undone(phone, assert_accessible):
    table = Table.alone(phone, fen="B:W14,16,23,32:B9,12")
    table.tap(9, 18, 12)
    table.expect("advice").to_have_text("The piece on 18 must jump again.")
    expect(table.piece(14)).to_contain_class("is-jumped")
    assert table.marked("target") == [27]
    assert_accessible(phone)

    table.press("Undo jump")
    expect(table.piece(9)).to_have_count(1)
    expect(table.piece(14)).not_to_contain_class("is-jumped")

    table.tap(9, 27)
    expect_moves(table, "9x18x27")
    expect(phone.locator('[data-seat="first"] .taken b')).to_have_text("2")
    assert table.marked("last") == [9, 18, 27]


@pytest.mark.parametrize(
    ("variant", "fen", "tap", "forced", "reason"),
    [
        ("american", "B:W18,32:B1,14", 1, 14, "You must jump. The piece on 14 can capture."),
        ("international", "W:W32,50:B1,37", 50, 32, "You must jump, even backward."),
        ("nigerian", "W:W13,50:B7,8,44", 50, 13, "You must take 2 seeds. The seed on 13 can."),
    ],
)
def test_a_refused_tap_is_explained(phone, variant, fen, tap, forced, reason):
    table = Table.alone(phone, variant=variant, fen=fen)
    table.tap(tap)
    expect(phone.locator("#advice.is-refusal")).to_contain_text(reason)
    table.expect("announcer").to_contain_text(reason)
    assert (table.marked("forced"), table.marked("selected")) == ([forced], [])


# Each line of taps begins with no piece in hand.
WRONG_TAPS = {
    ("international", "W:WK46,35,50:B37,23,22,9,30,1"): {
        (46, 28, 17): "Another route takes more. Jump to 14.",
        (46, 17): "Another route takes more. Jump to 32 or 28.",
        (46, 28, 41): "The piece on 37 has been jumped already. Jump to 14.",
        (46, 28, 33): "The piece on 28 must jump again.",
        (46, 37): "Land beyond the piece that you take. Jump to 32 or 28.",
        (46, 41): "You must take 3 pieces. The piece on 46 can. "
        "To play without forced jumps, choose optional jumps when you start a game.",
        (50,): "You must take 3 pieces. The piece on 46 can.",
    },
    ("international", "W:WK28:B19,22,23"): {
        (28, 14): "Jump one piece at a time. Jump to 17, 11 or 6."
    },
    ("nigerian", "W:W32,50:B28,18,19,9,1"): {
        (32, 23, 12): "Another route takes more. Jump to 14.",
    },
    ("american", "B:W10,18:B14,17"): {
        (14, 7): "A man cannot jump backward. Jump to 23.",
        (14, 21): "You cannot jump your own piece. Jump to 23.",
        (14, 27): "A man jumps exactly two squares. Jump to 23.",
    },
    ("italian", "W:W22,32:BK18,1"): {
        (22, 13): "In Italian, a man cannot capture a king. The piece on 22 can go to 19.",
        (22, 18): "In Italian, a man cannot capture a king. The piece on 22 can go to 19.",
    },
    ("american", "B:W18,23:B14"): {
        (14, 9): "A man cannot move backward. The piece on 14 can go to 17.",
        (14, 21): "A man moves one square at a time. The piece on 14 can go to 17.",
        (14, 23): "Square 23 is taken. The piece on 14 can go to 17.",
        (14, 15): "The piece on 14 can go to 17.",
    },
}


@pytest.mark.sweep
def test_a_refused_tap_is_given_its_own_reason(phone):
    for (variant, fen), reasons in WRONG_TAPS.items():
        table = Table.alone(phone, variant=variant, fen=fen)
        for taps, reason in reasons.items():
            table.tap(*taps)
            expect(phone.locator("#advice.is-refusal")).to_have_text(reason)
            phone.keyboard.press("Escape")


NUMBERS_SHOWN = """(squares) => squares
  .map((square) => getComputedStyle(square, "::after"))
  .filter(({ content }) => content !== "none")
  .map(({ content, fontSize }) => [Number(JSON.parse(content)), parseFloat(fontSize)])"""


def test_a_square_that_advice_names_shows_a_number_that_can_be_read(phone):
    table = Table.alone(phone, variant="nigerian", fen="W:W32,50:B28,18,19,9,1")

    def sizes():
        return dict(table.board.locator(".square").evaluate_all(NUMBERS_SHOWN))

    table.expect("advice").to_have_text("You must take 3 seeds. The seed on 32 can.")
    assert list(sizes()) == [32]
    table.tap(32, 23, 12)
    table.expect("advice").to_have_text("Another route takes more. Jump to 14.")
    assert list(sizes()) == [14]
    choose(table.page, "Numbers")
    assert len(sizes()) == 50
    assert min(sizes().values()) >= 11


@pytest.mark.parametrize("rules", [AMERICAN, INTERNATIONAL], ids=lambda rules: rules.key)
def test_the_last_move_has_an_even_edge_that_stands_out_from_a_plain_square(new_page, rules):
    page = new_page(viewport={"width": rules.size * 60 + 8, "height": 800})
    page.goto("/nowhere/")
    show_diagram(page, rules, fen="W:W30:B1", marks="last:15")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        squares = pictures_of_squares(page)
        edge = {squares[15].getpixel((x, y)) for x in (1, 30, 58) for y in (1, 58)}
        assert len(edge) == 1
        assert contrast(edge.pop(), squares[14].getpixel((30, 30))) >= 3


def test_only_a_move_that_ends_on_the_far_row_crowns(phone):
    table = Table.alone(phone, fen="B:W26,27:B22")
    table.play("22x31")
    expect(table.piece(31)).to_contain_class("king")
    table.expect("announcer").to_contain_text("jumps 22 to 31, taking 1 piece, and is crowned.")

    table = Table.alone(phone, variant="international", fen="W:W13:B7,8,45")
    table.play("13x2x11")
    expect(table.piece(11)).not_to_contain_class("king")


def test_a_jumped_piece_blocks_a_flying_king(phone):
    table = Table.alone(phone, variant="international", fen="W:WK39:B34,43")
    table.tap(39)
    assert table.marked("target") == [25, 30, 48]


@pytest.mark.parametrize(
    ("variant", "corner_is_left"), [("international", True), ("nigerian", False)]
)
@pytest.mark.sweep
def test_a_flying_king_takes_several_pieces(phone, assert_accessible, variant, corner_is_left):
    table = Table.alone(phone, variant=variant, fen=FLYING)
    assert (table.centre(46)[0] < table.centre(50)[0]) is corner_is_left
    table.tap(46)
    assert (table.marked("target"), table.marked("path")) == ([14, 19, 23, 28], [5])
    assert_accessible(phone)
    table.tap(23, 5)
    expect_moves(table, "46x23x5")

    table.press("Takeback")
    table.wait_for(ply=0)
    table.tap(46, 5)
    table.wait_for(fen="B:WK5:B1")
    expect(table.board.locator(".piece")).to_have_count(2)


def test_a_draw_never_comes_unannounced(phone, assert_accessible):
    table = Table.alone(phone, variant="international", fen="W:WK47:BK1")
    table.expect("draw-warning").to_have_text("Draw in 5 moves unless the lone king is beaten.")
    for path in ("47-42", "1-6", "42-47", "6-1"):
        table.play(path)
    table.expect("draw-warning").to_contain_text("A third time is a draw. Draw in 3 moves")
    table.expect("draw-warning").to_be_in_viewport(ratio=1)
    assert_accessible(phone)


def test_a_position_with_an_empty_side_loads_as_finished(phone):
    table = Table.alone(phone, variant="international", fen="B:W50:B")
    table.expect("result").to_contain_text("Black has no pieces left.")


def drag_finger(table, start, end):
    (x, y), (to_x, to_y) = start, end
    screen = table.page.context.new_cdp_session(table.page)
    for step in range(6):
        point = {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("variant", "tapped", "dragged"),
    [("american-quick", (11, 15), (22, 18)), ("nigerian", (32, 28), (19, 23))],
)
@pytest.mark.sweep
def test_a_small_screen_takes_taps_and_drags_without_moving(
    phone, assert_accessible, variant, tapped, dragged
):
    table = Table.alone(phone, variant=variant, clock="5+0")
    assert table.board.bounding_box()["width"] == 360
    for part in (*phone.get_by_role("timer").all(), table.board, phone.locator("#resign")):
        expect(part).to_be_in_viewport(ratio=1)

    for square in tapped:
        table.square(square).tap()
    table.wait_for(ply=1)
    drag_finger(table, *map(table.centre, dragged))
    table.wait_for(ply=2)
    drag_finger(table, table.centre(17), (180, 60))

    shape = "[scrollX, scrollY, visualViewport.scale, document.documentElement.scrollWidth]"
    assert phone.evaluate(shape) == [0, 0, 1, 360]
    assert_accessible(phone)


def test_a_mouse_drags_hop_by_hop_and_a_bad_drop_goes_back(new_page):
    table = Table.alone(new_page(), fen="B:W14,23,32:B9")
    table.square(9).drag_to(table.square(13))
    expect(table.piece(9)).not_to_contain_class("is-dragging")
    table.square(9).drag_to(table.square(18))
    table.square(18).drag_to(table.square(27))
    expect_moves(table, "9x18x27")


def test_the_view_can_be_flipped_and_its_switches_are_remembered(new_page):
    page = new_page(sound=True)
    page.add_init_script(
        "window.tones = 0; const start = OscillatorNode.prototype.start;"
        "OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };"
    )
    table = Table.alone(page)
    table.play("11-15")
    table.play("24-20")
    assert table.centre(1)[1] > table.centre(32)[1]
    assert page.evaluate("tones") > 0
    choose(table.page, "Flip the board")
    assert table.centre(1)[1] < table.centre(32)[1]

    choose(table.page, "Numbers")
    choose(table.page, "Mute")
    page.reload()
    table = Table(page)
    expect(table.board.locator(".board-frame")).to_contain_class("show-numbers")
    table.play("8-11")
    assert page.evaluate("tones") == 0


def test_sides_kings_and_marks_differ_without_colour(new_page):
    table = Table.alone(new_page(reduced_motion="reduce"), fen="W:W24,K30,32:B1,K3,9")
    table.play("24-20")
    table.tap(9)
    table.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(table.page.screenshot(animations="disabled"))).convert("L")

    def look(square):
        x, y = map(round, table.centre(square))
        return picture.crop((x - 36, y - 36, x + 36, y + 36))

    def share_that_differs(one, other):
        clear = ImageChops.difference(one, other).point(lambda gap: gap > 30)
        return ImageStat.Stat(clear).mean[0]

    looks = {"empty": 18, "target": 14, "last": 24, "man": 32, "king": 30, "other side": 1}
    crops = {name: look(square) for name, square in looks.items()}
    alike = [
        pair for pair in combinations(crops, 2) if share_that_differs(*map(crops.get, pair)) < 0.03
    ]
    assert alike == []
