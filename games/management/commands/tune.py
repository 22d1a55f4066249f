from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.errors import RulesError
from games.rules.rulesets import DEFAULT, RULE_SETS, rule_set

ROUNDS_REMEMBERED = 2


class Command(BaseCommand):
    help = "Tune the engine's evaluation for a way of moving, by rounds of self-play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", default=DEFAULT.key, help=", ".join(RULE_SETS))
        parser.add_argument(
            "--games", type=int, nargs="+", required=True, help="how many to play in each round"
        )
        parser.add_argument("--nodes", type=int, default=400, help="at least, for each move")
        parser.add_argument("--like", help="a rule set whose weights to start from and stay near")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--output", type=Path, help="by default, the engine's own weights")
        parser.add_argument(
            "--samples", type=Path, help="a folder that keeps each round's games, to resume from"
        )

    def handle(self, *args: Any, games: list[int], nodes: int, seed: int, **options: Any) -> None:
        if min(*games, nodes) < 1 or seed < 0:
            raise CommandError("--games and --nodes must be at least 1, and --seed at least 0.")
        try:
            rules = rule_set(options["variant"])
            kin = options["like"] and rule_set(options["like"])
        except RulesError as error:
            raise CommandError(error) from error
        if kin and (kin.size, kin.movement.straight) != (rules.size, rules.movement.straight):
            raise CommandError(f"{kin.name} is not played on the board of {rules.name}.")

        # Imported late, so that `--help` and a mistyped option do not wait for numba.
        import numpy as np

        from games.engine import weights
        from games.engine.searcher import Searcher
        from games.engine.trainer import bouts, weights_fit

        output, folder = (
            options["output"] or weights.shipped_path(rules.movement),
            options["samples"],
        )
        if not output.parent.is_dir():
            raise CommandError(f"There is no folder {output.parent} to write the weights in.")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        like = weights.shipped(kin.movement) if kin else None
        tuned, rounds = weights.blank() if like is None else like, []
        for number, count in enumerate(games, start=1):
            name = f"{rules.key}-like-{kin.key}" if kin else rules.key
            kept = folder and folder / f"{name}-{seed}-{number}-{count}x{nodes}.npy"
            if kept and kept.exists():
                rounds.append(np.load(kept))
            else:
                played = bouts.spar(Searcher(tuned), rules, count, nodes, [seed, number])
                rounds.append(weights_fit.samples_of(rules, played))
                if kept:
                    np.save(kept, rounds[-1])
            samples = np.concatenate(rounds[-ROUNDS_REMEMBERED:])
            tuned = weights_fit.fit(rules, samples, seed=seed, like=like)
            weights.save(output, tuned)
            self.stdout.write(f"Round {number}: fitted {len(samples):,} positions, wrote {output}.")
            self.stdout.flush()
