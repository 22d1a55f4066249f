"""The base of the commands that print a line of JSON for each game of a PDN file."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.management.rules_command import RulesCommand
from games.rules.movement import Jumps
from games.rules.pdn import MAX_BYTES, PdnFailure, PdnGame, decode, read_games


class PdnCommand(RulesCommand):
    default_variant = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", help="a PDN file, or - for standard input")
        parser.add_argument(
            "--encoding", type=_encoding, help="such as windows-1250 or gbk (default: guessed)"
        )

    def describe(self, game: PdnGame, options: dict[str, Any]) -> dict[str, object]:
        raise NotImplementedError

    def describe_failure(self, failure: PdnFailure) -> dict[str, object]:
        return {"error": failure.error}

    def handle(self, *args: Any, **options: Any) -> None:
        if options["variant"] is None and options["free_capture"]:
            raise CommandError("--free-capture needs --variant.")
        if options["variant"] is None and options["jumps"] != Jumps.FORCED:
            raise CommandError("--jumps needs --variant.")
        rules = None if options["variant"] is None else self.chosen_rules(options)
        failed = unsure = total = 0
        text, encoding = decode(_read(options["file"]), options["encoding"] or "")
        if encoding and not options["encoding"]:
            self.stderr.write(f"Read as {encoding}. If names look wrong, give another --encoding.")
        for item in read_games(text, rules):
            if isinstance(item, PdnFailure):
                fields = self.describe_failure(item)
            else:
                fields = self.describe(item, options)
                unsure += bool(item.also_fits)
            self.stdout.write(json.dumps({"index": item.index, **fields}))
            self.stdout.flush()
            failed += isinstance(item, PdnFailure)
            total += 1
        if unsure:
            self.stderr.write(
                f"Games that fit several rule sets: {unsure} of {total}. Choose with --variant."
            )
        if failed:
            raise CommandError(f"Games that could not be read: {failed} of {total}.")


def _encoding(name: str) -> str:
    try:
        b"text".decode(name, "replace")
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(f"there is no text encoding called {name!r}") from None
    return name


def _read(name: str) -> bytes:
    # One byte past the limit is enough for the reader to refuse the file.
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name!r}: {error.strerror}.") from error
