"""What a standing counts. What a game may count for is decided here.

| Tally                                  | Counts                                       |
|----------------------------------------|----------------------------------------------|
| `games`, `wins`, and each feat's name  | games that count for trophies                |
| any of those after `BOARD.`            | the same, on one board                       |
| `win-streak`, `day-streak`             | the present runs; after `best-`, the longest |
| `rival-days`                           | the most days with a game against one person |
| `events`, `event-wins`                 | events with enough real opponents            |
| `record.BOARD.OUTCOME`                 | every finished game, for the profile         |
| `lessons`                              | finished lessons                             |
| `lessons.8`, `lessons.10`              | the most in one of the tally's `COURSES`     |
| `puzzles`                              | different ones solved without the answer     |
| `puzzle-streak`                        | the longest run of daily puzzles             |
| `mistakes-mended`                      | one's own mistakes, solved as puzzles        |
"""

from collections.abc import Sequence
from datetime import date, timedelta

from games.learn.lessons import progress as lessons
from games.learn.puzzles import progress as puzzles
from games.play.earnings import WINS_A_DAY
from games.players.models import Player
from trophies.feats import ADDED_UP
from trophies.models import EventFact, Fact, Outcome, Standing

RIVALS_KEPT = 100
OPPONENTS_TO_PLAY, OPPONENTS_TO_WIN = 2, 3
COURSES = {"lessons.8": ["american"], "lessons.10": ["international", "nigerian"]}


def add(standing: Standing, fact: Fact) -> None:
    """Also notes on the fact, unsaved, whether it is over the daily limit."""
    tallies, fact.over_daily_limit = standing.tallies, False
    _raise(tallies, f"record.{fact.board}.{fact.outcome}", 1)
    if not fact.counts:
        return
    _note_day(standing, fact.day)
    _raise_on_board(tallies, fact.board, "games", 1)
    if fact.opponent and not fact.opponent.is_bot:
        _note_rival(standing, str(fact.opponent_id), fact.day.toordinal())
    if fact.outcome in (Outcome.LOST, Outcome.DRAWN):
        # Even with help, or asking for a hint in a lost game would save a streak.
        tallies["win-streak"] = 0
    if fact.outcome == Outcome.BOTH or not fact.unaided:
        return
    if fact.outcome == Outcome.WON:
        if _raise(standing.wins_that_day, str(fact.opponent_id), 1) > WINS_A_DAY:
            fact.over_daily_limit = True
            return
        _raise_on_board(tallies, fact.board, "wins", 1)
        _keep_best(tallies, "best-win-streak", _raise(tallies, "win-streak", 1))
    for feat, value in fact.feats.items():
        if feat in ADDED_UP:
            _raise_on_board(tallies, fact.board, feat, value)
        else:
            _keep_best(tallies, feat, value)
            _keep_best(tallies, f"{fact.board}.{feat}", value)


def of_events(facts: Sequence[EventFact]) -> dict[str, list[EventFact]]:
    """The events that count for each tally."""
    return {
        "events": [fact for fact in facts if fact.opponents >= OPPONENTS_TO_PLAY],
        "event-wins": [fact for fact in facts if fact.won and fact.opponents >= OPPONENTS_TO_WIN],
    }


def of_learning(player: Player) -> dict[str, int]:
    """Those above nought. The apps keep the record, and it is read afresh each time."""
    finished = lessons.finished(player)
    counts = {tally: max(finished[key] for key in keys) for tally, keys in COURSES.items()}
    counts["lessons"] = finished.total()
    solved, streak, mended = puzzles.counts(player.pk)
    counts |= {"puzzles": solved, "puzzle-streak": streak, "mistakes-mended": mended}
    return {tally: count for tally, count in counts.items() if count}


def day_streak(standing: Standing, today: date) -> int:
    """The run of days that a game today would keep going."""
    alive = standing.day is not None and today - standing.day <= timedelta(days=1)
    return standing.tallies["day-streak"] if alive else 0


def _note_day(standing: Standing, day: date) -> None:
    # Days only move forward, so hopping between time zones does not start the same day twice.
    if standing.day is None or day > standing.day:
        streak = standing.tallies["day-streak"] = day_streak(standing, day) + 1
        _keep_best(standing.tallies, "best-day-streak", streak)
        standing.day, standing.wins_that_day = day, {}


def _note_rival(standing: Standing, key: str, day: int) -> None:
    rivals = standing.rivals
    latest, days = rivals.get(key, (0, 0))
    if day <= latest:
        return
    if key not in rivals and len(rivals) >= RIVALS_KEPT:
        # Strangers from quick match make room, the earliest first; a rival outlasts them all.
        del rivals[min(rivals, key=lambda each: rivals[each][::-1])]
    rivals[key] = [day, days + 1]
    _keep_best(standing.tallies, "rival-days", days + 1)


def _raise(tallies: dict[str, int], name: str, by: int) -> int:
    tallies[name] = tallies.get(name, 0) + by
    return tallies[name]


def _raise_on_board(tallies: dict[str, int], board: str, name: str, by: int) -> None:
    _raise(tallies, name, by)
    _raise(tallies, f"{board}.{name}", by)


def _keep_best(tallies: dict[str, int], name: str, value: int) -> None:
    tallies[name] = max(tallies.get(name, 0), value)
