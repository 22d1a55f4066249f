"""Whole events, with seeded random results, arrivals and departures."""

import random
from collections import Counter
from itertools import combinations, groupby

import pytest

from games.rules.clocks import parse_clock
from rooms.events.formats import knockout, round_robin, swiss
from rooms.events.formats.games import Game, Result, matches
from rooms.events.formats.standings import adjusted_standings, standings

RESULTS = [Result.FIRST] * 4 + [Result.SECOND] * 4 + [Result.DRAW] * 3 + [Result.NONE]


def played(games, chance, results=RESULTS):
    return [game._replace(result=game.result or chance.choice(results)) for game in games]


def sides_of(player, games):
    mine = [game for game in games if game.second is not None and player in game[2:4]]
    return "".join("F" if game.first == player else "S" for game in mine)


def longest_run(sides):
    return max((len(list(run)) for _, run in groupby(sides)), default=0)


def seated(games):
    return sorted(player for game in games for player in game[2:4] if player is not None)


def every_pairing(players, met):
    """By trying them all. None stands for the bye."""
    if not players:
        yield []
        return
    one, *rest = players
    for other in rest:
        if frozenset((one, other)) not in met:
            for others in every_pairing([each for each in rest if each != other], met):
                yield [(one, other), *others]


def swiss_rounds(seed, size, rounds):
    """Each round's history, those present, and its pairing, as people come and go."""
    chance = random.Random(seed)
    seeds, games = list(range(size)), []
    present = set(seeds)
    for number in range(1, rounds + 1):
        pairs = swiss.pair(seeds, games, present, number)
        yield list(seeds), list(games), set(present), pairs
        if pairs is None:
            return
        games += played(pairs, chance)
        if chance.random() < 0.3:
            seeds.append(len(seeds))
            present.add(seeds[-1])
        if chance.random() < 0.4 and len(present) > 2:
            present ^= {chance.choice(seeds)}


def test_a_small_swiss_round_is_the_best_of_all_that_are_valid():
    ended_early = forced_runs = 0
    for seed in range(150):
        for seeds, games, present, pairs in swiss_rounds(seed, 2 + seed % 7, 7):
            points = {line.player: line.points for line in standings(seeds, games, bye=1)}
            had = {player: sides_of(player, games) for player in seeds}

            def faults(pairing, had=had, points=points):
                """Thirds in a row, uneven sides, the bye's score, and differences in score."""
                runs = uneven = bye = apart = 0
                for first, second in pairing:
                    if second is None:
                        bye = points[first]
                        continue
                    apart += (points[first] - points[second]) ** 2
                    for sides in (had[first] + "F", had[second] + "S"):
                        runs += sides[-3:] in ("FFF", "SSS")
                        uneven += 2 * sides.count(sides[-1]) - len(sides) > 2
                return runs, uneven, bye, apart

            def either_way(pair, faults=faults):
                return pair if pair[1] is None else min(pair, pair[::-1], key=lambda p: faults([p]))

            met = {frozenset(game[2:4]) for game in games}
            valid = list(every_pairing(sorted(present) + [None] * (len(present) % 2), met))
            assert (pairs is None) == (not valid)
            if pairs is None:
                ended_early += 1
                continue
            assert seated(pairs) == sorted(present)
            assert not met & {frozenset(game[2:4]) for game in pairs}
            ours = faults([game[2:4] for game in pairs])
            best = min(faults([either_way(pair) for pair in pairing]) for pairing in valid)
            # A newcomer is spared the bye, even if the scores then fit less well.
            compared = 4 if set(seated(games)) >= present else 3
            assert ours[:compared] == best[:compared]
            forced_runs += ours[0]
    assert ended_early > 20
    assert forced_runs


@pytest.mark.parametrize(
    ("size", "rounds"),
    [(21, 7), (41, 12), (64, 9), (255, 2), pytest.param(255, 8, marks=pytest.mark.sweep)],
)
def test_a_large_swiss_keeps_every_rule(size, rounds):
    for seeds, games, present, pairs in swiss_rounds(size, size, rounds):
        points = {line.player: line.points for line in standings(seeds, games, bye=1)}
        assert seated(pairs) == sorted(present)
        so_far = games + pairs
        assert max(Counter(frozenset(game[2:4]) for game in so_far).values()) == 1
        for sides in (sides_of(player, so_far) for player in seeds):
            assert longest_run(sides) <= 2
            assert abs(sides.count("F") - sides.count("S")) <= 2
        rested = {game.first for game in games if game.second is None}
        for bye in (game.first for game in pairs if game.second is None):
            assert points[bye] == min(points[player] for player in present - rested)
        gaps = [abs(points[g.first] - points[g.second]) for g in pairs if g.second is not None]
        assert sum(gaps) <= 2 * len(set(points.values()))


def test_the_first_swiss_round_sets_the_top_half_against_the_bottom_half():
    pairs = swiss.pair(range(1, 8), [], range(1, 8), 1)
    assert [game[2:4] for game in pairs] == [(1, 4), (5, 2), (3, 6), (7, None)]


def test_a_late_arrival_plays_rather_than_getting_the_bye():
    games = [Game(1, 1, 1, 3, Result.FIRST), Game(1, 2, 4, 2, Result.SECOND)]
    assert swiss.pair([1, 2, 3, 4, 5], games, {1, 2, 3, 4, 5}, 2)[-1].first in (3, 4)


def test_the_suggested_rounds_can_be_played_and_find_a_winner():
    sizes = (2, 3, 4, 6, 8, 9, 64, 256)
    assert [swiss.suggested_rounds(size) for size in sizes] == [1, 3, 3, 3, 3, 4, 6, 8]


def test_ties_are_broken_by_buchholz_then_sonneborn_berger():
    games = [
        Game(1, 1, 1, 2, Result.FIRST),
        Game(1, 2, 3, 4, Result.DRAW),
        Game(1, 3, 5, None, Result.BYE),
        Game(2, 1, 5, 1, Result.FIRST),
        Game(2, 2, 2, 3, Result.FIRST),
        Game(2, 3, 4, None, Result.BYE),
        Game(3, 1, 4, 5),
    ]
    table = standings([1, 2, 3, 4, 5], games, bye=1)
    assert [(x.place, x.player, x.points, x.buchholz, x.sonneborn_berger) for x in table] == [
        (1, 5, 2, 1, 1),
        (2, 4, 1.5, 0.5, 0.25),
        (3, 1, 1, 3, 1),
        (4, 2, 1, 1.5, 0.5),
        (5, 3, 0.5, 2.5, 0.75),
    ]


def tie_breaks(games, players, per_set=1):
    table = adjusted_standings(range(1, players + 1), games, bye=1, per_set=per_set)
    return {line.player: (line.buchholz, line.sonneborn_berger) for line in table}


def wins(*rounds):
    """Each pair is a winner and a loser, or None for a bye; a third value marks a forfeit."""
    return [
        Game(
            number, board, *pair[:2], Result.FIRST if pair[1] else Result.BYE, False, pair[2:] > ()
        )
        for number, pairs in enumerate(rounds, 1)
        for board, pair in enumerate(pairs, 1)
    ]


def test_a_bye_is_a_win_against_ones_own_score_up_to_half_the_rounds():
    games = wins([(1, 2), (3, None)], [(1, 3), (2, None)], [(3, 2), (1, None)])
    # Scores are 3, 1 and 2, and the limit is 1½.
    assert tie_breaks(games, 3) == {1: (4.5, 4.5), 2: (6, 1), 3: (5.5, 2.5)}


def test_an_opponent_who_withdraws_counts_as_drawing_the_rounds_left():
    games = wins([(1, 4), (2, 3)], [(1, 2), (3, None)], [(1, 3), (2, None)])
    # To others 4 has 0 + ½ + ½. Their own missed rounds are against their own nought.
    assert tie_breaks(games, 4)[1] == (1 + 2 + 1, 4)
    assert tie_breaks(games, 4)[4] == (3, 0)


def test_a_missed_round_is_no_draw_once_the_player_has_come_back():
    back = wins([(1, 2)], [(1, 3)], [(2, 3)])
    only_to_forfeit = wins([(1, 2)], [(1, 3)], [(3, 2, "forfeit")])
    # 1 also has a last round missed, against the limit of 1½.
    assert tie_breaks(back, 3)[1] == (1 + 0 + 1.5, 1)
    assert tie_breaks(only_to_forfeit, 3)[1] == (0.5 + 1 + 1.5, 1.5)


def test_a_forfeit_counts_as_ones_own_score_up_to_the_opponents():
    games = wins([(1, 2), (3, 4)], [(1, 3, "forfeit"), (2, 4)])
    assert tie_breaks(games, 4)[1] == (1 + 1, 2)
    assert tie_breaks(games, 4)[3] == (0 + 1, 0)


def test_with_ballots_a_missed_round_is_two_draws():
    games = wins([(1, 2), (1, 2), (3, None)], [(1, 3), (1, 3)])
    assert tie_breaks(games, 3, per_set=2)[1] == (1 + 1, 4)


def test_with_every_round_played_the_tie_breaks_are_the_plain_sums():
    chance, seeds, games = random.Random(1), range(16), []
    for number in range(1, 6):
        games += played(swiss.pair(seeds, games, seeds, number), chance)
    assert adjusted_standings(seeds, games, bye=1, per_set=1) == standings(seeds, games, bye=1)


@pytest.mark.parametrize(("loser_came", "places"), [(True, [1, 2, 3, 3]), (False, [1, 3, 3, 3])])
def test_semi_finalists_who_never_came_do_not_take_second(loser_came, places):
    games = [
        Game(1, 1, 1, 4, Result.NONE, unplayed=True),
        Game(1, 2, 2, 3, Result.FIRST, unplayed=not loser_came),
        Game(2, 1, 2, None, Result.BYE),
    ]
    table = {line.player: line.place for line in knockout.standings([1, 2, 3, 4], games, 1)}
    assert [table[player] for player in (2, 3, 1, 4)] == places


def test_sonneborn_berger_decides_a_round_robin_and_equals_share_a_place():
    won = [(2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)]
    games = [Game(number, 1, *pair, Result.FIRST) for number, pair in enumerate(won)]
    assert [line.player for line in standings([1, 2, 3, 4], games, bye=0)] == [2, 1, 4, 3]
    drawn = [Game(1, 1, 2, 3, Result.DRAW)]
    assert [(x.place, x.player) for x in standings([1, 2, 3], drawn, bye=0)] == [
        (1, 2),
        (1, 3),
        (3, 1),
    ]


@pytest.mark.parametrize("double", [False, True])
def test_in_a_round_robin_everyone_meets_with_even_sides(double):
    for size in range(2, round_robin.MOST_PLAYERS + 1):
        seeds, games = list(range(size)), []
        for number in range(1, round_robin.rounds(size, double=double) + 1):
            games += (pairs := round_robin.pair(seeds, number, double=double))
            assert seated(pairs) == seeds
        pairs = [game[2:4] for game in games if game.second is not None]
        assert len(set(pairs)) == len(pairs)
        met = Counter(tuple(sorted(pair)) for pair in pairs)
        assert met == dict.fromkeys(combinations(seeds, 2), 1 + double)
        for sides in (sides_of(player, games) for player in seeds):
            assert abs(sides.count("F") - sides.count("S")) <= 1 - double
            assert longest_run(sides) <= 2 or (size, double) == (4, True), (size, sides)


@pytest.mark.parametrize("per_set", [1, 2])
def test_a_knockout_always_ends_with_one_champion(per_set):
    results = [Result.FIRST, Result.SECOND, Result.DRAW, Result.DRAW]
    for size in (*range(2, 20), 100, 256):
        chance, seeds, games = random.Random(size), list(range(size)), []
        alive = set(seeds)
        for number in range(1, knockout.rounds(size) + 1):
            pairs = knockout.pair(seeds, games, per_set, number)
            assert seated(pairs) == sorted(alive)
            byes = sorted(game.first for game in pairs if game.second is None)
            assert byes == (seeds[: 2 ** knockout.rounds(size) - size] if number == 1 else [])
            alive = set()
            for game in pairs:
                match = played([game], chance, results)
                while not (end := knockout.verdict(seeds, match, per_set)):
                    again = Game(number, game.board, match[-1].second, match[-1].first)
                    match += played([again], chance, results)
                assert len(match) <= 3 * per_set
                games += match
                alive.add(end.winner)
        table = knockout.standings(seeds, games, per_set)
        assert alive == {table[0].player}
        assert [line.place for line in table[:4]] == [1, 2, 3, 3][:size]
        assert len(matches(games)) == 2 ** knockout.rounds(size) - 1


def test_the_top_two_seeds_can_meet_only_in_the_final():
    assert knockout.draw(range(1, 7)) == [1, None, 4, 5, 2, None, 3, 6]


def test_after_two_drawn_replays_the_higher_seed_goes_through():
    match = [Game(1, 1, *pair, Result.DRAW) for pair in ((7, 8), (8, 7), (7, 8))]
    assert knockout.verdict([8, 7], match[:2], 1) is None
    assert knockout.verdict([8, 7], match, 1) == knockout.Verdict(8, on_seeding=True)


def test_when_neither_comes_their_next_opponent_has_a_bye():
    games = [Game(1, 1, 1, 4, Result.NONE), Game(1, 2, 2, 3, Result.SECOND)]
    assert knockout.pair([1, 2, 3, 4], games, 1, 2) == [Game(2, 1, 3, None, Result.BYE)]


@pytest.mark.parametrize(
    "clocks",
    ["10+4 5+2 2+1", "1+0 1+0 1+0", "30/move 15/move 10/move", "none 10+5 5+2"],
)
def test_each_replay_has_half_the_time(clocks):
    clock = parse_clock(clocks.split()[0])
    assert [str(knockout.replay_clock(clock, replay)) for replay in range(3)] == clocks.split()
