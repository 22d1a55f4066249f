"""Which rule set a game belongs to, and which move a shortened capture means."""

import pytest

from games.rules.fen import format_fen
from games.rules.pdn import lines, read_games
from games.rules.rulesets import AMERICAN, AMERICAN_QUICK, INTERNATIONAL, NIGERIAN
from tests.games.rules.pdn.support import error, game, opened
from tests.games.rules.support import FREE_CAPTURE, THICKET

DIAGRAM = '[FEN "W:W27:B6"] *\n'
TWO_ROUTES = '[FEN "B:W6,7,14,15,32:B2"] 1. 2x18 '


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("1. 11-15", AMERICAN),
        ("1. 32-28 19-23", INTERNATIONAL),
        ('[FEN "W:W27:B6"] 27-24', AMERICAN),
        ('[FEN "W:W27:B6"] 27-21', INTERNATIONAL),
        ('[FEN "W:W33:B6"]', INTERNATIONAL),
        (DIAGRAM, AMERICAN),
        (f'[gametype "20,W,10,10,N1,0"] {DIAGRAM}', INTERNATIONAL),
        ('[GameType "21,B,8,8,N1,0"]', AMERICAN),
        ('[GameType "20,W,10,10,N3,1"]', NIGERIAN),
        ('[GameType "English draughts"]', AMERICAN),
        ('[GameType "21"] [Variant "american quick"]', AMERICAN_QUICK),
        ('[GameType "20"] [Variant "From Position"]', INTERNATIONAL),
        (f'[GameType "99"] {DIAGRAM}', INTERNATIONAL),
        (f'[GameType "99"] [Variant "American/English"] {DIAGRAM}', AMERICAN),
        ('[GameType ""] [FEN ""] 32-28', INTERNATIONAL),
    ],
)
def test_the_rule_set_comes_from_the_tags_the_position_or_the_moves(text, rules):
    assert game(text).rules == rules


@pytest.mark.parametrize(
    ("text", "index", "rules"),
    [
        (f"1. 32-28 *\n{DIAGRAM}", 1, INTERNATIONAL),
        (f"{DIAGRAM}1. 32-28 *", 0, INTERNATIONAL),
        (f'[FEN "W:W33:B6"] *\n{DIAGRAM}{DIAGRAM}', 2, INTERNATIONAL),
        (f"1. 32-28 *\n{DIAGRAM}1. 11-15 *\n{DIAGRAM}", 3, AMERICAN),
        (DIAGRAM + '[FEN "W:W33:B6"] *\n', 0, AMERICAN),
        (DIAGRAM + '[FEN "W:W33:B6"] *\n' * 2, 0, INTERNATIONAL),
    ],
)
def test_a_diagram_that_fits_both_boards_follows_its_file_even_on_resuming(text, index, rules):
    read = list(read_games(text))[index]
    assert read.rules == rules
    assert read.notes[0].startswith(f"It was read as {rules.name}, but would also be legal in ")
    assert {read.rules, *read.also_fits} >= {AMERICAN, INTERNATIONAL}
    assert opened(text).game(index) == read


def test_a_chosen_rule_set_settles_a_diagram_and_refines_the_tags():
    assert game(DIAGRAM, NIGERIAN).rules == NIGERIAN
    assert game('[GameType "21"] 11-15', AMERICAN_QUICK).rules == AMERICAN_QUICK


def test_a_chosen_rule_set_of_the_wrong_size_is_refused():
    assert "International, not American" in error('[GameType "20"] 32-28', AMERICAN)


def test_tags_that_disagree_are_refused():
    assert "but its Variant says" in error('[GameType "21"] [Variant "Nigerian"] 11-15')


def test_a_short_capture_is_free_choice_in_nigerian_and_illegal_in_international():
    moves = '[FEN "W:W32,45:B19,28,40"] 1. 45x34'
    read = game(f'[Variant "Nigerian"] {moves}')
    assert (read.rules, read.notes) == (FREE_CAPTURE, ("Free choice of capture was assumed.",))
    assert "You must take 2 pieces" in error(moves)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('[GameType "27"] 1. 44-38', "Canadian"),
        ('[GameType "29"] 1. c3-d4', "Czech"),
        ('[GameType "31,B,8,8,N2,0"] 1. 25-22', "Thai"),
        ('[FEN "W:We5:Bd4,h8"] 1. e5-d6', "Czech"),
        ('[GameType "40"] 1. 32-28', "Frisian"),
        ('[GameType "98"] 1. 32-28', '"98"'),
        ('[GameType "20,W,12,12,N2,0"]', "another size"),
        ('[GameType "20"] [Variant "Antidraughts"] 1. 32-28', "Antidraughts"),
        ("1. 44-38 29-35 2. 51-44", "Canadian"),
        ("1. e4 e5 2. Nf3", "chess"),
    ],
)
def test_another_kind_of_draughts_is_refused_as_such(text, kind):
    assert kind in error(text)
    assert "another kind of" in error(text)


def test_a_shortened_capture_becomes_its_full_path():
    assert game('[FEN "B:W14,23,32:B9"] 9x27').moves == ("9x18x27",)


def test_of_equal_routes_the_one_right_behind_each_piece_is_taken():
    assert game('[FEN "W:WK46:B1,19,37"] 46x5').moves == ("46x32x5",)


def test_one_landing_square_is_enough_to_tell_routes_apart():
    fen = '[FEN "W:WK47:B14,19,29,31,42"]'
    assert game(f"{fen} 47x24x36").moves == ("47x38x24x13x36",)


@pytest.mark.parametrize(("later", "route"), [("7-3", "2x9x18"), ("32-28 18-23 6-1", "2x11x18")])
def test_later_moves_settle_an_ambiguous_capture(later, route):
    assert game(TWO_ROUTES + later).moves[0] == route


@pytest.mark.parametrize("later", ["", "32-28 2. 18-23"])
def test_a_capture_that_is_never_settled_names_both_routes(later):
    assert "At move 1, Black's 2x18: It could be 2x9x18 or 2x11x18" in error(TWO_ROUTES + later)


def test_a_winners_last_capture_is_taken_with_a_note_though_nothing_settles_it():
    read = game(f"{TWO_ROUTES}1-0", AMERICAN)
    assert read.moves == ("2x9x18",)
    assert "2x9x18 or 2x11x18 could be meant. 2x9x18 was taken." in read.notes[0]
    assert "do not settle" in error(f"{TWO_ROUTES}0-1")
    assert "do not settle" in error(f"{TWO_ROUTES}32-28 18-23 1-0")


def test_routes_that_meet_in_one_position_are_accepted_with_a_note():
    read = game(
        '[FEN "B:W13,18,31,K32,K38,47:BK7,8,K10,K16,40,K46"] 7x26 13x2 16x43 2-35 10-14 35x5'
    )
    assert "7x23x37x26 or 7x29x42x26 could be meant" in read.notes[0]


def test_readings_that_outgrow_their_budget_end_in_a_reason(monkeypatch):
    assert len(game(TWO_ROUTES + "32-28 18-23 6-1").moves) == 4
    monkeypatch.setattr(lines, "SPARE_WORK", 3)
    monkeypatch.setattr(lines, "SPARE_WORK_PER_PLY", 0)
    assert "Write the whole path" in error(TWO_ROUTES + "32-28 18-23 6-1")


def test_among_many_meanings_a_few_are_named():
    reason = error(f'[FEN "{THICKET}"] 1. 5x15', FREE_CAPTURE)
    assert "others, and later moves do not settle which" in reason
    assert len(reason) < 300


def test_a_game_plays_on_past_a_draw():
    assert len(game('[FEN "B:WK32:BK1"]' + " 1-5 32-28 5-1 28-32" * 30).moves) == 120


def test_a_man_left_on_its_crowning_row_stays_a_man():
    assert format_fen(AMERICAN, game('[FEN "B:W2:B9."] *').final) == "B:W2:B9"
