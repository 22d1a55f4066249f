"""The daily puzzle, which changes for everyone at midnight UTC, and the streak.

That midnight falls in some players' afternoon. So a streak lasts while they miss no puzzle, or else
no day of their own calendar.
"""

from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.learn.puzzles import collection
from games.learn.puzzles.collection import Puzzle
from games.learn.puzzles.models import DailySolve
from games.players.models import Player
from games.rules.rulesets import DEFAULT

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""For someone who is in the middle of the puzzle when it changes."""


class Streak(NamedTuple):
    days: int = 0
    solved_today: bool = False


def today() -> date:
    return timezone.now().date()


def hours_left() -> int:
    """Until the next puzzle, rounded up."""
    return 24 - timezone.now().hour


def puzzle_of(day: date) -> Puzzle:
    puzzles = _candidates()
    return puzzles[day.toordinal() % len(puzzles)]


def day_of(puzzle: Puzzle) -> date | None:
    """The day for which solving it now would count."""
    days = (today(), (timezone.now() - GRACE).date())
    return next((day for day in days if puzzle_of(day).id == puzzle.id), None)


@cache
def _candidates() -> list[Puzzle]:
    """Neither the plainest nor the hardest. Ids are hashes, so their order is a shuffle."""
    puzzles = collection.by_rating(DEFAULT)
    return sorted(puzzles[len(puzzles) // 5 : 1 + 2 * len(puzzles) // 3], key=lambda each: each.id)


def streak_of(player: Player | None) -> Streak:
    last = player.daily_solves.order_by("day").last() if player else None
    if not (player and last and _follows(last, today(), _own_day(player))):
        return Streak()
    return Streak(last.streak, last.day == today())


def record(player: Player, puzzle: Puzzle, shown_on: date | None) -> bool:
    """Say whether solving it adds a day. The caller holds the player.

    A solution that was shown before this became the daily puzzle breaks no streak.
    """
    day = day_of(puzzle)
    if day is None or (shown_on and shown_on >= day):
        return False
    _, is_new = player.daily_solves.get_or_create(day=day, defaults={"own_day": _own_day(player)})
    if is_new:
        _count_again(player)
    return is_new


def merge(guest: Player, member: Player) -> None:
    guest.daily_solves.filter(day__in=member.daily_solves.values("day")).delete()
    if guest.daily_solves.update(player=member):
        _count_again(member)


def _count_again(player: Player) -> None:
    """All of them, since a merge or a late tab can fill a gap."""
    changed = []
    for last, solve in pairwise(player.daily_solves.order_by("day")):
        streak = last.streak + 1 if _follows(last, solve.day, solve.own_day) else 1
        if streak != solve.streak:
            solve.streak = streak
            changed.append(solve)
    DailySolve.objects.bulk_update(changed, ["streak"], batch_size=200)


def _follows(last: DailySolve, day: date, own_day: date) -> bool:
    return day - last.day <= DAY or own_day - last.own_day <= DAY


def _own_day(player: Player) -> date:
    return timezone.localdate(timezone=ZoneInfo(player.time_zone))
