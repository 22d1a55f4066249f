import json
from typing import Any

from games.learn.puzzles import collection
from games.management.rules_command import RulesCommand

_FIELDS = ("id", "fen", "solution", "themes", "rating", "goal", "also")


class Command(RulesCommand):
    help = "Print each shipped puzzle of a rule set as a line of JSON, easiest first."

    def handle(self, *args: Any, **options: Any) -> None:
        rules = self.chosen_rules(options)
        puzzles = collection.by_rating(rules)
        if not puzzles:
            others = ", ".join(each.key for each in collection.rule_sets())
            self.stderr.write(f"{rules.name} has no puzzles. These have: {others}.")
        for puzzle in puzzles:
            self.stdout.write(json.dumps({field: getattr(puzzle, field) for field in _FIELDS}))
