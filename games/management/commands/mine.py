import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.management.tables import TABLES_HELP, find_tables
from games.puzzles import collection

_NICENESS = 10


class Command(RulesCommand):
    help = "Mine puzzles from self-play, and add them to a file until it holds enough."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--count", type=int, required=True, help="puzzles for the file to hold")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--output", type=Path, help="by default, the shipped puzzles")
        parser.add_argument("--tables", action="store_true", help=TABLES_HELP)

    def handle(self, *args: Any, count: int, seed: int, **options: Any) -> None:
        rules = self.chosen_rules(options)
        if options["free_capture"]:
            raise CommandError("Puzzles follow a rule set's usual rules: leave out --free-capture.")
        if count < 1:
            raise CommandError("--count must be at least 1.")
        path = options["output"] or collection.shipped_path(rules)
        try:
            kept = collection.read(rules, path)
            output = path.open("a", buffering=1)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise CommandError(f"{path} is not a file of {rules.name} puzzles.") from error

        # Imported late, so that `--help` and a mistyped option do not wait for numba.
        from games.puzzles.mining.miner import mine

        os.nice(_NICENESS)
        with output:
            find_tables(rules, build=options["tables"])
            for held, puzzle in enumerate(mine(rules, count, seed, kept), len(kept) + 1):
                output.write(collection.as_line(puzzle) + "\n")
                if held % 100 == 0:
                    self.stdout.write(f"{held} puzzles after {puzzle.game} games.")
                    self.stdout.flush()
        self.stdout.write(f"{path} holds {max(count, len(kept))} puzzles.")
