"""Reading old games again, for a trophy or a feat that is newer than they are."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Prefetch

from games.lib.refusals import Conflict
from games.models import Game, Seat
from games.play.settlement import players_in
from games.players.models import Player
from games.players.ownership import holding_one
from games.rules.errors import MoveError
from trophies import tallies
from trophies.feats import facts_of, has_profile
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
    with suppress(Conflict), holding_one(player):
        player.refresh_from_db()
        if not (has_profile(player) and (facts or tallies.of_learning(player))):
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
    return []


class Command(BaseCommand):
    help = "Award every trophy that finished games, lessons and puzzles earn and is still missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--player", metavar="ID", help="only the player whose page is /p/ID/")

    def handle(self, *args: Any, player: str | None, **options: Any) -> None:
        people = Player.objects.filter(kind__in=[Player.Kind.GUEST, Player.Kind.MEMBER])
        if player is not None:
            people = people.filter(public_id=player) if player.isascii() else people.none()
            if not people:
                raise CommandError(f"No guest or member has the ID {player!r}.")
        awarded: Counter[str] = Counter()
        skipped = 0
        for person in people.order_by("pk").iterator():
            try:
                awarded.update(award.code for award in backfill(person))
            except MoveError as error:
                skipped += 1
                self.stderr.write(f"A game of {person.public_id} does not replay: {error}")
        for code, count in sorted(awarded.items()):
            self.stdout.write(f"{code}: {count}")
        self.stdout.write(f"Trophies awarded: {awarded.total()}")
        if skipped:
            raise CommandError(f"Players left as they were: {skipped}.")
