"""Files as other programs save them."""

import pytest

from games.rules.pdn import read_games, write_game
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.sides import FIRST, SECOND
from tests.games.rules.pdn.support import error, game, outline

AMERICAN_TAG = '[Variant "American/English"]\n'


@pytest.mark.parametrize(
    "moves",
    [
        "1. c3-d4 f6-e5 2. d4xf6",
        "1.c3d4 f6e5 2.d4:f6",
        "c3–d4! {Or a3-b4.} f6 - e5 (1... b6-a5) d4×f6 1-0",
        "1. c3-d4\n1... f6-e5\n2. d4xf6 *",
    ],
)
def test_letters_are_read_in_a_game_that_is_tagged_or_chosen_as_american(moves):
    assert game(AMERICAN_TAG + moves).moves == ("11-15", "22-18", "15x22")
    assert game(f'[Event "A"] {moves}', AMERICAN).moves == ("11-15", "22-18", "15x22")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. c3-d4 f6-e5 2. a3-b4", "move 2, White's a3-b4: You must jump. The piece on d4"),
        ("1. c3-d4 f6-e5 2. a3-b4", "Its tags name no rules, and Russian came closest."),
        ('[GameType "30"] 1. 41-33', "Turkish is read only with letters"),
        ('[GameType "21"] [Jumps "huff"] 1. 11-15', "American has no huffing"),
        ('[GameType "21"] [Jumps "never"] 1. 11-15', "is no rule for jumps"),
        ('[GameType "20"] 1. c3-d4', "International is read only with numbers"),
        (f'{AMERICAN_TAG}[FEN "W:Wa1,b1:Bh8"]', '"b1" is not on the dark squares'),
        (f"{AMERICAN_TAG}1. c3-c4", '"c3-c4" is not on the dark squares'),
        (f"{AMERICAN_TAG}1. c3-d4 f6-e5 2. a3-b4", "move 2, Black's a3-b4 (12-16): You must jump"),
        (f"{AMERICAN_TAG}1. c3-d4 f6-e5 2. d4xf9", "is not a move"),
        (f"{AMERICAN_TAG}1. c3-d4 f6-e9 1-0", "is not a move"),
        ("1. 11-15 22-18 2. d4xf6", "is not a move"),
        ('[P1 "ada"][P2 "bo"] 1. 11-20', "Game 1 (ada – bo)"),
    ],
)
def test_a_game_in_such_a_form_that_cannot_be_read_names_the_cause(text, cause):
    assert cause in error(text)


def test_lettered_games_are_told_apart():
    text = f"{AMERICAN_TAG}1. c3-d4 1-0\n\n{AMERICAN_TAG}1. a3-b4\n{AMERICAN_TAG}1. g3-h4 *"
    assert outline(text) == ["11-15", "12-16", "9-13"]


def test_a_remark_about_lettered_squares_is_no_move():
    assert game("1. 11-15 on the a1-h8 line 22-18").moves == ("11-15", "22-18")


def test_hops_written_as_plies_are_one_move_with_the_last_hops_time():
    read = game(
        '[FEN "W:W32,50:B1,19,28"] 1. 32x23 {[%clk 0:00:09]} 23x14 {[%clk 0:00:08]}'
        " 2. 1-6 {[%clk 0:00:07]}"
    )
    assert (read.moves, read.clocks) == (("32x23x14", "1-6"), (8000, 7000))


@pytest.mark.parametrize(
    "names",
    [
        ("Blanc", "Noir", "R&#x00e9;sultat"),
        ("BLANCS", "noirs", "Re\u0301sultat"),
        ("Wit", "Zwart", "Uitslag"),
        ("Weiß", "Schwarz", "Ergebnis"),
        ("Bianco", "Nero", "Risultato"),
        ("Белые", "Чёрные", "Результат"),
    ],
)
def test_translated_tags_give_the_names_and_the_result_and_can_be_exported(names):
    text = '[{} "Ren&#233;"]\n[{} "Bo & Co"]\n[{} "0-2"]\n1. 32-28 *'.format(*names)
    read = game(text)
    again = game(write_game(INTERNATIONAL, read.start, read.moves, read.result, read.tags))
    for each in (read, again):
        assert (each.name(FIRST), each.name(SECOND), each.result) == ("René", "Bo & Co", "second")
        assert not each.notes


def test_a_standard_tag_wins_over_its_translation_unless_it_is_empty():
    read = game('[Blanc "A"][White "B"][Black "?"][Noir "C"][P1 "D"] 1. 32-28')
    assert (read.name(FIRST), read.name(SECOND)) == ("B", "C")


def test_a_tag_that_pdn_cannot_name_is_left_out_with_a_note():
    read = game('[Год "1984"] 1. 32-28')
    assert (read.tags, read.notes) == ({}, ('Tags that PDN cannot name were left out: "Год".',))


@pytest.mark.parametrize("line_end", ["\n", "\n\n", " "])
def test_a_repeated_tag_keeps_its_first_value_with_a_note(line_end):
    read = game(line_end.join(['[Event "A"]', '[White "Bo"]', '[Event "B"]', "1. 11-15"]), AMERICAN)
    assert read.tags == {"Event": "A", "White": "Bo"}
    assert read.notes == ('The Event tag is repeated, and "B" was left out.',)


@pytest.mark.parametrize(
    "tags",
    [
        '[White "?"][Black "?"][White "Bo"][Black "Ada"]',
        '[White "Bo"][Black "Ada"]' * 2,
        '[White "Bo"][Black "Ada"]' + '[FEN "B:W32:B11"]' * 2,
    ],
)
def test_a_repeat_that_contradicts_nothing_needs_no_note(tags):
    read = game(f"{tags} 1. 11-15", AMERICAN)
    assert (read.name(FIRST), read.name(SECOND), read.notes) == ("Ada", "Bo", ())


@pytest.mark.parametrize(
    "text",
    [
        '[Event "A"]\n[Site "a"]\n\n[Event "B"]\n[Site "b"]',
        '[Event "A"][White "a"][Black "b"][Event "B"][Round "2"][White "a"][Black "b"]',
        '[Event "A"][FEN "B:W18:B1"][Event "B"][Round "2"][FEN "B:W19:B1"]',
    ],
)
def test_a_game_without_moves_is_not_joined_to_the_next(text):
    first, second = read_games(text)
    assert (first.tags["Event"], second.tags["Event"]) == ("A", "B")
    assert "Round" not in first.tags
    assert "repeated" not in "".join(first.notes + second.notes)


def test_a_short_file_in_windows_1252_keeps_its_halves():
    text = '[Event "Club night"]\n[White "Ada"]\n[Black "Bo"]\n[Result "½-½"]\n\n1. 11-15 ½-½\n'
    assert game(text.encode("cp1252")).result == "draw"
