from typing import Any

from games.models import Game
from games.people.ratings.formula import apply, unrated
from games.people.ratings.models import Rating, RatingChange
from games.players.models import Player
from games.players.ownership import Belongings


class Ratings(Belongings):
    by_hand = (Rating.player, RatingChange.player)

    def merge(self, guest: Player, member: Player) -> None:
        boards = list(guest.ratings.values_list("board", flat=True))
        each_other = guest.rating_changes.filter(game__rating_changes__player=member)
        RatingChange.objects.filter(game__in=each_other.values("game")).delete()
        guest.rating_changes.update(player=member)
        Rating.objects.filter(player__in=[guest, member], board__in=boards).delete()
        for board in boards:
            _rate_again(member, board)

    def delete(self, player: Player) -> None:
        player.rating_changes.all().delete()
        forget_unless_needed(player)

    def export(self, player: Player) -> dict[str, Any]:
        changes = player.rating_changes.order_by("played_at", "pk")
        return {
            "ratings": list(
                player.ratings.order_by("board").values("board", "mu", "sigma", "games")
            ),
            "rating_changes": [
                {"game": game, "board": board, "before": before, "after": after}
                for game, board, before, after in changes.values_list(
                    "game__public_id", "board", "before", "after"
                )
            ],
        }


def _rate_again(player: Player, board: str) -> None:
    """Take the player through all their games in turn, against each opponent as they then stood."""
    rating, moved = unrated(player, board), []
    for change in player.rating_changes.filter(board=board).order_by("played_at", "pk"):
        was = change.before, change.after
        apply(rating, change)
        if was != (change.before, change.after):
            moved.append(change)
    RatingChange.objects.bulk_update(moved, ["before", "after"], batch_size=200)
    if rating.games:
        rating.save()


def forget_unless_needed(player: Player, settled: Game | None = None) -> None:
    """A deleted player's ratings stay until their last opponent has been rated against them."""
    unsettled = player.seats.filter(game__rated=True, game__settled_at=None)
    if not unsettled.exclude(game=settled).exists():
        player.ratings.all().delete()
