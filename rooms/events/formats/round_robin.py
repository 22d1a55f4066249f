"""Everyone plays everyone, by the Berger tables, which alternate sides as far as can be done."""

from collections.abc import Sequence

from rooms.events.formats.games import Game, Result

MOST_PLAYERS = 20


def rounds(players: int, *, double: bool) -> int:
    return (players - 1 + players % 2) * (2 if double else 1)


def pair(seeds: Sequence[int], number: int, *, double: bool) -> list[Game]:
    """Round `number`. In an odd field one player rests, with a bye that scores nothing."""
    circle = rounds(len(seeds), double=False)
    lap, step = divmod(number - 1, circle)
    if double and lap == 0 and circle > 1 and step >= circle - 2:
        # Swapping the first lap's last two rounds spares a third like side where the laps join.
        step = 2 * circle - 3 - step
    pivot = step * (circle + 1) // 2 % circle
    pairs = [
        (seeds[(pivot + reach) % circle], seeds[(pivot - reach) % circle])
        for reach in range(1, (circle + 1) // 2)
    ]
    if len(seeds) > circle:
        pairs.insert(0, (seeds[-1], seeds[pivot]) if step % 2 else (seeds[pivot], seeds[-1]))
    games = [
        Game(number, board, *((other, one) if lap else (one, other)))
        for board, (one, other) in enumerate(pairs, 1)
    ]
    if len(seeds) == circle:
        games.append(Game(number, len(games) + 1, seeds[pivot], None, Result.BYE))
    return games
