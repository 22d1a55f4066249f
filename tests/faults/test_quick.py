"""Quick match under a crowd, on two web processes and with no worker at all."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.harness.site import Site

SEATS = """
    SELECT player.name, room.code, game.rated FROM games_seat AS seat
    JOIN players_player AS player ON player.id = seat.player_id
    JOIN games_game AS game ON game.id = seat.game_id
    JOIN rooms_room AS room ON room.game_id = game.id
    WHERE player.name LIKE %s
"""


@pytest.fixture(scope="module")
def two_webs():
    with Site(webs=2, lanes=[], env={"CROWNHEAD_QUICK_MATCH_WAIT": "600"}) as site:
        yield site


def visitors(site, count):
    """Alternately on each process, all with the CSRF cookie of one visit to the home page."""
    first = site.visitor()
    first.get("/")
    crowd = [site.visitor(web=index % 2) for index in range(count)]
    for each in crowd:
        each.session.cookies.update(first.session.cookies)
    return crowd


def post_at_once(requests):
    """Send each (visitor, path, fields), and give where each was redirected.

    A busy machine turns some away, and they try again as their page would.
    """
    start = Barrier(len(requests))

    def post(request):
        visitor, path, fields = request
        start.wait()
        for _ in range(5):
            answer = visitor.post(path, fields, allow_redirects=False)
            if answer.status_code != 503:
                break
        return answer.headers.get("Location")

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(post, requests))


@pytest.mark.sweep
def test_a_hundred_who_join_at_once_make_fifty_games(two_webs):
    crowd = {f"Crowd {index}": each for index, each in enumerate(visitors(two_webs, 100))}

    sent_to = post_at_once([(each, "/quick/", {"name": name}) for name, each in crowd.items()])

    assert sent_to == ["/quick/"] * 100
    rooms = {
        name: each.get("/quick/", allow_redirects=False).headers.get("Location")
        for name, each in crowd.items()
    }
    seats = two_webs.sql(SEATS, ["Crowd %"])
    assert sorted(seats) == sorted((name, url[3:-1], True) for name, url in rooms.items())
    assert list(Counter(rooms.values()).values()) == [2] * 50


def test_tabs_that_race_for_two_pools_and_a_bot_never_leave_a_person_waiting(two_webs):
    people, requests = visitors(two_webs, 12), []
    for index, person in enumerate(people):
        person.post("/quick/", name=f"Tabs {index}", variant="american", allow_redirects=False)
        person.post("/quick/cancel/", allow_redirects=False)
        for web, (path, variant) in enumerate(
            [("/quick/", "international"), ("/quick/", "nigerian"), ("/quick/bot/", "")] * 2
        ):
            tab = two_webs.visitor(web=web % 2)
            tab.session.cookies.update(person.session.cookies)
            requests.append((tab, path, {"variant": variant}))

    assert None not in post_at_once(requests)

    for person in people:
        person.post("/quick/bot/", allow_redirects=False)
    # A tab that asks for another pool may leave a bot's game, but never a person's.
    seats = two_webs.sql(SEATS + " ORDER BY game.id", ["Tabs %"])
    for index in range(len(people)):
        with_a_person = [rated for name, _, rated in seats if name == f"Tabs {index}"]
        assert with_a_person
        assert not any(with_a_person[:-1])


def test_answers_that_race_a_cancel_and_a_third_person_seat_nobody_twice(two_webs):
    people, requests = visitors(two_webs, 18), []
    for index in range(6):
        asked, newcomer, third = people[3 * index : 3 * index + 3]
        game = {"clock": f"{20 + index}+0"}
        asked.post("/quick/", game, name=f"Race {index} asked", allow_redirects=False)
        asked.post("/quick/bot/", allow_redirects=False)
        two_webs.sql("UPDATE quick_ticket SET present_until = now() + interval '1 minute'")
        newcomer.post("/quick/", game, name=f"Race {index} new", allow_redirects=False)
        rival = [
            (newcomer, "/quick/cancel/", {}),
            (third, "/quick/", game | {"name": f"Race {index} third"}),
            (asked, "/quick/decline/", {}),
        ][index % 3]
        requests += [(asked, "/quick/accept/", {}), (asked, "/quick/accept/", {}), rival]

    post_at_once(requests)

    rated = [name for name, _, rated in two_webs.sql(SEATS, ["Race %"]) if rated]
    set_aside = two_webs.sql(SEATS + " AND game.reason = 'set-aside'", ["Race %"])
    assert rated
    assert len(rated) == len(set(rated))
    assert {name for name, *_ in set_aside} == {name for name in rated if "asked" in name}
    assert "Traceback" not in two_webs.logs()
