from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE
from tests.browser.test_analysis import Desk


def test_the_wait_for_the_engine_is_told_when_the_site_is_silent_or_busy(new_page):
    def silent_then_busy(route):
        if "14-18" in route.request.post_data:
            route.fulfill(status=503)

    page = new_page(**SMALL_PHONE)
    page.route("**/analysis/engine/", silent_then_busy)
    desk, message = Desk(page, "/analysis/?fen=B:W23:B5,14"), page.locator("#engine-message")
    expect(message).to_have_text("Waiting for the engine…")
    desk.play("14-18")
    expect(message).to_have_text("The site is busy. Trying again…")
