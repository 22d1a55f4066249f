"""A seeded bracket. The winners of boards 1 and 2 meet on board 1, and so on.

A match is one set, which is a game, or two games of one ballot. A level match gets another set, on
a shorter clock, at most `REPLAYS` times. After that the higher seed goes through.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.clocks import BANK_MINUTES, DAY_MS, MOVE_SECONDS, TimeControl, parse_clock
from rooms.events.formats.games import Game, Result, choose_sides, matches, side_costs
from rooms.events.formats.standings import Line, placed
from rooms.events.formats.standings import standings as by_points

REPLAYS = 2
UNTIMED_REPLAY = "10+5"


class Verdict(NamedTuple):
    winner: int | None
    """None if neither came."""
    on_seeding: bool = False


def rounds(players: int) -> int:
    return (players - 1).bit_length()


def draw(seeds: Sequence[int]) -> list[int | None]:
    """The bracket from top to bottom. The gaps face the top seeds, who meet as late as can be."""
    ranks = [0]
    while len(ranks) < len(seeds):
        ranks = [each for rank in ranks for each in (rank, 2 * len(ranks) - 1 - rank)]
    return [seeds[rank] if rank < len(seeds) else None for rank in ranks]


def verdict(seeds: Sequence[int], match: Sequence[Game], per_set: int) -> Verdict | None:
    """How a match has ended; None while a game of it is going on, or is still to be played."""
    one, other = match[0].first, match[0].second
    if other is None:
        return Verdict(one)
    for start in range(0, per_set * (1 + REPLAYS), per_set):
        games = match[start : start + per_set]
        if len(games) < per_set or not all(game.result for game in games):
            return None
        if lead := sum(game.points(one) - game.points(other) for game in games):
            return Verdict(one if lead > 0 else other)
        if all(game.result == Result.NONE and not game.stopped for game in games):
            return Verdict(None)
    return Verdict(min(one, other, key=seeds.index), on_seeding=True)


def games_needed(seeds: Sequence[int], match: Sequence[Game], per_set: int) -> int:
    """Fewer than the match has, if a correction has decided it before a replay."""
    ends = range(per_set, len(match), per_set)
    return next((end for end in ends if verdict(seeds, match[:end], per_set)), len(match))


def bracket(seeds: Sequence[int], games: Sequence[Game], per_set: int) -> list[list[int | None]]:
    """Who has reached each round, from top to bottom, and last of all the champion."""
    played = matches(games)
    columns = [draw(seeds)]
    for number in range(1, rounds(len(seeds)) + 1):
        boards = (played.get((number, board + 1)) for board in range(len(columns[-1]) // 2))
        ends = (verdict(seeds, match, per_set) if match else None for match in boards)
        columns.append([end.winner if end else None for end in ends])
    return columns


def pair(seeds: Sequence[int], games: Sequence[Game], per_set: int, number: int) -> list[Game]:
    column, sides = bracket(seeds, games, per_set)[number - 1], side_costs(seeds, games)
    pairs = []
    for board, slots in enumerate(zip(column[::2], column[1::2], strict=True), 1):
        match [player for player in slots if player is not None]:
            case [alone]:
                pairs.append(Game(number, board, alone, None, Result.BYE))
            case [one, other]:
                pairs.append(Game(number, board, *choose_sides(one, other, sides)[1:]))
    return pairs


def standings(seeds: Sequence[int], games: Sequence[Game], per_set: int) -> list[Line]:
    """By how far each has got. Those who went out in one round share a place.

    Whoever went out by not coming is below the others, and gains nothing from others' absence.
    """
    columns = bracket(seeds, games, per_set)
    reached = {player: stage for stage, column in enumerate(columns) for player in column}
    never_came = {
        player
        for (number, _), match in matches(games).items()
        if all(game.unplayed for game in match) and verdict(seeds, match, per_set)
        for player in (match[0].first, match[0].second)
        if reached[player] < number
    }
    lines = placed(
        by_points(seeds, games, bye=0),
        lambda line: (reached[line.player], line.player not in never_came),
    )
    for line in lines:
        if line.player in never_came:
            line.place = max(line.place, len(columns[reached[line.player] + 1]) + 1)
    return lines


def replay_clock(clock: TimeControl, replay: int) -> TimeControl:
    """Half the time for each replay, down to the shortest clock of its kind."""
    for _ in range(replay):
        clock = _halved(clock) if clock.timed else parse_clock(UNTIMED_REPLAY)
    return clock


def _halved(clock: TimeControl) -> TimeControl:
    half_ms = clock.initial_ms // 2
    if clock.days:
        return parse_clock(f"{max(1, half_ms // DAY_MS)}d/move")
    if clock.per_move:
        return parse_clock(f"{max(MOVE_SECONDS[0], half_ms // 1000)}/move")
    return parse_clock(f"{max(BANK_MINUTES[0], half_ms // 60_000)}+{clock.increment_ms // 2000}")
