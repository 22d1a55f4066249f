from argparse import ArgumentParser
from typing import Any

from games.engine.verdicts import losing_move
from games.management.pdn_command import PdnCommand
from games.management.tables import TABLES_HELP, find_tables
from games.models import Reason
from games.rules import ballots
from games.rules.pdn import PdnFailure, PdnGame
from games.rules.sides import FIRST, SECOND

_LOSERS = {"first": SECOND, "second": FIRST}


class Command(PdnCommand):
    help = "Read a PDN file, and print the ply that lost each game as a line of JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--tables", action="store_true", help=TABLES_HELP)

    def describe(self, game: PdnGame, options: dict[str, Any]) -> dict[str, object]:
        # Imported late, so that `--help` and a mistyped option do not wait for numba.
        from games.records.reviews.judge import decline

        find_tables(game.rules, build=options["tables"])
        loser = _LOSERS.get(game.result or "")
        if loser is None or game.tags.get("Termination") == Reason.ORGANISER:
            return {"lost_at": None}
        judged, given = decline(game.rules, game.start, game.moves, loser), _ballot_plies(game)
        move = losing_move([each for each in judged if each.ply > given], loser)
        return {"lost_at": move.ply if move else None}

    def describe_failure(self, failure: PdnFailure) -> dict[str, object]:
        return {"lost_at": None, **super().describe_failure(failure)}


def _ballot_plies(game: PdnGame) -> int:
    """An exported game names its ballot in the `Opening` tag."""
    opening = game.tags.get("Opening"), game.moves[: ballots.PLIES]
    is_ballot = any((str(each), each.moves) == opening for each in ballots.DECK.values())
    return ballots.PLIES if is_ballot else 0
