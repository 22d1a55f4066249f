from dataclasses import replace
from datetime import timedelta

import pytest

from games.learn.puzzles import daily, picker, progress
from games.learn.puzzles.models import Attempt, DailySolve, PuzzleRating
from games.learn.puzzles.progress import Event, record
from games.lib.refusals import Conflict
from games.people.accounts import profiles
from games.players import ownership
from games.rules.rulesets import AMERICAN
from tests.cast import guest
from tests.games.learn.puzzles.solvers.stock import ALL, BIG_BOARD, DAILY, EASY, HARD, SHOT

START = round(progress.START_MU)
HINT, WRONG, SHOWN, SOLVED, ARROW, UNJUDGED = Event


def rating(player, board="american"):
    return progress.rating_of(player, board).value


def next_for(player):
    return picker.next_puzzle(AMERICAN, progress.rating_of(player, "american"))


@pytest.mark.parametrize(
    ("events", "way", "solved"),
    [
        ([SOLVED], 1, 1),
        ([WRONG], -1, 0),
        ([SHOWN], -1, 0),
        ([HINT], 0, 0),
        ([HINT, SOLVED], 0, 1),
        ([HINT, WRONG], -1, 0),
        ([WRONG, SOLVED], -1, 1),
        ([SHOWN, SOLVED], -1, 0),
        ([HINT, ARROW, SOLVED], 0, 0),
        ([SOLVED, SHOWN, WRONG], 1, 1),
    ],
)
def test_only_the_first_attempt_moves_the_rating(ann, events, way, solved):
    for event in events:
        attempt = record(ann, SHOT, event).attempt
    after = rating(ann)
    assert ((after > START) - (after < START), attempt.change) == (way, after - START)
    for event in events:
        record(ann, SHOT, event)
    assert (rating(ann), progress.counts(ann.pk).solved) == (after, solved)


def test_trophies_hear_only_of_a_new_solve_or_a_new_day(ann, clock, monkeypatch):
    heard = []
    monkeypatch.setattr(progress.progress_made, "send", lambda *_, **__: heard.append(clock.now))
    for days in (0, 0, 1):
        clock.now += timedelta(days=days)
        record(ann, DAILY, SOLVED)
    assert heard == [clock.now - daily.DAY, clock.now]


def test_a_harder_puzzle_is_worth_more_and_each_board_has_its_own_rating(ann, bob):
    record(ann, EASY, SOLVED)
    record(bob, HARD, SOLVED)
    record(bob, BIG_BOARD, WRONG)
    assert rating(bob, "international") < rating(ann, "international") == START
    assert START < rating(ann) < rating(bob)


def test_the_next_puzzle_follows_the_rating(ann, ship):
    ship([replace(SHOT, id=f"p{each}", rating=each) for each in range(400, 2400, 10)])
    for event, way in ((SOLVED, 1), (WRONG, -1)):
        first = next_for(ann).rating
        for _ in range(8):
            picked = next_for(ann)
            assert -170 <= picked.rating - rating(ann) <= 70
            record(ann, picked, event)
        assert (next_for(ann).rating - first) * way > 100


def test_a_puzzle_waits_until_it_is_tried_and_none_returns_before_all_have_been(ann):
    tried = []
    for _ in range(5):
        tried.append(next_for(ann))
        record(ann, tried[-1], HINT)
        assert next_for(ann) == tried[-1]
        record(ann, tried[-1], WRONG)
    assert len(set(tried)) == 5
    assert next_for(ann) != tried[-1]


def test_a_release_with_other_puzzles_remembers_what_was_tried(ann, ship):
    for puzzle in (EASY, SHOT):
        record(ann, puzzle, SOLVED)
    ship([SHOT, HARD])
    assert next_for(ann) == HARD


def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(ann, clock):
    seen = []
    for days in (0, 1, 1, 2):
        clock.now += timedelta(days=days)
        before = daily.streak_of(ann)
        record(ann, DAILY, SOLVED)
        record(ann, DAILY, SOLVED)
        seen.append((*before, *daily.streak_of(ann)))
    assert seen == [(days, False, days + 1, True) for days in (0, 1, 2, 0)]
    assert progress.counts(ann.pk).best_streak == 3


@pytest.mark.parametrize(("seen", "days"), [(HINT, 1), (WRONG, 1), (ARROW, 0), (SHOWN, 0)])
def test_the_daily_puzzle_adds_no_day_once_its_solution_was_seen(ann, seen, days):
    record(ann, DAILY, seen)
    record(ann, DAILY, SOLVED)
    assert daily.streak_of(ann).days == progress.counts(ann.pk).best_streak == days


def test_a_solution_seen_before_it_was_the_daily_puzzle_breaks_no_streak(ann, clock):
    record(ann, DAILY, SHOWN)
    clock.now += daily.DAY
    record(ann, DAILY, SOLVED)
    assert daily.streak_of(ann) == (1, True)


def test_a_streak_lasts_for_someone_who_solves_on_each_of_their_own_days(db, clock):
    player = guest(time_zone="America/Los_Angeles")
    clock.now = clock.now.replace(hour=16)
    record(player, DAILY, SOLVED)
    clock.now += timedelta(hours=36)
    record(player, DAILY, SOLVED)
    assert daily.streak_of(player) == (2, True)


def test_yesterdays_puzzle_counts_for_an_hour(clock, monkeypatch):
    monkeypatch.setattr(daily, "_candidates", lambda: ALL)
    day, puzzle = daily.today(), daily.puzzle_of(daily.today())
    clock.now += timedelta(hours=12, minutes=59)
    assert daily.day_of(puzzle) == day
    assert daily.day_of(daily.puzzle_of(daily.today())) == day + daily.DAY
    clock.now += timedelta(minutes=2)
    assert daily.day_of(puzzle) is None


def test_a_merge_gives_what_one_player_would_have_had(ann, bob, clock):
    alone = guest("Cy")
    for player, puzzle, event in [
        (ann, SHOT, WRONG),
        (bob, SHOT, SOLVED),
        (bob, DAILY, SOLVED),
        (ann, DAILY, SOLVED),
        (ann, BIG_BOARD, SOLVED),
        (bob, EASY, HINT),
    ]:
        clock.now += timedelta(hours=21)
        record(player, puzzle, event)
        record(alone, puzzle, event)

    profiles.merge(ann.pk, bob.pk)

    for board in ("american", "international"):
        assert rating(bob, board) == rating(alone, board) != START
    assert progress.counts(bob.pk) == progress.counts(alone.pk) == (3, 2, 0)
    assert next_for(bob) == next_for(alone)
    with pytest.raises(Conflict, match="merged or deleted"):
        record(ann, HARD, SOLVED)


def test_progress_keeps_a_guest_is_in_the_download_and_goes_with_the_profile(ann):
    record(ann, DAILY, SOLVED)
    assert not ownership.is_empty(ann)
    data = profiles.export(ann)
    assert [each["puzzle"] for each in data["puzzle_attempts"]] == [DAILY.id]
    assert round(data["puzzle_ratings"][0]["mu"]) == rating(ann)
    assert data["daily_puzzles"] == [{"day": daily.today(), "streak": 1}]

    profiles.delete(ann.pk)

    assert not any(model.objects.exists() for model in (Attempt, DailySolve, PuzzleRating))
