"""The table: by points, then Buchholz, then Sonneborn-Berger."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rooms.events.formats.games import Game, Result


@dataclass(slots=True)
class Line:
    player: int
    place: int = 0
    """Players whom nothing separates share one. It is 0 for someone who has none."""
    points: float = 0
    buchholz: float = 0
    """The points of the opponent of each round."""
    sonneborn_berger: float = 0
    """For each game, what they scored in it times the opponent's points."""
    wins: int = 0
    draws: int = 0
    losses: int = 0


def standings(seeds: Sequence[int], games: Iterable[Game], *, bye: float) -> list[Line]:
    """Best first. `bye` is the points that one gives, and a forfeit is a game like any other."""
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
    return placed(lines.values(), _by_the_table)


def adjusted_standings(
    seeds: Sequence[int], games: Sequence[Game], *, bye: float, per_set: int
) -> list[Line]:
    """With unplayed rounds valued by FIDE's C.07, article 16, in its edition of 1 March 2026."""
    lines = {line.player: line for line in standings(seeds, games, bye=bye)}
    numbers = range(1, 1 + max((game.round for game in games), default=0))
    cards: dict[int, dict[int, list[Game]]] = {player: {} for player in seeds}
    for game in games:
        for player in (game.first, game.second):
            if player is not None:
                cards[player].setdefault(game.round, []).append(game)
    draw = per_set / 2
    adjusted = {
        player: lines[player].points + draw * _missed_at_the_end(player, card, numbers)
        for player, card in cards.items()
    }
    for player, line in lines.items():
        line.buchholz = line.sonneborn_berger = 0
        for number in numbers:
            match = cards[player].get(number, [])
            if match and (opponent := match[0].opponent(player)) is not None:
                if not match[0].result:
                    continue
                worth, scored = adjusted[opponent], sum(game.points(player) for game in match)
                if all(game.unplayed for game in match):
                    worth = min(line.points, worth)  # 16.4.1
            else:
                worth, scored = min(line.points, draw * len(numbers)), bye if match else 0  # 16.4.2
            line.buchholz += worth
            line.sonneborn_berger += scored * worth
    return placed((lines[player] for player in seeds), _by_the_table)


def _missed_at_the_end(player: int, card: dict[int, list[Game]], numbers: range) -> int:
    """The rounds that they sat out and never came back from, each a draw to others (16.3.2)."""
    missed = 0
    for number in reversed(numbers):
        if number not in card:
            missed += 1
        elif not all(game.unplayed and not game.points(player) for game in card[number]):
            break
    return missed


def _by_the_table(line: Line) -> tuple[float, ...]:
    return line.points, line.buchholz, line.sonneborn_berger


def placed(lines: Iterable[Line], merit: Callable[[Line], tuple[float, ...]]) -> list[Line]:
    """The lines with their places, the greatest merit first. Equals keep their order."""
    ranked = sorted(lines, key=merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    for place, line in enumerate(ranked, 1):
        line.place = places.setdefault(merit(line), place)
    return ranked
