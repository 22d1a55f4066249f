"""Keeping and reading how far a player has come."""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone

from games.learn.lessons.courses import Lesson, lessons
from games.learn.lessons.models import Progress
from games.players.models import Player
from games.players.ownership import holding_one
from games.signals import progress_made


@dataclass(frozen=True)
class Place:
    """Where a player stands in a lesson."""

    lesson: Lesson
    steps: int = 0
    finished: bool = False

    @property
    def resume_at(self) -> int:
        """The index of the step to open. A finished lesson starts over."""
        return 0 if self.finished else min(self.steps, len(self.lesson.steps) - 1)


def keep(player: Player, lesson: Lesson, steps: int) -> None:
    """Note that the first `steps` are done. Sent twice, or late, it changes nothing."""
    with holding_one(player):
        row, _ = player.lessons.get_or_create(lesson=lesson.key)
        row.steps = max(row.steps, steps)
        finishes = row.finished_at is None and steps == len(lesson.steps)
        if finishes:
            row.finished_at = timezone.now()
        row.save()
        if finishes:
            progress_made.send(Progress, player=player)


def places(player: Player | None) -> dict[Lesson, Place]:
    rows = {row.lesson: row for row in player.lessons.all()} if player else {}
    return {
        lesson: Place(lesson, row.steps, bool(row.finished_at))
        if (row := rows.get(key))
        else Place(lesson)
        for key, lesson in lessons().items()
    }


def finished(player: Player) -> Counter[str]:
    """How many lessons they have finished in each course, by its key."""
    return Counter(lesson.rules.key for lesson, place in places(player).items() if place.finished)
