"""The clear errors in a player's reviewed games, as puzzles of their own.

Reviews are read when the player looks, so it does not matter when one was made, or who asked.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.verdicts import GRAVE
from games.learn.puzzles.collection import Goal, Puzzle
from games.learn.puzzles.models import Mistake, SearchedSeat
from games.lib.refusals import NotFound
from games.models import Game, Seat
from games.players.models import Player
from games.players.ownership import holding_one
from games.records.reviews.findings import Finding
from games.records.reviews.models import Review
from games.records.reviews.report import notes_of
from games.rules.steps import mover, positions
from games.signals import progress_made

FRESH_MINUTES = 10
"""For so long after its solution was shown, playing that move does not solve a mistake."""
EDITION = 2
"""Raise it when more moves come to count as mistakes, and each review is read again."""
REVIEWS_AT_ONCE = 15
"""The newest that are unread. The rest wait for the player's next look, so that no page is slow."""


def unsolved(player: Player) -> QuerySet[Mistake]:
    """The newest game's first, in the order of play."""
    _read_new_reviews(player)
    mistakes = Mistake.objects.filter(seat__player=player, solved_at=None)
    return mistakes.select_related("seat__game").order_by("-seat__game_id", "ply")


def after(player: Player, game: Game, ply: int) -> Mistake | None:
    """The next of the others that are unsolved, round and round."""
    others = unsolved(player).exclude(seat__game=game, ply=ply)
    later = others.filter(seat__game__lte=game).exclude(seat__game=game, ply__lt=ply)
    return later.first() or others.first()


def show(player: Player, game: Game, ply: int) -> bool:
    """Say whether it is still unsolved."""
    with holding_one(player):
        waiting = unsolved(player).filter(seat__game=game, ply=ply)
        return bool(waiting.update(shown_at=timezone.now()))


def solve(player: Player, game: Game, ply: int) -> bool:
    """Say whether it is now solved."""
    now = timezone.now()
    with holding_one(player):
        waiting = unsolved(player).filter(seat__game=game, ply=ply)
        forgotten = waiting.exclude(shown_at__gt=now - timedelta(minutes=FRESH_MINUTES))
        if forgotten.update(solved_at=now):
            progress_made.send(Mistake, player=player)
        return not waiting.exists()


def finding_at(game: Game, ply: int) -> Finding:
    review = Review.objects.filter(game=game, finished_at__isnull=False).first()
    if not (review and ply in _clear_errors(game, review)):
        raise NotFound("puzzle-no-mistake")
    return review.findings[ply - 1]


def puzzle_of(game: Game, ply: int, found: Finding) -> Puzzle:
    paths = game.path_list[: ply - 1]
    so_far = positions(game.rules, game.start, paths)[-2:]
    return Puzzle(
        id=f"{game.public_id}-{ply}",
        rules=game.rules,
        before=so_far[0],
        last_move=paths[-1] if paths else "",
        position=so_far[-1],
        solution=(found["line"][0],),
        also=tuple(found["good"]),
        goal=Goal.WIN if found["best"] > 0 else Goal.SAVE,
        themes=(),
        rating=0,
    )


def _read_new_reviews(player: Player) -> None:
    seats = player.seats.filter(game__review__finished_at__isnull=False)
    seats = seats.exclude(searched__edition=EDITION)
    newest = seats.select_related("game__review").order_by("-game__review__finished_at")
    for seat in newest[:REVIEWS_AT_ONCE]:
        with holding_one(player):
            SearchedSeat.objects.update_or_create(seat=seat, defaults={"edition": EDITION})
            Mistake.objects.bulk_create(_made_from(seat), ignore_conflicts=True)


def _made_from(seat: Seat) -> list[Mistake]:
    game, start = seat.game, seat.game.start
    plies = _clear_errors(game, game.review)
    return [Mistake(seat=seat, ply=ply) for ply in plies if mover(start, ply) == seat.side]


def _clear_errors(game: Game, review: Review) -> list[int]:
    notes = notes_of(game, review.findings)
    return [note.judgement.ply for note in notes if note.better and note.judgement.verdict in GRAVE]
