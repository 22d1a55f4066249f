from typing import Any

from django.db.models import F

from games.learn.puzzles import daily, progress
from games.learn.puzzles.models import Attempt, DailySolve, Mistake, PuzzleRating, SearchedSeat
from games.players.models import Player
from games.players.ownership import Belongings


class Puzzles(Belongings):
    by_hand = (PuzzleRating.player, Attempt.player, DailySolve.player)

    def merge(self, guest: Player, member: Player) -> None:
        progress.merge(guest, member)
        daily.merge(guest, member)

    def delete(self, player: Player) -> None:
        for rows in (player.puzzle_ratings, player.puzzle_attempts, player.daily_solves):
            rows.all().delete()
        Mistake.objects.filter(seat__player=player).delete()
        SearchedSeat.objects.filter(seat__player=player).delete()

    def export(self, player: Player) -> dict[str, Any]:
        ratings = player.puzzle_ratings.order_by("board").values("board", "mu", "sigma", "rated")
        attempts = player.puzzle_attempts.order_by("made_at").values(
            *("puzzle", "board", "outcome", "change", "hinted", "shown", "shown_on", "solved"),
            *("unjudged", "made_at"),
        )
        mistakes = Mistake.objects.filter(seat__player=player).order_by("seat__game", "ply")
        return {
            "puzzle_ratings": list(ratings),
            "puzzle_attempts": list(attempts),
            "daily_puzzles": list(player.daily_solves.order_by("day").values("day", "streak")),
            "mistakes": list(
                mistakes.values("ply", "shown_at", "solved_at", game=F("seat__game__public_id"))
            ),
        }
