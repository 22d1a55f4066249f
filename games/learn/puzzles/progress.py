"""A player's puzzle ratings and attempts. Only the first attempt at a puzzle moves a rating."""

import hashlib
from enum import Enum, auto
from typing import NamedTuple

from django.db.models import Max, Sum
from django.utils import timezone

from games.learn.puzzles import daily, picker
from games.learn.puzzles.collection import Puzzle
from games.learn.puzzles.models import Attempt, DailySolve, Mistake, Outcome, PuzzleRating
from games.people.ratings.formula import MODEL
from games.players.models import Player
from games.players.ownership import holding_one
from games.signals import progress_made

START_MU, START_SIGMA = 900.0, 200.0
PUZZLE_SIGMA = 100.0
"""A puzzle's own rating is an estimate, and stays as it was shipped."""
FLOOR = 100.0


class Event(Enum):
    HINT = auto()
    WRONG_MOVE = auto()
    SOLUTION = auto()
    SOLVED = auto()
    ARROW = auto()
    """A hint that draws the move, and so shows the solution."""
    UNJUDGED = auto()
    """A move that is not the solution's, and is not known to be right or wrong."""


class Counts(NamedTuple):
    solved: int
    """Different shipped puzzles, each before its solution was shown."""
    best_streak: int
    mistakes_solved: int


class Recorded(NamedTuple):
    attempt: Attempt
    rating: PuzzleRating
    ends_first_try: bool
    """This very event did, or the request that it repeats."""


def counts(player_id: int) -> Counts:
    return Counts(
        PuzzleRating.objects.filter(player=player_id).aggregate(all=Sum("solved"))["all"] or 0,
        DailySolve.objects.filter(player=player_id).aggregate(best=Max("streak"))["best"] or 0,
        Mistake.objects.filter(seat__player=player_id).exclude(solved_at=None).count(),
    )


def unrated(player: Player | None, board: str) -> PuzzleRating:
    player_id = player.pk if player else 0
    return PuzzleRating(player_id=player_id, board=board, mu=START_MU, sigma=START_SIGMA)


def rating_of(player: Player | None, board: str) -> PuzzleRating:
    stored = player.puzzle_ratings.filter(board=board).first() if player else None
    return stored or unrated(player, board)


def record(
    player: Player, puzzle: Puzzle, event: Event, press: str = "", line: str = ""
) -> Recorded:
    """The same event again changes nothing. A request and its repeats share a `press`."""
    board, press = puzzle.rules.board, press and hashlib.sha256(press.encode()).hexdigest()
    with holding_one(player):
        rating = rating_of(player, board)
        attempt = player.puzzle_attempts.filter(puzzle=puzzle.id).first() or Attempt(
            player=player, puzzle=puzzle.id, board=board, puzzle_rating=puzzle.rating
        )
        solves = event is Event.SOLVED and not (attempt.shown or attempt.solved)
        decides = event in (Event.WRONG_MOVE, Event.SOLUTION, Event.SOLVED)
        ends = decides and not attempt.outcome
        attempt.hinted |= event in (Event.HINT, Event.ARROW)
        if event in (Event.SOLUTION, Event.ARROW):
            attempt.shown, attempt.shown_on = True, daily.today()
        if event is Event.UNJUDGED:
            attempt.unjudged = attempt.unjudged or line
        attempt.solved |= solves
        rating.solved += solves
        if decides:
            picker.mark_seen(puzzle, rating)
        if ends:
            attempt.outcome = _outcome(attempt, event, line)
            attempt.press, attempt.made_at = press, timezone.now()
            _rate(rating, attempt)
        rating.used_at = timezone.now()
        attempt.save()
        rating.save()
        adds_a_day = event is Event.SOLVED and daily.record(player, puzzle, attempt.shown_on)
        if solves or adds_a_day:
            progress_made.send(Attempt, player=player)
    return Recorded(attempt, rating, ends or bool(press and press == attempt.press))


def merge(guest: Player, member: Player) -> None:
    """Rate the attempts of both again, in turn. Of two at one puzzle, the earlier counts."""
    both = Attempt.objects.filter(player__in=[guest, member])
    boards = list(guest.puzzle_ratings.values_list("board", flat=True))
    kept: dict[str, Attempt] = {}
    attempts = both.filter(board__in=boards)
    for attempt in sorted(attempts, key=lambda each: (not each.outcome, each.made_at)):
        first = kept.setdefault(attempt.puzzle, attempt)
        first.player = member
        first.hinted |= attempt.hinted
        first.shown |= attempt.shown
        first.shown_on = max(filter(None, (first.shown_on, attempt.shown_on)), default=None)
        first.solved |= attempt.solved
    ratings = {board: unrated(member, board) for board in boards}
    for attempt in kept.values():
        _rate(ratings[attempt.board], attempt)
        ratings[attempt.board].solved += attempt.solved
    attempts.delete()
    Attempt.objects.bulk_create(kept.values(), batch_size=1000)
    PuzzleRating.objects.filter(player__in=[guest, member], board__in=boards).delete()
    PuzzleRating.objects.bulk_create(ratings.values())


def _outcome(attempt: Attempt, event: Event, line: str) -> Outcome:
    if attempt.unjudged not in ("", line):
        return Outcome.UNRATED
    if event is not Event.SOLVED:
        return Outcome.MISSED
    return Outcome.HINTED if attempt.hinted else Outcome.FOUND


def _rate(rating: PuzzleRating, attempt: Attempt) -> None:
    """As a game against the puzzle. A hint forfeits the gain, and is no shelter from the loss."""
    if attempt.outcome not in (Outcome.FOUND, Outcome.MISSED):
        return
    score, before = float(attempt.outcome == Outcome.FOUND), rating.value
    own = MODEL.rating(rating.mu, rating.sigma)
    theirs = MODEL.rating(attempt.puzzle_rating, PUZZLE_SIGMA)
    [after], _ = MODEL.rate([[own], [theirs]], scores=[score, 1 - score])
    rating.mu, rating.sigma = max(after.mu, FLOOR), after.sigma
    rating.rated += 1
    attempt.change = rating.value - before
