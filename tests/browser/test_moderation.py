from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from rooms.moderation.interventions import close_room, hide_message
from rooms.moderation.models import Report
from rooms.moderation.rulings import Ruling
from tests.browser.table import Table
from tests.browser.test_chat import log, send
from tests.notices import notify
from tests.rooms.moderation.support import logged_in, new_moderator


def log_in(page, username):
    session = logged_in(new_moderator(username)).cookies["crownhead_session"].value
    page.goto("/admin/")
    page.context.add_cookies(
        [{"name": "crownhead_session", "value": session, "url": urljoin(page.url, "/")}]
    )
    page.goto("/admin/")


def test_a_reported_message_is_hidden_and_its_room_closed_before_both_players_eyes(
    new_page, site_db, assert_accessible
):
    ann, bob = Table.pair(new_page(phone=True), new_page())
    send(bob, "Nobody likes you")
    ann.press("Mute, block or report Bob")
    ann.press("Report")
    expect(ann.page.locator("#safety-error")).to_have_text("Choose one of the reasons.")
    ann.page.get_by_label("Rude or bullying").check()
    ann.press("Report")
    expect(ann.page.locator("#safety")).to_contain_text("A moderator will look")
    ann.page.keyboard.press("Escape")

    desk = new_page()
    log_in(desk, f"mo-{ann.code}")
    desk.get_by_role("link", name="Open the queue").click()
    report = desk.get_by_role("row").filter(has_text=ann.code)
    expect(report).to_contain_text("Nobody likes you")
    assert_accessible(desk)
    report.get_by_role("link", name="Rude or bullying").click()
    desk.get_by_role("link", name="Hide message").click()
    desk.get_by_role("button", name="Hide message").click()
    for player in (ann, bob):
        expect(log(player)).to_contain_text("A moderator hid a message.")
        assert "Nobody likes you" not in player.page.content()
    expect(bob.page.locator("#toasts")).to_contain_text("Rudeness and bullying are not allowed")

    expect(desk.get_by_text("Acted on")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("link", name="Close room").click()
    desk.get_by_label("Reason").fill("Time for a break.")
    desk.get_by_role("button", name="Close room").click()
    for player in (ann, bob):
        player.wait_for(status="over", result="aborted")
        expect(player.page.locator("#room-closed")).to_be_visible()
        expect(player.page.locator("#toasts")).to_contain_text("Time for a break.")
        expect(player.page.locator("#chat-input")).to_be_hidden()


@pytest.mark.sweep
def test_a_nameless_report_hides_a_message_in_a_closed_room_and_its_notice_waits(new_page, site_db):
    ann, bob = Table.pair(new_page(), new_page())
    send(bob, "Nobody likes you")
    sam = Table.watch(new_page(phone=True), ann.code)
    sam.press("Mute, block or report Bob")
    sam.page.get_by_label("Rude or bullying").check()
    sam.press("Report")
    expect(sam.page.locator("#safety")).to_contain_text("A moderator will look")

    report = Report.objects.get(room__code=ann.code)
    moderator = new_moderator(f"mo-{ann.code}")
    close_room(report.room, Ruling(moderator, "Time for a break."))
    ann.wait_for_line("closed")
    hide_message(report.message, Ruling(moderator, "Be kind."))
    expect(log(ann)).to_contain_text("A moderator hid a message.")

    warnings = bob.page.locator(".toast-warning p")
    bob.page.goto("/")
    notify(report.accused_id, "News")
    bob.page.evaluate("htmx.ajax('POST', '/notices/', {target: '#toasts', swap: 'beforeend'})")
    expect(bob.page.locator("#toasts")).to_contain_text("News")
    expect(warnings).to_have_text(["Time for a break.", "Be kind."])
    with bob.page.expect_response("**/notices/dismiss/"):
        bob.page.get_by_role("button", name="Dismiss").first.dblclick()
    bob.page.reload()
    expect(warnings).to_have_text(["Be kind."])
