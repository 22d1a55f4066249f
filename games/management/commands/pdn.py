import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.rules.fen import format_fen
from games.rules.pdn import MAX_BYTES, PdnFailure, PdnGame, read_games
from games.rules.sides import FIRST, SECOND


class Command(RulesCommand):
    help = "Read a PDN file, and print a line of JSON for each game."
    default_variant = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", help="a PDN file, or - for standard input")
        parser.add_argument(
            "--details", action="store_true", help="add names, clock times, tags and notes"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["variant"] is None and options["free_capture"]:
            raise CommandError("--free-capture needs --variant.")
        rules = None if options["variant"] is None else self.chosen_rules(options)
        failed = total = 0
        for item in read_games(_read(options["file"]), rules):
            self.stdout.write(json.dumps(_record(item, options["details"])))
            failed += isinstance(item, PdnFailure)
            total += 1
        if failed:
            raise CommandError(f"Games that could not be read: {failed} of {total}.")


def _read(name: str) -> bytes:
    # One byte past the limit is enough for the reader to refuse the file.
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name!r}: {error.strerror}.") from error


def _record(item: PdnGame | PdnFailure, details: bool) -> dict[str, object]:
    if isinstance(item, PdnFailure):
        return {"index": item.index, "error": item.error}
    return {
        "index": item.index,
        "variant": item.rules.key,
        "moves": item.moves,
        "final_fen": format_fen(item.rules, item.final),
        "result": item.result,
        **(_details(item) if details else {}),
    }


def _details(game: PdnGame) -> dict[str, object]:
    return {
        "first": game.name(FIRST),
        "second": game.name(SECOND),
        "clocks_ms": game.clocks,
        "tags": game.tags,
        "notes": game.notes,
    }
