"""A challenge from a finished game to the next one, on two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table


def send_challenge(page):
    page.get_by_role("button", name="Send the challenge").click()
    page.wait_for_url("**/r/*/")
    return Table(page)


@pytest.mark.sweep
def test_a_challenge_is_declined_withdrawn_and_accepted(new_page, assert_accessible):
    ann, bob = Table.pair(new_page(phone=True), new_page(phone=True))
    ann.play("11-15")
    bob.play("24-20")
    bob.resign()
    ann.expect("lifetime").to_have_text("Lifetime score: Ann 1 – 0 Bob")

    ann.page.get_by_role("link", name="Review").click()
    ann.page.get_by_role("link", name="Challenge Bob").click()
    form = ann.page.url
    assert_accessible(ann.page)
    ann = send_challenge(ann.page)
    bob.page.get_by_role("link", name="Ann challenges you").click()
    bob.page.wait_for_url(f"**/r/{ann.code}/")
    Table(bob.page).press("Decline")
    ann.wait_for(status="over", reason="declined")

    bob.page.goto("/")
    ann.page.goto(form)
    ann = send_challenge(ann.page)
    waiting = bob.page.locator(f"#challenge-{ann.code}")
    expect(waiting).to_contain_text("Ann challenges you")
    assert_accessible(bob.page)
    ann.press("Withdraw")
    expect(waiting).to_have_count(0)

    ann.page.goto("/")
    ann.page.get_by_role("link", name="Challenge Bob").click()
    ann.page.get_by_label("Clock").select_option("3d/move")
    ann = send_challenge(ann.page)
    bob.page.locator(f"#challenge-{ann.code}").get_by_role("button", name="Accept").click()
    bob.page.wait_for_url(f"**/r/{ann.code}/")
    ann.wait_for(status="playing")
    ann.expect("challenge").to_have_count(0)
