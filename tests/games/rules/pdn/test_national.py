"""The national rule sets, as their own programs write them, and with no tags at all."""

import pytest

from games.rules.fen import format_fen
from games.rules.pdn import PdnFile, read_games, read_trees, write_game, write_tree
from games.rules.rulesets import BRAZILIAN, POOL
from games.rules.sides import FIRST, SECOND
from tests.games.rules.pdn.support import AMERICAN_ONLY, POOL_ONLY, error, game, opened
from tests.games.rules.support import HUFFING

THEIRS = '[P1 "Ada"] [P2 "Bo"]'
LETTERS = "1. c3-d4 f6-e5 2. d4xf6"
RUSSIAN_ONLY = '[FEN "W:Wb6:Bc7,f6,h8"] 1. b6:d8:g5'
BRAZILIAN_ONLY = '[FEN "W:Wb6:Bc7,f6,h8"] 1. b6xd8 h8-g7'
CZECH_ONLY = '[FEN "W:We5:Bd4,h8"] 1. e5-d6'


def keys(*games):
    read = read_games("".join(f'[Event "{n}"] {text} *\n' for n, text in enumerate(games)))
    return [each.rules.key if hasattr(each, "rules") else None for each in read]


@pytest.mark.parametrize(
    ("text", "key", "moves"),
    [
        ('[GameType "22"] 1. 21-17 12-15', "italian", "21-17 12-15"),
        ('[GameType "23"] 1. 11-15', "pool", "11-15"),
        ('[GameType "24,W,8,8,N1,1"] 1. 11-14', "spanish", "11-14"),
        ('[GameType "28"] 1. 11-14', "spanish", "11-14"),
        ('[GameType "25"] 1. c3d4 f6-e5 2. d4:f6', "russian", "c3-d4 f6-e5 d4xf6"),
        ('[GameType "26"] 1. 22-18 11-15', "brazilian", "c3-d4 f6-e5"),
        ('[GameType "30"] 1. a3-a4 h6-h5 2. a4-b4', "turkish", "a3-a4 h6-h5 a4-b4"),
        ('[Variant "Russian"] 1. c3-d4', "russian", "c3-d4"),
        ('[GameType "99"] [Variant "Brazilian"] 1. c3-d4', "brazilian", "c3-d4"),
        (f'{THEIRS} [Variant "Pool"] [FEN "?"] {LETTERS}', "pool", "11-15 22-18 15x22"),
        (f'{THEIRS} [GameType "27"] {LETTERS}', "pool", "11-15 22-18 15x22"),
        ('[GameType "27"] [Variant "Pool"] 1. 22-18', "pool", "11-15"),
        (f'{THEIRS} [Variant "Portuguese"] {LETTERS}', "spanish", "10-14 23-19 14x23"),
        (f'{THEIRS} [GameType "31"] 1. 22-18', "spanish", "10-14"),
        ('[GameType "24"] 1. f3-e4', "spanish", "10-14"),
        (f'{THEIRS} [Variant "Pool"] [FEN "B:WKa1:Bb8"] 1... b8-a7 a1-h8', "pool", "32-28 4-29"),
        ('[GameType "21"] [FEN "W:Wc3:Bb8"] 1. c3-d4', "american", "22-18"),
        ("1. 21-17 12-15", "italian", "21-17 12-15"),
        ('[Bianco "Ada"] [FEN "W:W27:B6"] 27-23', "italian", "27-23"),
        ("1. 11-14 22-18 2. 12-15 18x11 3. 7x14", "spanish", "11-14 22-18 12-15 18x11 7x14"),
        ("1. a3-a4 h6-h5", "turkish", "a3-a4 h6-h5"),
        ('[FEN "W:W9:B6,11,4."] 1. b6:d8:g5', "russian", "b6xd8xg5"),
        (BRAZILIAN_ONLY, "brazilian", "b6xd8 h8-g7"),
    ],
)
def test_a_game_is_read_into_its_rule_sets_own_notation_and_exported_so(text, key, moves):
    read = game(text)
    again = game(write_game(read.rules, read.start, read.moves, read.result, read.tags))
    assert (read.rules.key, " ".join(read.moves)) == (key, moves)
    assert (again.rules, again.moves, again.final) == (read.rules, read.moves, read.final)
    assert list(map(again.name, (FIRST, SECOND))) == list(map(read.name, (FIRST, SECOND)))


def test_pool_with_white_first_keeps_each_players_moves_and_result():
    read = game(
        '[GameType "23,W,8,8,A0,0"] [White "Ada"] [Black "Bo"] [WhiteElo "1900"]'
        '[FEN "W:Wc3:BKh8"] 1. c3-b4 1-0'
    )
    assert (read.name(FIRST), read.tags["BlackElo"], read.result) == ("Ada", "1900", "first")
    assert format_fen(POOL, read.final) == "W:WK29:B16"
    assert read.notes == ("White starts in the file and Black in Pool, so colours are swapped.",)


def test_variations_are_read_on_the_games_own_board():
    [tree] = read_trees('[Variant "Portuguese"] 1. c3-d4! (1. a3-b4 {Slow.}) f6-e5 *')
    assert write_tree(tree).endswith("1. 10-14! (1. 9-13 {Slow.}) 1... 23-19 *\n\n")


def test_two_national_names_that_disagree_are_refused():
    assert "but its Variant says" in error('[GameType "25"] [Variant "Brazilian"] 1. c3-d4')


def test_a_huff_is_a_move_even_where_quiet_moves_are_written_with_x():
    read = game('[Variant "Nigerian"] [Jumps "Huff"] [FEN "W:W32,50:B1,28"] 1. 32x27 27x27')
    assert (read.rules, read.moves) == (HUFFING, ("32-27", "27x27"))


def test_a_game_that_fits_several_names_them_and_follows_a_preference():
    read = game(LETTERS)
    assert read.notes == ("It was read as Russian, but would also be legal in Brazilian.",)
    file = PdnFile(f'{LETTERS} *\n{RUSSIAN_ONLY} *\n[GameType "25"] {LETTERS}', BRAZILIAN)
    assert [file.game(n).rules.key for n in range(3)] == ["brazilian", "russian", "russian"]


def test_one_game_that_fits_only_an_unusual_rule_set_says_so():
    note = "Its tags name no rules. It was read as Pool, which its moves fit."
    assert game(POOL_ONLY).notes == (note,)


def test_a_slip_in_an_american_game_does_not_make_it_spanish():
    assert "You must jump" in error("1. 11-15 22-18 2. 9-13")


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ((LETTERS, BRAZILIAN_ONLY), ["brazilian"] * 2),
        ((LETTERS, "", RUSSIAN_ONLY), ["russian"] * 3),
        (("1. 11-15", POOL_ONLY), ["pool"] * 2),
        ((POOL_ONLY, "1. 11-15", AMERICAN_ONLY), ["pool", "american", "american"]),
        (('[FEN "W:W27:B6"]', "1. 21-17 12-15"), ["italian"] * 2),
        ((LETTERS, "", CZECH_ONLY), [None] * 3),
        (("1. 11-15", "1. 32-28", RUSSIAN_ONLY), ["american", "international", "russian"]),
    ],
)
def test_a_game_that_fits_several_follows_its_file(games, expected):
    assert keys(*games) == expected


def test_a_game_whose_players_are_only_colours_is_titled_by_its_event():
    file = opened('[Event "Problem 3"] [White "White"] [Black "Black"] 1. 11-15')
    assert file.title(0).message == "Game 1 (Problem 3)"
