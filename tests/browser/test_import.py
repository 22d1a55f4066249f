from playwright.sync_api import expect

from tests.games.imports.test_import import BAD, GOOD

LANE_MS = 120_000


def test_a_paste_gets_its_report_and_leads_to_the_replay(new_page, assert_accessible):
    page = new_page(phone=True)
    page.goto("/import/")

    page.get_by_label("Paste games").fill(GOOD + BAD)
    page.get_by_role("button", name="Import").click()

    expect(page.locator("#import-status")).to_have_text("1 game imported. 1 could not be read.")
    assert_accessible(page)
    page.get_by_role("link", name="Ada vs Bo").click()
    expect(page.locator("#board")).to_have_attribute("data-ply", "4")
    page.goto("/import/")
    expect(page.get_by_role("link", name="Pasted text")).to_be_visible()
    assert_accessible(page)


def test_a_paste_past_djangos_limit_on_fields_is_read_in_the_lane(new_page):
    page = new_page()
    page.goto("/import/")
    # Hidden, since laying three megabytes out in a text box takes the browser many seconds.
    page.get_by_label("Paste games").evaluate(
        "(box, text) => { box.hidden = true; box.value = text; }",
        f"{GOOD}{{{'x' * 3_000_000}}}\n{GOOD}",
    )

    page.get_by_role("button", name="Import").click()

    expect(page.locator("#import-status")).to_have_text("2 games imported.", timeout=LANE_MS)
    expect(page.get_by_role("link", name="Ada vs Bo")).to_have_count(2)
