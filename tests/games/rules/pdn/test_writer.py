import random

import draughts
import pytest
from draughts.PDN import PDNReader

from games.rules.fen import parse_fen
from games.rules.pdn import PdnError, read_games, write_game
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RULE_SETS
from tests.games.rules.pdn.support import game
from tests.games.rules.support import EVERY_RULE_SET, FREE_CAPTURE, random_game, scattered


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


def test_nigerian_free_capture_is_in_the_tags():
    tags = '[GameType "20,W,10,10,N3,1"]\n[Variant "Nigerian"]\n[FreeCapture "1"]\n'
    assert tags in written({}, FREE_CAPTURE)


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_every_export_imports_to_the_same_game(rules):
    rng, games = random.Random(7), []
    for start in [starting_position(rules)] * 10 + [scattered(rules, rng) for _ in range(30)]:
        moves = tuple(str(move) for _, move in random_game(rules, rng, start))
        clocks = tuple(rng.randrange(10_000) * 1000 for _ in moves) * rng.randrange(2)
        games.append((rules, start, moves, rng.choice(["first", "second", "draw", None]), clocks))
    text = "".join(write_game(*game[:4], {}, game[4]) for game in games)
    assert [(g.rules, g.start, g.moves, g.result, g.clocks) for g in read_games(text)] == games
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


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_pydraughts_reads_and_replays_an_export(rules):
    plies = list(random_game(rules, random.Random(3), plies=40))
    moves = [str(move) for _, move in plies]
    text = write_game(rules, plies[0][0].position, moves, "draw", {"White": "Ada"}, [9000] * 40)
    [theirs] = [game for game in PDNReader(pdn_text=text).games if game.tags]
    assert (theirs.moves, theirs.tags["White"]) == (moves, "Ada")
    board = draughts.Board(theirs.variant)
    for move in theirs.moves:
        board.push(draughts.Move(board, pdn_move=move))
    assert parse_fen(rules, board.fen) == plies[-1][0].position.after(plies[-1][1])
