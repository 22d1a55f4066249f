import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.rules.fen import parse_fen
from games.rules.rulesets import AMERICAN_QUICK
from games.rules.state import Ending, State
from tests.browser.table import Table
from tests.cast import next_text

POLLS = "**/quick/poll/"
ROOM = re.compile(r"/r/\w+/$")


@pytest.fixture(autouse=True)
def _empty_queue(site):
    """The site is shared, and somebody from another test may still count as waiting."""
    site.sql("DELETE FROM quick_ticket")


def press_play(page, name):
    page.goto("/")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Play now").click()


def wait_for_a_person(page, name):
    """Only a poll can seat a bot, so with none the button stays, however slow the machine is."""
    page.route(POLLS, lambda poll: poll.abort())
    press_play(page, name)
    page.get_by_role("button", name="Keep waiting for a person").click()
    page.get_by_role("heading", name="Waiting for a person").wait_for()
    with page.expect_response(POLLS):
        page.unroute(POLLS)


def table_of(page):
    page.wait_for_url(ROOM)
    return Table(page)


def skip_bots_pause(site, table):
    site.sql(
        "UPDATE games_game SET turn_started_at = now() - interval '2 s', bot_due_at = now() "
        "WHERE public_id = %s AND bot_due_at IS NOT NULL",
        [table["game"]],
    )


def most_generous_move(fen):
    """The move that gives the most away, which makes for a short game."""
    state = State(AMERICAN_QUICK, parse_fen(AMERICAN_QUICK, fen))

    def given_away(move):
        taken = min((len(reply.captured) for reply in state.after(move).legal), default=0)
        return taken, not move.crowns, not state.position.is_king(move.start)

    return str(max(state.legal, key=given_away))


def test_two_taps_and_a_name_give_a_newcomer_a_bots_game_to_finish(new_page, site):
    page = new_page(phone=True, reduced_motion="reduce")
    page.goto("/")
    name, play = page.get_by_label("Your name"), page.get_by_role("button", name="Play now")
    for in_sight in (page.locator("#chosen-board"), name, play):
        expect(in_sight).to_be_in_viewport(ratio=1)

    name.tap()
    page.keyboard.type("Ann")
    play.tap()

    ann = table_of(page)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(page.locator(".badge-bot:visible").first).to_have_text(re.compile("bot", re.I))

    while ann.wait_for_turn():
        ann.play(most_generous_move(ann["fen"]))
        skip_bots_pause(site, ann)

    assert ann["reason"] in list(Ending)
    page.goto("/quick/")
    expect(page).to_have_url(f"{site.url}/")


@pytest.mark.sweep
def test_two_people_are_paired_and_play(new_page):
    ann_page, bob_page = new_page(), new_page(phone=True)
    wait_for_a_person(ann_page, "Ann")
    press_play(bob_page, "Bob")

    ann, bob = table_of(ann_page), table_of(bob_page)

    assert ann.code == bob.code
    first, second = (ann, bob) if ann["side"] == "first" else (bob, ann)
    first.play("11-15")
    second.play("24-20")
    first.wait_for(ply=2)


def test_two_people_who_arrive_thirty_seconds_apart_meet(new_page, site):
    ann_page, bob_page = new_page(phone=True, reduced_motion="reduce"), new_page(phone=True)
    press_play(ann_page, "Ann")
    ann = table_of(ann_page)
    for _ in range(2):
        ann.wait_for_turn()
        ann.play(ann.legal[0])
        skip_bots_pause(site, ann)
    ann.wait_for_turn()
    site.sql(
        "UPDATE quick_ticket SET joined_at = joined_at - interval '30 s',"
        " present_until = present_until - interval '30 s'"
    )
    bots_game = ann["game"]

    bob_page.goto("/")
    expect(bob_page.locator("#lobby-panel [name=seat]")).to_contain_text("Ann")
    press_play(bob_page, "Bob")
    expect(bob_page.get_by_role("heading", name="Asking Ann")).to_be_visible()
    expect(ann_page.locator("#person-offer")).to_contain_text("Bob is here to play")
    for part in ("#person-offer", "#board"):
        expect(ann_page.locator(part)).to_be_in_viewport(ratio=1)
    ann_page.get_by_role("button", name="Play this person").click()

    bob = table_of(bob_page)
    ann_page.wait_for_url(bob_page.url)
    ann = Table(ann_page)
    first, second = (ann, bob) if ann["side"] == "first" else (bob, ann)
    first.play("11-15")
    second.wait_for(ply=1)
    query = "SELECT result, reason FROM games_game WHERE public_id = %s"
    assert site.sql(query, [bots_game]) == [("aborted", "set-aside")]


def test_a_seat_comes_to_home_live_and_a_newcomer_takes_it(new_page, site, assert_accessible):
    page, host = new_page(phone=True), site.visitor()
    site.sql("UPDATE rooms_room SET public = false WHERE public")
    page.goto("/")
    page.locator("#lobby-empty").wait_for()

    room = host.post("/rooms/", name="W" * 24, public="on").url
    seat = page.locator("#lobby-panel [name=code]")
    seat.wait_for()
    expect(page.get_by_role("link", name="1 open seat")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)
    seat.click()
    page.locator("#lobby-name").fill("Bob")
    page.keyboard.press("Enter")

    page.wait_for_url(room)
    Table(page).wait_for(status="playing")


@pytest.mark.sweep
def test_two_who_play_bots_and_only_listen_are_offered_each_other(new_page, site):
    ann, bob_page = site.visitor(), new_page()
    press_play(bob_page, "Bob")
    table_of(bob_page)
    ann.post("/quick/", name="Ann")
    room = urlsplit(ann.post("/quick/bot/").url).path

    with ann.socket(f"/ws{room}") as socket:
        site.sql("UPDATE quick_ticket SET offer_until = NULL WHERE partner_id IS NULL")
        next_text(socket, 'id="person-offer"')
        bob_page.get_by_role("button", name="Play this person").click()
        bob_page.locator("#person-asked").wait_for()
        bob_page.wait_for_url(ann.post("/quick/accept/").url)


def test_a_closed_tab_leaves_the_queue_at_once(new_page, site):
    page = new_page()
    page.route(POLLS, lambda poll: poll.abort())
    press_play(page, "Ann")
    page.get_by_text("No connection").wait_for()
    site.sql("UPDATE quick_ticket SET present_until = now() + interval '1 hour'")
    other_tab = page.context.new_page()

    page.close(run_before_unload=True)

    for _ in range(200):
        if gone := site.sql("SELECT 1 FROM quick_ticket WHERE present_until <= now()"):
            break
        other_tab.wait_for_timeout(50)
    assert gone


def test_the_waiting_page_shows_a_lost_connection_and_can_be_cancelled(
    new_page, site, assert_accessible
):
    page = new_page(phone=True)
    page.route(POLLS, lambda poll: poll.abort())
    press_play(page, "W" * 24)
    expect(page.get_by_text("No connection")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)

    page.get_by_role("button", name="Cancel").click()

    expect(page).to_have_url(f"{site.url}/")
    assert site.sql("SELECT count(*) FROM quick_ticket") == [(0,)]


def test_without_javascript_the_page_still_reaches_a_game(new_page):
    page = new_page(java_script_enabled=False)
    press_play(page, "Ann")

    page.wait_for_url(ROOM)

    expect(page.locator("#board")).to_have_attribute("data-status", "playing")
