"""Inviting, joining, watching and hosting."""

import pytest
from playwright.sync_api import expect

from rooms.models import Room
from rooms.play import closure
from tests.browser.table import SMALL_PHONE, Table
from tests.notices import notify

FIRST_LOAD_BYTES = 150_000


def test_a_rooms_first_load_is_small(new_page):
    code = Table.pair(new_page(), new_page(), variant="international", clock="5+0")[0].code
    page, requests = new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/r/{code}/", wait_until="networkidle")

    sizes = {request.url: request.sizes()["responseBodySize"] for request in requests}
    assert any(url.endswith("main.js") for url in sizes)
    assert 50_000 < sum(sizes.values()) < FIRST_LOAD_BYTES
    # A script that the page does not name is found only by an import, a round trip later.
    named = page.locator("script[src], link[rel=modulepreload]")
    assert {url for url in sizes if url.endswith(".js")} == set(
        named.evaluate_all("all => all.map(each => each.src || each.href)")
    )


def test_the_link_is_copied_even_without_the_clipboard_api(new_page, assert_accessible):
    page = new_page(**SMALL_PHONE)
    page.add_init_script(
        "delete Navigator.prototype.clipboard;"
        "navigator.share = async (data) => { window.shared = data.url; };"
        "addEventListener('copy', () => { window.copied = String(getSelection()); });"
    )
    table = Table.open(page)
    table.press("Copy")
    table.press("Send link")
    assert page.evaluate("[copied, shared]") == [page.url, page.url]
    assert_accessible(page)

    table.press("QR code")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    assert_accessible(page)


@pytest.mark.sweep
def test_a_visitor_who_misses_the_seat_keeps_their_typing_and_watches(new_page, assert_accessible):
    ann = Table.open(new_page(), "<b>x</b>", side="first")
    assert_accessible(ann.page)
    late = Table.watch(new_page(**SMALL_PHONE), ann.code)
    late.page.get_by_label("Your name").fill("x" * 30)
    late.press("Take a seat")
    late.expect("join-error").to_contain_text("at most 24 characters")
    late.wait_for_line("socket")
    assert_accessible(late.page)
    late.page.get_by_label("Your name").fill("Zoë O'Neil")

    Table.join(new_page(), ann.code, "李雷")
    expect(late.page.locator(".seat-name a")).to_have_text(["<b>x</b>", "李雷"])
    expect(late.page.get_by_label("Your name")).to_have_value("Zoë O'Neil")
    ann.expect("spectators").to_have_text("1 watching")
    ann.play("11-15")
    late.wait_for(ply=1, side="none", legal="")
    late.tap(22)
    late.expect("advice").to_have_text("You are watching this game.")
    assert_accessible(late.page)

    with late.page.expect_navigation():
        late.press("Join")
    late.expect("join").to_be_hidden()
    ann.press("Close to spectators")
    late.expect("shut-out").to_contain_text("The host has closed this room to spectators.")
    assert_accessible(late.page)


def test_the_host_removes_someone_before_the_first_move(new_page):
    ann, bob = Table.pair(new_page(), new_page())
    ann.page.once("dialog", lambda dialog: dialog.accept())
    ann.press("Remove Bob")
    bob.expect("shut-out").to_contain_text("The host has removed you from this room.")
    ann.expect("invite").to_be_visible()


def test_a_ballots_moves_are_not_the_players_own(new_page):
    ann, bob = Table.pair(new_page(), new_page(), ballots="on")
    remove = ann.page.get_by_role("button", name="Remove Bob")
    expect(remove).to_be_visible()
    bob.play(bob.legal[0])
    expect(remove).to_be_hidden()
    ann.press("Resign")
    expect(ann.page.locator("#resign-dialog .until-both-moved")).to_be_visible()
    ann.press("Keep playing")
    ann.play(ann.legal[0])
    ann.press("Resign")
    expect(ann.page.locator("#resign-dialog .once-both-moved")).to_be_visible()


def test_toasts_and_a_rooms_closing_arrive_live(new_page, site_db, assert_accessible):
    table = Table.alone(new_page())
    room = Room.objects.get(code=table.code)
    for title in ("First news", "Second news"):
        notify(room.host_id, title)
        table.expect("toasts").to_contain_text(title)

    closure.close(room.pk, Room.Closure.MODERATOR)
    table.expect("room-closed").to_have_text("A moderator has closed this room.")
    table.wait_for_line("closed")
    table.expect("rematch").to_have_count(0)
    assert_accessible(table.page)
