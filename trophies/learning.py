"""The tallies of lessons and puzzles. Their apps keep the record, and it is read afresh each time.

| Tally             | Counts                                                  |
|-------------------|---------------------------------------------------------|
| `lessons`         | finished lessons                                        |
| `lessons.SIZE`    | the most in one course on a board of that size          |
| `puzzles`         | different puzzles solved without being shown the answer |
| `puzzle-streak`   | the longest run of daily puzzles                        |
| `mistakes-mended` | the player's own mistakes, solved as puzzles            |
"""

from games.learn.lessons import progress as lessons
from games.learn.puzzles import progress as puzzles
from games.players.models import Player
from games.rules.rulesets import rule_set


def tallies_of(player: Player) -> dict[str, int]:
    """Those above nought."""
    return of_lessons(player) | of_puzzles(player)


def of_lessons(player: Player) -> dict[str, int]:
    finished = lessons.finished(player)
    # The fullest course of each size comes last, and so stays.
    by_size = {f"lessons.{rule_set(key).size}": n for key, n in reversed(finished.most_common())}
    return {"lessons": finished.total(), **by_size} if finished else {}


def of_puzzles(player: Player) -> dict[str, int]:
    solved, streak, mended = puzzles.counts(player.pk)
    counts = {"puzzles": solved, "puzzle-streak": streak, "mistakes-mended": mended}
    return {tally: count for tally, count in counts.items() if count}
