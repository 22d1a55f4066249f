import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.management.tables import find_tables


class Command(RulesCommand):
    help = "Train the engine's network for a way of moving. By default it makes the shipped one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--rounds",
            nargs="+",
            metavar="GAMES,NODES,STEPS,ROUNDS",
            help="for each: games to play, nodes a move, steps of the fit, and rounds to fit to",
        )
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--output", type=Path, help="by default, the engine's own network")
        parser.add_argument(
            "--samples", type=Path, help="a folder that keeps games and networks, to resume from"
        )

    def handle(self, *args: Any, seed: int, **options: Any) -> None:
        rules, chosen = self.chosen_rules(options), list(map(_round, options["rounds"] or ()))
        if seed < 0:
            raise CommandError("--seed must be at least 0.")

        # Imported late, so that `--help` and a mistyped option do not wait for numba.
        from games.engine import network
        from games.engine.trainer import rounds

        output = options["output"] or network.shipped_path(rules.movement)
        if not output.parent.is_dir():
            raise CommandError(f"There is no folder {output.parent} to write the network in.")
        find_tables(rules, build=True)
        plan = [rounds.Round(*numbers) for numbers in chosen] or rounds.SHIPPED[rules.size]
        with tempfile.TemporaryDirectory() as scratch:
            folder = options["samples"] or Path(scratch)
            for number, trained in enumerate(rounds.run(rules, plan, seed, folder), 1):
                self.stdout.write(f"Round {number} of {len(plan)} is done.")
                self.stdout.flush()
                if number == len(plan):
                    shutil.copyfile(trained, output)
        self.stdout.write(f"Wrote {output}.")


def _round(text: str) -> list[int]:
    words = text.split(",")
    if len(words) != 4 or not all(word.isdecimal() and 0 < int(word) < 10**9 for word in words):
        raise CommandError(f"A round is four positive numbers, like 8000,400,600,1, not {text!r}.")
    return [int(word) for word in words]
