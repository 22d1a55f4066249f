"""The home, rules and error pages, and the look of the board, in a real browser."""

import io
import re
from itertools import combinations, product

import pytest
from django.template import Context, Template
from PIL import Image, ImageChops
from playwright.sync_api import expect

from games.players.models import BoardTheme
from games.rules.rulesets import AMERICAN, INTERNATIONAL, NIGERIAN
from tests.browser.table import choose_rules

ROOM = re.compile(r"/r/[^/]+/$")
MARKS = ("last", "movable", "forced", "selected", "target", "path", "hint", "premove")


def luminance(pixel):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in pixel[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def show_diagram(page, rules, **options):
    arguments = " ".join(f"{name}={name}" for name in options)
    source = f"{{% load boards %}}{{% diagram rules {arguments} %}}"
    html = Template(source).render(Context({"rules": rules, **options}))
    page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", html)


def pictures_of_squares(page):
    page.evaluate(
        """() => Promise.all([...document.querySelectorAll(".piece")]
            .flatMap((piece) => ["::before", "::after"].map((at) => getComputedStyle(piece, at)))
            .flatMap((style) => style.backgroundImage.match(/http[^"]+/) ?? [])
            .map((src) => Object.assign(new Image(), { src }).decode()))"""
    )
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    boxes = page.locator(".square").evaluate_all(
        "(all) => all.map((square) => square.getBoundingClientRect().toJSON())"
    )
    return {
        number: picture.crop([round(box[edge]) for edge in ("left", "top", "right", "bottom")])
        for number, box in enumerate(boxes, start=1)
    }


@pytest.mark.parametrize(
    ("phone", "scheme", "paths"),
    [
        (True, "light", ["/", "/rules/", "/rules/nigerian/"]),
        (False, "dark", ["/", "/nowhere/", "/rules/american/"]),
    ],
    ids=["phone", "desktop"],
)
def test_pages_are_accessible_and_fit_the_screen(new_page, assert_accessible, phone, scheme, paths):
    page = new_page(phone=phone, color_scheme=scheme)
    for path in paths:
        page.goto(path)
        page.locator("main details").evaluate_all("(all) => all.forEach((d) => { d.open = true })")
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_room_opens_with_its_options_and_is_joined_without_javascript(new_page):
    host = new_page(java_script_enabled=False, reduced_motion="reduce")
    host.goto("/")
    host.get_by_label("Your name").fill("Ann")
    host.get_by_role("radio", name="Friend").check()
    host.get_by_text("Options", exact=True).click()
    expect(host.get_by_label("Free choice of capture")).to_be_hidden()
    choose_rules(host, "Nigerian")
    host.get_by_label("Free choice of capture").check()
    host.get_by_role("radio", name="5 min").check()
    host.get_by_role("radio", name="+3 s").check()
    host.get_by_role("radio", name="First White").check()
    host.get_by_role("button", name="Play now").click()
    expect(host).to_have_url(ROOM)

    guest = new_page(java_script_enabled=False)
    guest.goto("/rules/nigerian/")
    guest.get_by_label("Your name").fill("Bob")
    guest.get_by_label("Join with a code").fill(host.url)
    guest.get_by_role("button", name="Join").click()
    expect(guest).to_have_url(host.url)

    host.goto("/")
    expect(host.locator(".your-games li")).to_have_text(
        re.compile(r"Against Bob\s+Nigerian \(Naija\) · 5 min \+ 3 s\s+Your turn")
    )


def test_enter_in_the_code_field_joins_and_a_refusal_points_at_it(new_page, assert_accessible):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto("/")
    expect(page.get_by_role("link", name="Have a code?")).to_be_in_viewport()
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("link", name="Have a code?").click()
    expect(page.get_by_role("button", name="Join")).to_be_in_viewport()
    code = page.get_by_label("Join with a code")
    expect(code).to_be_focused()
    code.fill("zzz-zzz")
    code.press("Enter")

    expect(page).to_have_url("/join/")
    expect(code).to_be_focused()
    expect(code).to_have_accessible_description(page.locator("#play-error").inner_text())
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    assert_accessible(page)


def test_the_theme_follows_the_system_until_chosen_and_the_time_zone_is_told(new_page):
    page = new_page(color_scheme="dark", timezone_id="Africa/Lagos")
    page.goto("/nowhere/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 26, 22)")

    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.reload()

    expect(page.locator("body")).to_have_css("background-color", "rgb(250, 244, 230)")
    assert "tz=Africa/Lagos" in page.evaluate("document.cookie")


def test_toasts_leave_in_turn_but_a_warning_waits_to_be_dismissed(new_page):
    page = new_page()
    page.clock.install()
    page.goto("/nowhere/")
    toasts = "".join(
        f'<div class="toast toast-{kind}">{kind}<button data-dismiss></button></div>'
        for kind in ("warning", "platinum", "gold", "silver")
    )
    page.locator("#toasts").evaluate("(box, html) => { box.innerHTML = html }", toasts)

    page.clock.run_for(9000)
    expect(page.locator(".toast")).to_have_text(["warning", "silver"])
    page.clock.run_for(9000)
    expect(page.locator(".toast")).to_have_text(["warning"])
    page.locator("[data-dismiss]").click()
    expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.parametrize(
    "rules",
    [AMERICAN, pytest.param(INTERNATIONAL, marks=pytest.mark.sweep)],
    ids=lambda rules: rules.key,
)
def test_in_every_theme_pieces_and_marks_can_be_told_apart_without_colour(new_page, rules):
    # 60 px a square, so that every square is cut from the picture alike.
    page = new_page(viewport={"width": rules.size * 60 + 8, "height": 800})
    marks = " ".join(f"{mark}:{6 + at},{19 + at}" for at, mark in enumerate(MARKS))
    fen = "W:W15,K16,17:B14,K18,19-22,25-27"
    page.goto("/nowhere/")
    show_diagram(page, rules, fen=fen, marks=marks)
    empty, under_a_piece, pieces = range(5, 14), (19, 20, 21, 22, 25, 26, 27), (14, 15, 16, 18)
    looks = set()

    for theme, scheme in product(BoardTheme.values, ("light", "dark")):
        page.evaluate("(theme) => { document.documentElement.dataset.board = theme }", theme)
        page.emulate_media(color_scheme=scheme)
        squares = pictures_of_squares(page)
        looks |= {squares[piece].tobytes() for piece in (14, 15)}
        plain, last = (squares[square].getpixel((30, 30)) for square in (5, 6))
        assert contrast(squares[6].getpixel((1, 30)), plain) >= 3, theme
        for ground, piece in product((plain, last), (14, 15)):
            # Black on black shows by its rim, and every other piece by its face.
            spot = (7, 28) if (theme, piece) == ("classic", 14) else (30, 28)
            assert contrast(squares[piece].getpixel(spot), ground) >= 3, (theme, piece)

        for group in (empty, under_a_piece, pieces):
            for one, other in combinations(group, 2):
                difference = ImageChops.difference(*(squares[n].convert("L") for n in (one, other)))
                assert sum(difference.histogram()[48:]) >= 60, (theme, one, other)
    assert len(looks) >= 2 * len(BoardTheme)


def test_each_view_of_a_board_places_squares_and_pieces_by_its_geometry(new_page):
    page = new_page(viewport={"width": 408, "height": 600})
    page.goto("/nowhere/")
    for rules in (AMERICAN, INTERNATIONAL, NIGERIAN):
        for bottom in (rules.top_side, rules.top_side.other):
            show_diagram(page, rules, fen=f"W:W1:B2-{rules.geometry.squares[-1]}", bottom=bottom)
            places = page.locator(".square, .piece").evaluate_all(
                """(all) => all.map((element) => {
                    const board = element.parentElement.getBoundingClientRect();
                    const { x, y, width } = element.getBoundingClientRect();
                    const cell = [y - board.y, x - board.x].map((at) => Math.round(at / width));
                    return [Number(element.className.match(/s([0-9]+)/)[1]), ...cell];
                })"""
            )
            flipped, last = bottom is rules.top_side, rules.size - 1
            assert len(places) == 2 * len(rules.geometry.squares)
            for square, row, column in places:
                row = last - row if flipped else row
                column = last - column if flipped != rules.mirrored else column
                assert (row, column) == rules.geometry.cells[square]
