"""Asking for a review, and working on one."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models.functions import Now

from games.lib.refusals import Conflict
from games.lib.slices import lease_next, save_slice
from games.models import Game
from games.play.fair_play import StillPlaying, refuse_review
from games.players.limits import Limit
from games.records.reviews.models import Review

SLICE_SECONDS = 0.5
# Reviews are made one after another. Only one that needs longer than this lets the next go first.
SLICES_A_TURN = 30
LEASE = timedelta(seconds=15)
PLIES_A_USE = 200
SHORT_QUEUE = 3
"""No review starts by itself once this many are waiting."""
REVIEWS = Limit(
    "too-many-reviews", per_player="30 per 10 minutes", per_address="300 per 10 minutes"
)


def ask(game: Game, address: str, player_id: int | None) -> None:
    """Queue the game's review, unless it has one. One that failed goes on from where it stopped."""
    if not game.is_over:
        raise Conflict("review-not-over")
    if not game.ply:
        raise Conflict("review-no-moves")
    refuse_review(player_id, game)
    review = Review.objects.filter(game=game).defer("findings").first()
    if review and not review.has_failed:
        return
    REVIEWS.spend(address, player_id, cost=-(-game.ply // PLIES_A_USE))
    Review.objects.get_or_create(game=game, defaults={"due_at": Now()})
    failed = Review.objects.filter(game=game, due_at=None, finished_at=None)
    failed.update(due_at=Now(), attempts=0)


def volunteer(game: Game, player_id: int) -> None:
    """Queue a review that nobody has asked for, if the lane has time to spare.

    An event's games get none: a whole round ends together, and may share an opening.
    """
    if game.binding or game.ply > PLIES_A_USE:
        return
    with suppress(StillPlaying), transaction.atomic(), connection.cursor() as cursor:
        refuse_review(player_id, game)
        # Or games that end together would each find the queue short.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('review queue', 0))")
        if Review.objects.exclude(due_at=None)[:SHORT_QUEUE].count() < SHORT_QUEUE:
            Review.objects.get_or_create(game=game, defaults={"due_at": Now()})


def review_next() -> bool:
    """Judge a few more plies of the review whose turn it is, and say whether there was one."""
    review = lease_next(Review, LEASE)
    if review is None:
        return False
    from games.records.reviews.judge import backward

    # One that was begun from the first move on starts again.
    game, found = review.game, [each for each in review.findings if "nodes" in each]
    began = time.monotonic()
    for finding in backward(game.rules, game.start, game.path_list, found):
        found = [finding, *found]
        if time.monotonic() - began >= SLICE_SECONDS:
            break
    spent = review.turn_seconds + time.monotonic() - began
    goes_on = spent < SLICES_A_TURN * SLICE_SECONDS
    save_slice(
        review,
        len(found) - review.done,
        last=len(found) == game.ply,
        keep_place=goes_on,
        turn_seconds=spent if goes_on else 0,
        findings=found,
    )
    return True
