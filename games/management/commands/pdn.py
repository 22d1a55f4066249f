from argparse import ArgumentParser
from typing import Any

from games.management.pdn_command import PdnCommand
from games.rules.fen import format_fen
from games.rules.pdn import PdnGame
from games.rules.sides import FIRST, SECOND


class Command(PdnCommand):
    help = "Read a PDN file, and print a line of JSON for each game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--details", action="store_true", help="add names, clock times, tags and notes"
        )

    def describe(self, game: PdnGame, options: dict[str, Any]) -> dict[str, object]:
        return {
            **game.rules.fields,
            "moves": game.moves,
            "final_fen": format_fen(game.rules, game.final),
            "result": game.result,
            **(_details(game) if options["details"] else {}),
        }


def _details(game: PdnGame) -> dict[str, object]:
    return {
        "first": game.name(FIRST),
        "second": game.name(SECOND),
        "clocks_ms": game.clocks,
        "tags": game.tags,
        "notes": game.notes,
    }
