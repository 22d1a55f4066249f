"""Reading old games again, for a trophy or a feat that is newer than they are."""

from django.db import transaction
from django.db.models import Prefetch

from games.models import Game, Seat
from games.play.settlement import hold, players_in
from games.players.models import Player
from trophies import learning
from trophies.facts import facts_of, has_profile
from trophies.ledger import recount
from trophies.models import Award, Fact

BATCH = 200


def backfill(player: Player) -> list[Award]:
    """Bring one player up to date, and give what they gained. Safe while they play."""
    seats = Prefetch("seats", Seat.objects.select_related("player__merged_into"))
    games = Game.objects.filter(pk__in=player.seats.values("game"), settled_at__isnull=False)
    # Replaying is the slow part, so it is done before the lock is taken.
    facts = [
        fact
        for game in games.select_related("rematch_of").prefetch_related(seats).iterator(BATCH)
        for fact in facts_of(game, players_in(game.seats.all()))
        if fact.player == player
    ]
    with transaction.atomic():
        hold(player)
        player.refresh_from_db()
        if not (has_profile(player) and (facts or learning.tallies_of(player))):
            return []
        # A fact keeps its day, which was in the time zone that the player had then.
        Fact.objects.bulk_create(
            facts,
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["game", "player"],
            update_fields=["counts", "unaided", "feats"],
        )
        return recount(player)
