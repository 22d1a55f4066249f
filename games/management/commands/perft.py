from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.rules.fen import parse_fen
from games.rules.moves import perft
from games.rules.position import starting_position

MAX_DEPTH = 100


class Command(RulesCommand):
    help = "Count the lines of play of a given depth, ignoring draws."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--depth", type=int, required=True, help="in plies")
        parser.add_argument("fen", metavar="FEN", nargs="?", help="default: the opening position")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, depth, fen = self.chosen_rules(options), options["depth"], options["fen"]
        if not 0 <= depth <= MAX_DEPTH:
            raise CommandError(f"The depth must be 0 to {MAX_DEPTH}, not {depth}.")
        position = starting_position(rules) if fen is None else parse_fen(rules, fen)
        self.stdout.write(str(perft(rules, position, depth)))
