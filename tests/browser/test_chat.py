import pytest
from playwright.sync_api import expect

from tests.browser.table import Table


def send(table, text):
    table.page.get_by_label("Message", exact=True).fill(text)
    table.page.keyboard.press("Enter")


def log(table):
    return table.page.locator("#chat-log")


def test_friends_chat_and_one_blocks_the_other_and_relents(new_page, assert_accessible):
    ann, bob = Table.pair(new_page(), new_page(phone=True, viewport={"width": 360, "height": 640}))
    draft = bob.page.locator("#chat-input")
    draft.fill("Half a thought")
    bob.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    board = bob.board.bounding_box()

    send(ann, "<b>Hello</b>")
    expect(bob.page.locator("#chat-news")).to_have_text("Ann: <b>Hello</b>")
    expect(ann.page.locator("#chat-input")).to_have_value("")
    expect(bob.page.locator("#chat-peek")).to_be_in_viewport()
    assert bob.board.bounding_box() == board
    expect(draft).to_have_value("Half a thought")
    bob.page.locator("#chat-peek").click()
    expect(log(bob).get_by_text("<b>Hello</b>")).to_be_in_viewport()

    send(bob, "Ring \a")
    expect(bob.page.locator("#chat-error")).to_contain_text("control characters")
    expect(draft).to_have_value("Ring \a")

    bob.press("Mute, block or report Ann")
    expect(bob.page.get_by_text("What is wrong?")).to_be_visible()
    assert_accessible(bob.page)
    bob.press("Block")
    expect(log(bob)).not_to_contain_text("Hello")
    bob.page.keyboard.press("Escape")
    bob.press("Mute or report")
    bob.press("Unblock")
    expect(log(bob)).to_contain_text("Hello")


@pytest.mark.sweep
def test_a_passer_by_finds_a_public_game_and_is_heard_once_it_ends(new_page, assert_accessible):
    ann, bob = Table.pair(new_page(), new_page(), public="on")
    page = new_page(phone=True)
    page.goto("/watch/")
    expect(page.locator(f"#watch-{ann.code}")).to_contain_text("Ann")
    assert_accessible(page)
    sam = Table.join(page, ann.code, "Sam")
    sam.press("Nice move!")
    expect(log(sam)).to_contain_text("Nice move!")
    assert_accessible(page)

    with bob.page.expect_response("**/chat/") as sent:
        bob.press("Thumbs up")
    assert sent.value.ok, sent.value.text()
    expect(log(ann)).to_contain_text("👍")
    expect(log(ann)).not_to_contain_text("Nice move!")
    bob.resign()
    expect(log(ann)).to_contain_text("Nice move!")


def test_a_message_is_sent_once_whatever_is_lost_or_tapped_twice(new_page):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    def note_key(request):
        if request.url.endswith("/chat/"):
            keys.append(request.post_data_json["key"])

    ann, bob = Table.pair(new_page(), new_page())
    draft, error, keys = ann.page.locator("#chat-input"), ann.page.locator("#chat-error"), []
    ann.page.on("request", note_key)

    ann.page.route("**/chat/", lose_the_reply, times=1)
    with ann.page.expect_event("requestfailed"):
        send(ann, "One")
    expect(draft).to_have_value("")
    expect(error).to_be_empty()

    ann.page.route("**/chat/", lambda route: route.abort(), times=1)
    send(ann, "Two")
    expect(error).to_contain_text("did not answer")
    expect(draft).to_have_value("Two")
    ann.page.keyboard.press("Enter")
    expect(error).to_be_empty()
    assert keys[0] != keys[1] == keys[2]

    ann.page.get_by_role("button", name="Thumbs up").dblclick(delay=100)
    send(ann, "Two")
    expect(log(bob).locator(".chat-text")).to_have_text(["One", "Two", "👍", "Two"])
