from playwright.sync_api import expect

from tests.browser.table import Table


def test_resigning_gives_the_opponent_the_game(new_page):
    ann, bob = Table.pair(new_page(), new_page(phone=True))
    ann.play("11-15")
    bob.resign()
    expect(ann.page.locator("#result")).to_contain_text("You won")
