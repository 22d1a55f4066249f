"""Lessons and puzzles for a hero. Each leaves one more unfinished, which must not count."""

from datetime import date, timedelta

from django.utils import timezone

from games.learn.lessons import progress
from games.learn.lessons.courses import courses
from games.learn.puzzles.models import Attempt, DailySolve, Mistake
from games.learn.puzzles.progress import rating_of
from games.signals import progress_made


def finish_lessons(hero, **counts):
    for key, count in counts.items():
        for lesson in courses()[key].lessons[: count + 1]:
            progress.keep(hero, lesson, len(lesson.steps) - (lesson.number > count))


def solve_puzzles(hero, count, first=0):
    rating = rating_of(hero, "american")
    rating.solved += count
    rating.save()
    Attempt.objects.bulk_create(
        Attempt(
            player=hero, puzzle=first + n, board="american", puzzle_rating=900, solved=n < count
        )
        for n in range(count + 1)
    )
    progress_made.send(Attempt, player=hero)


def solve_dailies(hero, streak):
    """The one more comes after a gap."""
    for number, run in [*enumerate(range(1, streak + 1)), (streak + 1, 1)]:
        day = date(2026, 1, 1) + timedelta(days=number)
        DailySolve.objects.create(player=hero, day=day, own_day=day, streak=run)
    progress_made.send(Attempt, player=hero)


def mend_mistakes(hero, count):
    seat = hero.seats.get()
    Mistake.objects.bulk_create(
        Mistake(seat=seat, ply=n + 1, solved_at=timezone.now() if n < count else None)
        for n in range(count + 1)
    )
    progress_made.send(Mistake, player=hero)
