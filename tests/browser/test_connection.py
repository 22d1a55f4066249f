"""The room on a bad network, and with a player who leaves."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game, Heartbeat, Move
from rooms.models import Member, Room
from rooms.play import locks
from tests import cast
from tests.browser.table import SMALL_PHONE, Table


class Line:
    """Stands between a page and its socket, to lose or change what passes."""

    def __init__(self, page):
        self.deaf = False
        self.rewrite = lambda message: message
        self.heard = []
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def _connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        socket.on_message(lambda text: server.send(json.dumps(self.rewrite(json.loads(text)))))
        server.on_message(self._hear)

    def _hear(self, html):
        self.heard.append(html)
        if not self.deaf:
            self.socket.send(html)


@pytest.mark.sweep
def test_a_jump_interrupted_by_a_restart_is_played_as_one_move(new_page, site):
    table = Table.alone(new_page(motion=True), fen="B:W14,23,32:B9")
    table.tap(9, 18)
    site.webs[0].kill()
    try:
        table.expect("offline").to_be_visible()
    finally:
        site.webs[0].start()
    table.wait_for_line("socket")
    assert table.marked("target") == [27]

    table.page.reload()
    Table(table.page).play("9x18x27")
    assert table["ply"] == "1"


def test_a_phone_that_was_offline_catches_up_without_a_reload(new_page, site_db, assert_accessible):
    phone = new_page(**SMALL_PHONE)
    phone.clock.set_system_time(timezone.now() + timedelta(minutes=5))
    ann, bob = Table.pair(new_page(), phone, clock="5+0")
    ann.play("11-15")
    bob.play("24-20")
    phone.evaluate("window.neverReloaded = true")

    phone.context.set_offline(True)
    bob.expect("offline").to_be_visible()
    assert_accessible(phone)
    ann.play("8-11")
    cast.let_time_pass(Game.objects.get(public_id=ann["game"]), seconds=30)
    phone.context.set_offline(False)

    bob.wait_for(ply=3, side="second")
    bob.expect("offline").to_be_hidden()
    expect(phone.get_by_role("timer", name="Red")).to_have_text(re.compile(r"4:[12]\d"))
    bob.play("28-24")
    assert phone.evaluate("neverReloaded")


def test_a_move_whose_answer_is_lost_is_pending_and_then_played_once(new_page, site_db):
    page = new_page()
    line = Line(page)
    table = Table.alone(page)
    line.deaf = True
    page.route("**/r/**", lambda route: route.abort())

    table.tap(11, 15)
    expect(table.piece(15)).to_have_count(1)
    table.expect("advice").to_have_text("Sending your move…")
    line.socket.close(code=1012)
    table.expect("offline").to_be_visible()
    assert table["ply"] == "0"

    page.unroute("**/r/**")
    table.wait_for(ply=1)
    table.expect("advice").to_be_empty()
    assert Move.objects.filter(game__public_id=table["game"]).count() == 1


def test_a_refused_move_rolls_back_and_an_old_board_is_dropped(new_page):
    page = new_page(motion=True)
    line = Line(page)
    table = Table.alone(page)

    line.rewrite = lambda message: {**message, "move": "11-18"}
    table.tap(11, 15)
    table.expect("refusal").to_contain_text("A man moves one square at a time.")
    expect(table.piece(11)).to_have_count(1)

    line.rewrite = lambda message: message
    table.play("11-15")
    line.socket.send(line.heard[0] + '<div id="refusal" data-code="409">Heard.</div>')
    table.expect("refusal").to_have_text("Heard.")
    assert table["ply"] == "1"


NOTE_SWAPS = """() => {
  window.swapped = [];
  window.nodes = [...document.querySelectorAll("#board .square, #board .piece")];
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => swapped.push(detail.target.id));
}"""


def test_htmx_swaps_in_a_push_and_an_answer_and_the_nodes_stay(new_page):
    page = new_page(motion=True)
    line = Line(page)
    table = Table.alone(page)
    page.evaluate(NOTE_SWAPS)
    table.play("11-15")
    assert {"board", "moves"} <= set(page.evaluate("swapped.splice(0)"))

    line.deaf = True
    table.press("Takeback")
    table.wait_for(ply=0)
    assert {"board", "moves", "room-actions"} <= set(page.evaluate("swapped"))
    expect(table.piece(11)).to_have_count(1)
    assert page.evaluate("nodes.every(node => node.isConnected)")


@pytest.mark.sweep
def test_a_refusal_is_shown_though_a_push_has_taken_its_button_away(new_page):
    ann, bob = Table.pair(new_page(), new_page())
    ann.resign()
    ann.press("Rematch")
    held = []
    bob.page.route("**/rematch/decline/", lambda route: held.append(route))
    bob.press("Decline")
    ann.press("Cancel")
    bob.expect("rematch-decline").to_have_count(0)

    held[0].fulfill(status=409, body='<div id="refusal" data-code="409">Too late.</div>')
    bob.expect("refusal").to_have_text("Too late.")


def test_the_same_move_from_two_tabs_is_stored_once(new_page, site, site_db):
    one = Table.open(new_page(), side="first")
    site.visitor().post("/join/", code=one.code, name="Bob")
    page = one.page.context.new_page()
    line = Line(page)
    two = Table.watch(page, one.code)
    line.deaf = True

    one.play("11-15")
    two.tap(11, 15)
    line.deaf = False
    two.wait_for(ply=1)
    two.expect("refusal").to_be_empty()
    assert Move.objects.filter(game__public_id=one["game"]).count() == 1


def test_a_game_goes_on_where_sockets_are_blocked(new_page):
    blocked = new_page()
    blocked.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    ann, bob = Table.pair(new_page(), blocked)
    ann.play("11-15")
    bob.play("24-20")
    ann.wait_for(ply=2)
    bob.wait_for_line("polling")
    bob.expect("offline").to_be_hidden()


@pytest.mark.sweep
def test_a_game_goes_on_where_asking_for_a_socket_throws(new_page):
    strict = new_page()
    strict.add_init_script(
        "window.WebSocket = function () { throw new DOMException('Insecure', 'SecurityError'); };"
    )
    ann, bob = Table.pair(strict, new_page())
    ann.wait_for_line("polling")
    ann.play("11-15")
    bob.play("24-20")
    ann.wait_for(ply=2)
    ann.expect("offline").to_be_hidden()


def leave(table, waiting, seconds_left):
    """Close the room on one page, with all but `seconds_left` of the wait already over."""
    room = Room.objects.get(code=table.code)
    # Until their socket is recorded a newcomer counts as away, which is not the absence meant here.
    cast.eventually(lambda: not room.members.filter(away_since__isnull=False).exists())
    waiting.expect("leaving").not_to_be_attached()
    table.page.goto("about:blank")
    waiting.expect("leaving").to_be_attached()
    waiting.expect("leaving").to_be_hidden()
    since = timezone.now() - timedelta(seconds=room.game.claim_seconds - seconds_left)
    Member.objects.filter(room=room, away_since__isnull=False).update(away_since=since)
    Game.objects.filter(pk=room.game_id).update(started_at=since)
    if room.game.can_wait_days:
        Game.objects.filter(pk=room.game_id).update(turn_started_at=since)
    Heartbeat.objects.update(back_at=since)
    locks.refresh([room.pk])


@pytest.mark.parametrize(
    ("clock", "button", "result"),
    [
        ("none", "Claim win", "first"),
        ("10+0", "Call it a draw", "draw"),
    ],
)
@pytest.mark.sweep
def test_a_game_can_be_claimed_from_an_opponent_who_stays_away(
    new_page, site_db, assert_accessible, clock, button, result
):
    ann, bob = Table.pair(new_page(**SMALL_PHONE), new_page(), clock=clock)
    ann.play("11-15")
    bob.play("24-20")
    ann.play("8-11")
    leave(bob, ann, seconds_left=100)
    ann.expect("leaving").to_be_visible()
    ann.expect("leaving").to_contain_text(re.compile(r"You can end the game in 1:\d\d"))
    expect(ann.page.get_by_text("Away", exact=True)).to_be_visible()

    Table.watch(bob.page, ann.code)
    ann.expect("leaving").not_to_be_attached()

    leave(bob, ann, seconds_left=1)
    ann.expect("claim-win").to_be_visible()
    assert_accessible(ann.page)
    ann.press(button)
    ann.wait_for(result=result, reason="left")
