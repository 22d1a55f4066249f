from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.players.models import Player
from games.rules.errors import MoveError
from trophies.backfill import backfill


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
