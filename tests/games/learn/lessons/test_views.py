import json
import re
from dataclasses import replace

import pytest

from games.learn.lessons import progress, views
from games.learn.lessons.courses import courses, lessons
from games.learn.lessons.models import Progress
from games.learn.puzzles import collection
from games.lib.refusals import Conflict
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.models import FOR_GOOD, Player
from tests.cast import client_of, guest

pytestmark = pytest.mark.django_db

MOVING, JUMPING = courses()["american"].lessons[:2]
SAVE = "/learn/american/moving/progress/"
PLAYOUT = "/learn/american/two-kings/playout/"
CAUGHT = (
    "18-23 28-32 15-19 32-28 23-27 28-32 19-23 32-28 27-32 28-24 "
    "32-28 24-20 23-18 20-16 18-15 16-12 15-11 12-8 11x4"
)


def data_in(response):
    return json.loads(re.search(r'id="lesson-data"[^>]*>(.*?)</script>', response.text)[1])


def kept(player):
    return {row.lesson: (row.steps, bool(row.finished_at)) for row in player.lessons.all()}


def test_every_page_opens_with_no_name_and_makes_no_player(client):
    before, listed = Player.objects.count(), client.get("/learn/").text
    for lesson in lessons().values():
        assert f'href="{lesson.get_absolute_url()}"' in listed
        assert len(data_in(client.get(lesson.get_absolute_url()))["steps"]) == len(lesson.steps)
    assert Player.objects.count() == before
    assert client.get("/learn/american/flying-kings/").status_code == 404


def test_the_first_step_makes_one_guest_who_goes_on_where_they_stopped(client):
    for step in (1, 2, 2, 1):
        assert client.post(SAVE, {"step": step}).status_code == 204
    assert kept(Player.objects.get(kind="guest")) == {"american/moving": (2, False)}
    assert data_in(client.get("/learn/american/moving/"))["at"] == 2
    assert "Go on: Moving" in client.get("/learn/").text


def test_a_finished_lesson_starts_over_and_stays_finished():
    client = client_of(guest())
    client.post(SAVE, {"step": 5})
    finished_at = Progress.objects.get().finished_at
    assert data_in(client.get("/learn/american/moving/"))["at"] == 0
    for step in (1, 5):
        client.post(SAVE, {"step": step})
    assert Progress.objects.get().finished_at == finished_at is not None
    assert "Go on: Jumping" in client.get("/learn/").text


@pytest.mark.parametrize("step", ["", "0", "6", "-1", "two", "9" * 99])
def test_a_step_that_is_none_is_refused_and_makes_no_player(client, step):
    response = client.post(SAVE, {"step": step})
    assert (response.status_code, "steps 1 to 5" in response.text) == (422, True)
    assert not Player.objects.filter(kind="guest").exists()


def test_a_ban_does_not_stop_someone_learning():
    ann = guest()
    Player.objects.filter(pk=ann.pk).update(banned_until=FOR_GOOD)
    assert client_of(ann).post(SAVE, {"step": 1}).status_code == 204
    assert kept(ann) == {MOVING.key: (1, False)}


def test_progress_is_merged_downloaded_and_deleted():
    ann, bob = guest("Ann"), guest("Bob")
    progress.keep(ann, MOVING, 5)
    progress.keep(ann, JUMPING, 1)
    progress.keep(bob, MOVING, 2)
    progress.keep(bob, JUMPING, 3)

    assert merge(ann.pk, bob.pk)
    with pytest.raises(Conflict):
        progress.keep(ann, JUMPING, 2)
    assert (kept(ann), kept(bob)) == ({}, {MOVING.key: (5, True), JUMPING.key: (3, False)})

    exported = profiles.export(bob)
    assert [(row["lesson"], row["steps"]) for row in exported["lessons"]] == [
        (MOVING.key, 5),
        (JUMPING.key, 3),
    ]
    profiles.delete(bob.pk)
    assert not Progress.objects.exists()


@pytest.mark.parametrize("course", courses().values(), ids=courses())
def test_a_courses_last_lesson_starts_a_game_on_its_board_with_no_name(client, course):
    address = course.lessons[-1].get_absolute_url()
    page = client.get(address).text
    client.post(f"{address}progress/", {"step": 1})
    form = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
    room = client.get(client.post("/rooms/", form).url, headers={"Accept": "application/json"})
    assert form["opponent"] == "bot-2"
    assert (room.json()["variant"], room.json()["side"]) == (course.rules.key, "first")


@pytest.mark.parametrize("course", courses().values(), ids=courses())
def test_a_course_and_its_rules_lead_to_puzzles_in_which_pieces_move_alike(client, course):
    alike = [each.key for each in collection.rule_sets() if each.movement == course.rules.movement]
    for path in (course.lessons[-1].get_absolute_url(), f"/rules/{course.rules.key}/"):
        assert re.findall(r'href="/puzzles/\?variant=(\w+)"', client.get(path).text) == alike


def test_only_the_course_in_hand_is_unfolded(client):
    def unfolded():
        return re.findall(r'<details id="(\w+)"[^>]* open>', client.get("/learn/").text)

    assert unfolded() == ["american"]
    client.post("/learn/turkish/moving/progress/", {"step": 1})
    assert unfolded() == ["turkish"]


def test_a_finished_course_offers_its_game_on_the_list():
    ann = guest()
    for lesson in courses()["nigerian"].lessons:
        progress.keep(ann, lesson, len(lesson.steps))
    assert 'name="variant" value="nigerian"' in client_of(ann).get("/learn/").text


def after(client, moves, **more):
    return client.get(PLAYOUT, {"step": 4, "moves": moves, **more})


@pytest.mark.parametrize(
    ("moves", "won", "failure"),
    [
        ("18-23 28-32", False, ""),
        ("15-19 28-32 19-24 32-28 18-23 28x19x26", False, "Red has won"),
        ("15-19 28-32 19-24 32-28 18-14 28x19", False, "Red took a king"),
        ("18-23 28-32 23-18 32-28 " * 2, False, "three times"),
        (CAUGHT, True, ""),
    ],
)
def test_a_playout_says_how_it_stands(client, moves, won, failure):
    report = after(client, moves).json()
    assert (report["won"], bool(report["failure"])) == (won, bool(failure))
    assert failure in report["failure"]


@pytest.mark.parametrize(
    ("moves", "best"),
    [
        ("15-19 28-32 19-24 32-28 18-14", "28x19"),
        (CAUGHT.removesuffix(" 15-11 12-8 11x4"), "15-11"),
        ("15-19 28-32 19-24 32-28 18-14 28x19", ""),
    ],
)
def test_the_best_move_needs_no_engine(client, moves, best):
    assert after(client, moves, best="").json()["move"] == best


def test_saves_and_playouts_are_limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name in ("SAVES", "PLAYOUTS"):
        monkeypatch.setattr(views, name, replace(getattr(views, name), per_player="1 per hour"))
    ann = guest()
    client = client_of(ann)
    assert [client.post(SAVE, {"step": step}).status_code for step in (1, 2)] == [204, 429]
    assert [after(client, "").status_code for _ in range(2)] == [200, 429]
    assert kept(ann) == {MOVING.key: (1, False)}


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"moves": "1-5"}, "no piece on 1"),
        ({"moves": "<b>"}, "is not a move"),
        ({"moves": "18-23 28-32 23-18 32-28 " * 51}, "within 200"),
        ({"moves": "", "step": 1}, "not played out"),
    ],
)
def test_a_playout_refuses_what_cannot_be_played(client, query, why):
    response = after(client, **query)
    assert (response.status_code, why in response.text) == (422, True)
