"""The table: by points, then Buchholz, then Sonneborn-Berger."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rooms.events.formats.games import Game, Result


@dataclass(slots=True)
class Line:
    player: int
    place: int = 0
    """Players whom nothing separates share one."""
    points: float = 0
    buchholz: float = 0
    """The points of the opponent of each round."""
    sonneborn_berger: float = 0
    """For each game, what they scored in it times the opponent's points."""
    wins: int = 0
    draws: int = 0
    losses: int = 0


def standings(seeds: Sequence[int], games: Iterable[Game], *, bye: float) -> list[Line]:
    """Best first. `bye` is the points that one gives."""
    lines = {player: Line(player) for player in seeds}
    played = []
    for game in games:
        if game.second is None:
            lines[game.first].points += bye
        elif game.result:
            played += [(game, game.first, game.second), (game, game.second, game.first)]
    for game, player, _ in played:
        line, points = lines[player], game.points(player)
        line.points += points
        line.wins += points == 1
        line.draws += game.result == Result.DRAW
        line.losses += points == 0 and game.result != Result.NONE
    for _, player, opponent in {(game.round, *pair) for game, *pair in played}:
        lines[player].buchholz += lines[opponent].points
    for game, player, opponent in played:
        lines[player].sonneborn_berger += game.points(player) * lines[opponent].points
    return placed(lines.values(), lambda line: (line.points, line.buchholz, line.sonneborn_berger))


def placed(lines: Iterable[Line], merit: Callable[[Line], tuple[float, ...]]) -> list[Line]:
    """The lines with their places, the greatest merit first. Equals keep their order."""
    ranked = sorted(lines, key=merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    for place, line in enumerate(ranked, 1):
        line.place = places.setdefault(merit(line), place)
    return ranked
