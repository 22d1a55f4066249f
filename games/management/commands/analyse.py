import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.management.tables import TABLES_HELP, find_tables
from games.rules.errors import RulesError
from games.rules.fen import parse_fen
from games.rules.rulesets import RuleSet
from games.rules.state import State, state_after

LONGEST_MS = 24 * 60 * 60 * 1000


class Command(RulesCommand):
    help = "Read lines of `FEN [move ...]`, and answer each with the engine's move as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--ms", type=int, default=1000, help="time for each line")
        parser.add_argument("--tables", action="store_true", help=TABLES_HELP)

    def handle(self, *args: Any, ms: int, **options: Any) -> None:
        if not 1 <= ms <= LONGEST_MS:
            raise CommandError(f"--ms must be between 1 and {LONGEST_MS:,}.")
        rules = self.chosen_rules(options)

        # Imported late, so that `--help` and a mistyped option do not wait for numba.
        from games.engine import search

        covered = find_tables(rules, build=options["tables"])
        search.warm()
        for number, line in enumerate(sys.stdin.buffer, start=1):
            if not line.strip():
                continue
            try:
                state = read_game(rules, line.decode(errors="replace"))
            except RulesError as error:
                raise CommandError(f"Line {number}: {error}") from error
            answer: dict[str, Any]
            if not state.legal:
                answer = {"move": None, "score": -search.MATE, "depth": 0, "nodes": 0, "line": []}
                pieces = (state.position.first | state.position.second).bit_count()
                answer["known"] = "loss" if pieces <= covered else None
            else:
                found = search.analyse(state, ms=ms)
                answer = {
                    "move": str(found.move),
                    "score": found.score,
                    "depth": found.depth,
                    "nodes": found.nodes,
                    "line": [str(move) for move in found.line],
                    "known": found.known,
                }
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()


def read_game(rules: RuleSet, line: str) -> State:
    """A FEN may hold spaces, so the moves start at the first word that cannot continue it."""
    words = line.split()
    length = 1
    while length < len(words) and not _starts_moves(words[length - 1], words[length]):
        length += 1
    return state_after(rules, parse_fen(rules, " ".join(words[:length])), words[length:])


def _starts_moves(before: str, word: str) -> bool:
    return not before.endswith((",", ":", "[FEN")) and not word.startswith((",", ":"))
