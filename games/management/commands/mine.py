import random
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.learn.puzzles import collection
from games.learn.puzzles.collection import Puzzle
from games.management.rules_command import RulesCommand
from games.management.tables import TABLES_HELP, find_tables
from games.rules.errors import RulesError
from games.rules.rulesets import RuleSet
from games.rules.state import state_after


class Command(RulesCommand):
    """The miner is imported late, so that `--help` and a mistyped option do not wait for numba."""

    help = "Mine puzzles from self-play until a file holds enough, or audit those that it holds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        job = parser.add_mutually_exclusive_group(required=True)
        job.add_argument("--count", type=int, help="puzzles for the file to hold")
        job.add_argument(
            "--audit",
            type=int,
            metavar="N",
            help="check N at random with a longer search, and remove those that fail",
        )
        parser.add_argument(
            "--shortest",
            type=int,
            choices=range(1, 5),
            default=1,
            help="the fewest moves for the solver in a new puzzle",
        )
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--output", type=Path, help="by default, the shipped puzzles")
        parser.add_argument("--tables", action="store_true", help=TABLES_HELP)

    def handle(self, *args: Any, count: int | None, audit: int | None, **options: Any) -> None:
        rules = self.chosen_rules(options)
        if options["free_capture"] or rules.options:
            raise CommandError(
                "Puzzles follow the usual rules: leave out --free-capture and --jumps."
            )
        path = options["output"] or collection.shipped_path(rules)
        try:
            kept = _read(rules, path)
            if count is not None and count < 1:
                raise CommandError("--count must be at least 1.")
            if audit is not None and not 1 <= audit <= len(kept):
                raise CommandError(f"Cannot audit {audit} puzzles: {path} holds {len(kept)}.")
            find_tables(rules, build=options["tables"])
            if count:
                self._mine(rules, path, kept, count, options["seed"], options["shortest"])
            if audit:
                self._audit(path, kept, random.Random(options["seed"]).sample(kept, audit))
        except OSError as error:
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error

    def _mine(
        self, rules: RuleSet, path: Path, kept: list[Puzzle], count: int, seed: int, shortest: int
    ) -> None:
        from games.learn.puzzles.miner.funnel import mine

        with path.open("a", buffering=1) as output:
            for held, puzzle in enumerate(mine(rules, count, seed, kept, shortest), len(kept) + 1):
                output.write(collection.as_line(puzzle) + "\n")
                if held % 100 == 0:
                    self._say(f"{held} puzzles after {puzzle.game} games.")
        self._say(f"{path} holds {max(count, len(kept))} puzzles.")

    def _audit(self, path: Path, kept: list[Puzzle], sample: list[Puzzle]) -> None:
        from games.learn.puzzles.miner.audit import TOLERANCE, shortfall

        short = {}
        for puzzle in sample:
            if by := shortfall(puzzle):
                short[puzzle.id] = by
                self._say(f"{puzzle.id} ({puzzle.fen}) is {by} short of a bar.")
        failed = {puzzle_id for puzzle_id, by in short.items() if by > TOLERANCE}
        if failed:
            collection.write(path, [puzzle for puzzle in kept if puzzle.id not in failed])
        self._say(
            f"{len(sample) - len(failed)} of {len(sample)} hold, "
            f"{len(sample) - len(short)} with no tolerance. Removed: {len(failed)}."
        )

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _read(rules: RuleSet, path: Path) -> list[Puzzle]:
    try:
        puzzles = collection.read(rules, path)
        for puzzle in puzzles:
            state_after(rules, puzzle.position, puzzle.solution)
    except (RulesError, ValueError, KeyError, TypeError) as error:
        raise CommandError(f"{path} is not a file of {rules.name} puzzles.") from error
    return puzzles
