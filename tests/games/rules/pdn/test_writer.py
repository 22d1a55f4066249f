import random
from itertools import pairwise

import draughts
import pytest
from draughts.PDN import PDNReader

from games.rules.fen import parse_fen
from games.rules.moves import every_route
from games.rules.pdn import PdnError, read_games, write_game
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS
from tests.games.rules.pdn.support import effects, game
from tests.games.rules.support import (
    EVERY_RULE_SET,
    FREE_CAPTURE,
    OPTIONAL_JUMPS,
    random_game,
    scattered,
)

FLYING = {key: rules for key, rules in EVERY_RULE_SET.items() if rules.movement.flying_kings}


def written(tags, rules=AMERICAN, result=None):
    return write_game(rules, starting_position(rules), [], result, tags)


def test_a_game_is_written_in_pdn_3():
    start = parse_fen(AMERICAN, "W:W22,K32:B9,18")
    tags = {"White": "Ada", "Date": "2024-03-15", "TimeControl": "300+3"}
    text = write_game(AMERICAN, start, ["22x15", "9-13"], "second", tags, [3_723_900, 59_000])
    assert text == (
        '[Event "?"]\n[Site "?"]\n[Date "2024.03.15"]\n[Round "?"]\n[White "Ada"]\n[Black "?"]\n'
        '[Result "0-1"]\n[TimeControl "300+3"]\n[GameType "21"]\n[SetUp "1"]\n'
        '[FEN "W:W22,K32:B9,18"]\n\n'
        "1... 22x15 {[%clk 1:02:03]} 2. 9-13 {[%clk 0:00:59]} *\n\n"
    )


@pytest.mark.parametrize(
    ("result", "score"), [("first", "2-0"), ("second", "0-2"), ("draw", "1-1"), ("aborted", "*")]
)
def test_the_large_board_scores_two_for_a_win(result, score):
    assert f'[Result "{score}"]' in written({}, INTERNATIONAL, result)


def test_a_rule_for_jumps_is_in_the_tags():
    assert '[GameType "21"]\n[Jumps "optional"]\n' in written({"Jumps": "huff"}, OPTIONAL_JUMPS)
    assert "Jumps" not in written({"Jumps": "huff"})


def test_nigerian_free_capture_is_in_the_tags():
    tags = '[GameType "20,W,10,10,N3,1"]\n[Variant "Nigerian"]\n[FreeCapture "1"]\n'
    assert tags in written({}, FREE_CAPTURE)


@pytest.mark.parametrize("count", [2, pytest.param(10, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_every_export_imports_to_the_same_game(rules, count):
    rng, games = random.Random(7), []
    for start in [starting_position(rules)] * count + [
        scattered(rules, rng) for _ in range(3 * count)
    ]:
        moves = tuple(str(move) for _, move in random_game(rules, rng, start))
        clocks = tuple(rng.randrange(10_000) * 1000 for _ in moves) * rng.randrange(2)
        games.append((rules, start, moves, rng.choice(["first", "second", "draw", None]), clocks))
    text = "".join(write_game(*game[:4], {}, game[4]) for game in games)
    for read, (_, start, moves, result, clocks) in zip(read_games(text), games, strict=True):
        assert (read.rules, read.start, read.result, read.clocks) == (rules, start, result, clocks)
        assert read.moves == moves or (
            rules.movement.flying_kings
            and effects(rules, start, read.moves) == effects(rules, start, moves)
        )
    assert max(len(line) for line in text.splitlines() if not line.startswith("[")) <= 79


@pytest.mark.parametrize(
    "name",
    ["Zoë", "李雷", "O'Neil", "<b>x</b>", '"] [FEN "B:W1:B9', "C:\\", '\\"', "{a} (b", "“x”] 1-0"],
)
def test_a_name_comes_back_as_it_was(name):
    read = game(written({"White": name, "Black": "Bo"}).encode())
    assert (read.tags["White"], read.tags["Black"], "FEN" in read.tags) == (name, "Bo", False)


def test_a_name_cannot_break_its_line():
    assert game(written({"White": "a\nb\x00c\ud800d"}).encode()).tags["White"] == "a b c d"


def test_the_arguments_overrule_tags_that_say_otherwise():
    read = game(written({"fen": "W:W33:B1", "GAMETYPE": "20", "result": "1-0"}))
    assert (read.rules, read.start, read.result) == (AMERICAN, starting_position(AMERICAN), None)


def test_a_tag_name_that_pdn_does_not_allow_is_refused():
    with pytest.raises(PdnError, match="name of a PDN tag"):
        written({'A "b"]': "c"})


@pytest.mark.parametrize("length", [16, pytest.param(40, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_pydraughts_reads_and_replays_an_export(rules, length):
    plies = list(random_game(rules, random.Random(3), plies=length))
    moves = [str(move) for _, move in plies]
    text = write_game(rules, plies[0][0].position, moves, "draw", {"White": "Ada"}, [9000] * 40)
    [theirs] = [game for game in PDNReader(pdn_text=text).games if game.tags]
    assert (theirs.moves, theirs.tags["White"]) == (moves, "Ada")
    if rules.key in ("pool", "spanish"):
        # It names these two, but has no board for them.
        assert rules.key in theirs.variant
        return
    board = draughts.Board(theirs.variant)
    for move in theirs.moves:
        board.push(draughts.Move(board, pdn_move=move))
    assert parse_fen(rules, board.fen) == plies[-1][0].position.after(plies[-1][1])


@pytest.mark.parametrize("rules", [INTERNATIONAL, FREE_CAPTURE], ids=["most", "free"])
@pytest.mark.parametrize(
    ("fen", "played", "exported"),
    [
        ("W:WK46:B37,19", "46x28x5", "46x32x5"),
        ("W:WK46:B37,19", "46x23x10", "46x32x10"),
        ("B:W14,32:BK5", "5x28x46", "5x19x46"),
        ("W:WK46:B41,28,14", "46x32x19x5", "46x37x23x5"),
        ("W:WK46:B37,18", "46x23x1", "46x23x1"),
        ("W:WK46:B37", "46x5", "46x5"),
    ],
)
def test_a_capture_that_does_not_turn_names_the_square_behind(rules, fen, played, exported):
    text = write_game(rules, parse_fen(rules, fen), [played], None, {})
    assert text.endswith(f" {exported} *\n\n")
    assert game(text).moves == (exported,)


@pytest.mark.parametrize("rules", FLYING.values(), ids=FLYING)
@pytest.mark.parametrize("count", [100, pytest.param(300, marks=pytest.mark.sweep)])
def test_every_route_is_exported_as_the_same_move_in_standard_form(rules, count):
    rng, cells, rewritten = random.Random(11), rules.geometry.cells, 0

    def way(start, end):
        return [(a > b) - (a < b) for a, b in zip(cells[start], cells[end], strict=True)]

    for _ in range(count):
        king, *men = rng.sample(rules.geometry.names[1:], 8)
        start = parse_fen(rules, f"W:WK{king}:B{','.join(men)}")
        routes = {str(move): move for move in every_route(rules, start) if move.captured}
        for path in list(routes)[:8]:
            move = routes[game(write_game(rules, start, [path], None, {})).moves[0]]
            assert (move.captured, move.end) == (routes[path].captured, routes[path].end)
            for taken, (hop, onward) in zip(
                move.captured, pairwise(pairwise(move.path)), strict=False
            ):
                assert way(*hop) != way(*onward) or rules.geometry.between(taken, hop[1]) == ()
            rewritten += str(move) != path
    assert rewritten > count // 30
