"""The base of the commands that need the rules and nothing else."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.errors import RulesError
from games.rules.movement import Jumps
from games.rules.rulesets import DEFAULT, RULE_SETS, RuleSet, rule_set


class RulesCommand(BaseCommand):
    """Takes a rule set, and turns a refusal by the rules into one line."""

    requires_system_checks = []
    default_variant: str | None = DEFAULT.key

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--variant",
            default=self.default_variant,
            help=f"{', '.join(RULE_SETS)} (default: {self.default_variant or 'inferred'})",
        )
        parser.add_argument(
            "--free-capture",
            action="store_true",
            help="any capture may be chosen, where the rule set offers that option",
        )
        parser.add_argument(
            "--jumps", default=Jumps.FORCED, help=f"{', '.join(Jumps)} (default: forced)"
        )

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except RulesError as error:
            raise CommandError(str(error)) from error

    def chosen_rules(self, options: dict[str, Any]) -> RuleSet:
        rules = rule_set(
            options["variant"].strip().lower(), options["free_capture"], options["jumps"]
        )
        if options["free_capture"] and rules.movement.priority:
            raise CommandError(f"{rules.name} has no free choice of capture.")
        return rules
