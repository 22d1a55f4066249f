from argparse import ArgumentParser
from typing import Any

from games.management.rules_command import RulesCommand
from games.rules.fen import parse_fen
from games.rules.moves import every_route


class Command(RulesCommand):
    help = "Print every legal full path of a position, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("fen", metavar="FEN", help="a position, such as B:W18,K32:B1,14")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = self.chosen_rules(options)
        for move in sorted(every_route(rules, parse_fen(rules, options["fen"]))):
            self.stdout.write(str(move))
