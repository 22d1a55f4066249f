import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, choose_rules


def start(page, *choices, rules=None):
    page.goto("/practice/")
    if rules:
        choose_rules(page, rules)
    for choice in choices:
        page.get_by_role("radio", name=choice).check()
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Start the game").click()
    return Table(page)


def test_a_hint_is_shown_and_a_move_is_taken_back(new_page):
    page = new_page(phone=True)
    ann = start(page, "Cog", "Move first", rules=re.compile("^International"))
    opening = ann["fen"]

    ann.press("Hint")
    page.locator(".square.is-hint").wait_for()
    [target] = ann.marked("hint")
    ann.play(next(path for path in ann.legal if path.endswith(f"-{target}")))
    ann.wait_for(ply=2)
    ann.press("Takeback")

    ann.wait_for(ply=0, fen=opening)


def test_two_people_share_one_device_and_get_no_hints(new_page):
    page = new_page()
    table = start(page, "Two people")

    table.play("11-15")
    table.play("24-20")

    table.wait_for(ply=2)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


@pytest.mark.parametrize(("phone", "scheme"), [(True, "dark"), (False, "light")])
def test_the_page_fits_and_is_accessible(new_page, assert_accessible, phone, scheme):
    page = new_page(phone=phone, color_scheme=scheme)
    page.goto("/practice/")

    expect(page.get_by_text("Spots a jump")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert_accessible(page)
