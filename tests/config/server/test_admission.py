"""The door by itself, and then Django behind it, with views that wait until they are let go."""

import asyncio
import threading
import time
from contextlib import AsyncExitStack
from urllib.parse import urlencode

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.testing import HttpCommunicator
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import re_path

from config.server import admission
from config.server.admission import Crowded, Door, Rank, rank_of
from config.server.busy import busy_response
from config.server.handler import Handler

PLAYER = [(b"cookie", b"sessionid=abc")]
let_go, seen = threading.Event(), []


def view(request):
    seen.append(request.get_full_path())
    if "hold" in request.GET:
        assert let_go.wait(60)
    return HttpResponse(request.body)


view.csrf_exempt = True
urlpatterns = [re_path("", view)]


@pytest.fixture
def handler(settings, monkeypatch):
    settings.ROOT_URLCONF = __name__
    monkeypatch.setattr(admission, "SLOW_AFTER_SECONDS", 0)
    let_go.clear()
    seen.clear()
    yield Handler()
    let_go.set()


def ask(handler, method, path, headers=(), body=b""):
    headers = [(b"host", b"localhost"), *headers]
    return asyncio.create_task(
        HttpCommunicator(handler, method, path, body, headers).get_response(60)
    )


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.mark.parametrize(
    ("method", "path", "cookie", "rank"),
    [
        ("POST", "/r/ABC234/move/", "sessionid=a", Rank.MOVE),
        ("POST", "/r/ABC234/resign/", "sessionid=a", Rank.PLAYING),
        ("GET", "/r/ABC234/", "sessionid=a", Rank.PLAYING),
        ("POST", "/quick/poll/", "sessionid=a", Rank.PLAYING),
        ("POST", "/quick/", "sessionid=a", Rank.BEGUN),
        ("GET", "/me/", "sessionid=a", Rank.BEGUN),
        ("POST", "/quick/", "csrftoken=a", Rank.BEGUN),
        ("POST", "/r/ABC234/move/", "", Rank.BEGUN),
        ("GET", "/r/ABC234/", "csrftoken=a", Rank.NEW),
        ("GET", "/", "", Rank.NEW),
    ],
)
def test_a_request_is_ranked_by_how_far_its_visitor_has_come(method, path, cookie, rank, settings):
    for name in ("sessionid", settings.SESSION_COOKIE_NAME):
        headers = {"Cookie": cookie.replace("sessionid", name)}
        assert rank_of(RequestFactory().generic(method, path, headers=headers)) is rank


def test_the_better_rank_goes_first_and_equals_go_in_order(monkeypatch):
    monkeypatch.setattr(admission, "AT_FULL_SPEED", 1)
    monkeypatch.setattr(admission, "SLOW_AFTER_SECONDS", 60)
    door, order = Door(8), []

    async def enter(rank, name):
        async with door.turn(rank):
            order.append(name)

    async def scene():
        async with door.turn(Rank.NEW):
            ranks = [Rank.NEW, Rank.BEGUN, Rank.NEW, Rank.PLAYING, Rank.MOVE]
            crowd = asyncio.gather(*map(enter, ranks, "abcde"))
            await until(lambda: order)
            assert order == ["e"]
        await crowd

    asyncio.run(scene())
    assert order == list("edbac")


def test_those_who_wait_too_long_are_turned_away_and_leave_no_place_taken(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_AFTER_SECONDS", 0)
    monkeypatch.setitem(admission.PATIENCE_SECONDS, Rank.NEW, 0.01)
    door = Door(len(Rank))

    async def scene():
        for _ in range(2):
            async with AsyncExitStack() as inside:
                await inside.enter_async_context(door.turn(Rank.NEW))
                with pytest.raises(Crowded):
                    await inside.enter_async_context(door.turn(Rank.NEW))

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/r/ABC234/", PLAYER, 200),
        ("/p/abc/avatar.svg", PLAYER, 200),
        ("/r/ABC234/", [*PLAYER, (b"hx-request", b"true")], 503),
        ("/r/ABC234/", [], 503),
        ("/rules/", PLAYER, 503),
    ],
)
def test_a_player_who_opens_a_room_keeps_their_place_longest(
    handler, monkeypatch, path, headers, status
):
    monkeypatch.setattr(admission, "SLOW_AFTER_SECONDS", 60)
    monkeypatch.setattr(admission, "PATIENCE_SECONDS", dict.fromkeys(Rank, 0.01))

    async def scene():
        async with handler.door.turn(Rank.PLAYING):
            answers = [ask(handler, "GET", path, headers), ask(handler, "GET", "/")]
            assert (await answers[1])["status"] == 503
        return (await answers[0])["status"]

    assert asyncio.run(scene()) == status


async def hog(rounds):
    """Keeps the event loop behind for so many of its rounds."""
    for _ in range(rounds):
        time.sleep(2 * admission.CAUGHT_UP_SECONDS)
        await asyncio.sleep(0)


@pytest.mark.parametrize(("rounds", "patience"), [(20, 60), (10**6, 0.01)])
def test_a_page_waits_for_the_loop_to_catch_up_but_not_for_ever(rounds, patience, monkeypatch):
    monkeypatch.setattr(admission, "LULL_PATIENCE_SECONDS", patience)

    async def scene():
        busy = asyncio.create_task(hog(rounds))
        await admission.lull()
        return busy.done()

    assert asyncio.run(scene()) == (patience == 60)


def test_a_crowd_takes_few_threads_and_keeps_no_player_or_health_check_out(handler, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_LINE", 20)
    monkeypatch.setitem(admission.PATIENCE_SECONDS, Rank.NEW, 60)
    places = handler.door.places - Rank.NEW

    async def scene():
        threads = threading.active_count()
        inside = [ask(handler, "GET", "/?hold") for _ in range(places)]
        await until(lambda: len(seen) == places)
        crowd = [ask(handler, "GET", "/?hold") for _ in range(100)]
        await until(lambda: sum(each.done() for each in crowd) == 80)
        assert threading.active_count() <= threads + places

        players = [
            ask(handler, "POST", "/r/ABC234/move/", PLAYER, b"move=11-15"),
            ask(handler, "GET", "/r/ABC234/", PLAYER),
            ask(handler, "GET", "/healthz"),
        ]
        answers = await asyncio.gather(*players)
        assert [answer["status"] for answer in answers] == [200] * 3
        assert answers[0]["body"] == b"move=11-15"
        let_go.set()
        return await asyncio.gather(*inside, *crowd)

    answers = asyncio.run(scene())

    refused = [dict(answer["headers"]) for answer in answers if answer["status"] == 503]
    assert len(refused) == 80
    assert all(3 <= int(headers[b"Retry-After"]) <= 8 for headers in refused)
    assert seen.count("/?hold") == places + 20


def test_someone_who_leaves_gives_up_the_line_but_not_a_thread_at_work(handler):
    places = handler.door.places - Rank.NEW

    async def come_and_go(path, query, arrived):
        scope = {"type": "http", "method": "GET", "path": path, "query_string": query}
        client = ApplicationCommunicator(handler, {**scope, "headers": [(b"host", b"localhost")]})
        await client.send_input({"type": "http.request"})
        await until(arrived)
        await client.send_input({"type": "http.disconnect"})
        return client

    async def scene():
        held = [await come_and_go("/", b"hold", lambda n=n: len(seen) > n) for n in range(places)]
        waiting = await come_and_go("/gone/", b"", lambda: handler.door._lines[Rank.NEW])
        await waiting.wait(60)
        assert not any(client.future.done() for client in held)
        let_go.set()
        assert (await ask(handler, "GET", "/next/"))["status"] == 200
        for client in held:
            await client.wait(60)

    asyncio.run(scene())
    assert seen == ["/?hold"] * places + ["/next/"]


def busy_page(body, content_type="application/x-www-form-urlencoded", origin="http://localhost"):
    headers = {"Accept": "text/html", "Host": "localhost", "Origin": origin}
    request = RequestFactory().generic("POST", "/rooms/", body, content_type, headers=headers)
    return busy_response(request)


def test_the_page_keeps_a_form_as_text():
    page = busy_page(urlencode([("name", '"><b>Zoë'), ("side", ""), ("side", "first")]))

    assert (page.status_code, page["Cache-Control"]) == (503, "no-store")
    assert 'name="name" value="&quot;&gt;&lt;b&gt;Zoë">' in page.text
    assert page.text.count('name="side"') == 2
    assert "has not gone through" in page.text


@pytest.mark.parametrize(
    "form",
    [
        {"body": "name=Ann&password=hunter22"},
        {"body": "name=Ann&recovery_code=hunter22"},
        {"body": "name=Ann", "origin": "https://elsewhere.example"},
        {"body": "name=Ann", "origin": "http://["},
        {"body": "name=Ann", "content_type": "multipart/form-data; boundary=x"},
        {"body": "name=Ann&text=" + "x" * 20_000},
        {"body": "name=Ann%ff"},
    ],
)
def test_a_form_that_the_page_cannot_keep_is_left_with_the_browser(form):
    page = busy_page(**form).text

    assert "Your browser still has it" in page
    assert not any(text in page for text in ("Ann", "hunter22", "data-seconds", "refresh"))


def test_a_script_is_told_in_a_sentence_that_nothing_was_done():
    plain = busy_response(RequestFactory().post("/rooms/"))
    partial = busy_response(RequestFactory().post("/rooms/", headers={"HX-Request": "true"}))

    assert plain.text.startswith("The site is very busy, so that was not done.")
    assert plain.text.endswith(f"in {plain['Retry-After']} s.")
    assert partial.text.startswith('<div id="refusal" data-code="503"')
    assert ">The site is very busy" in partial.text
