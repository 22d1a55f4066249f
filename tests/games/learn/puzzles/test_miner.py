import random
from dataclasses import replace
from functools import partialmethod
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.searcher import Searcher
from games.learn.puzzles import collection
from games.learn.puzzles.collection import Goal, Puzzle, Theme
from games.learn.puzzles.miner import audit, funnel
from games.learn.puzzles.miner.lines import Solution, solve
from games.learn.puzzles.miner.rating import rating_of
from games.learn.puzzles.miner.themes import drags, themes_of
from games.learn.puzzles.miner.variety import Variety
from games.rules.fen import parse_fen
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from games.rules.state import State, replay

TWO_FOR_ONE = "B:W19,21,23,24,25,26,29,31:B1,3,5,7,8,12,14,16", "14-18 23x14 16x23x30"
MIRRORED = "W:W17,19,21,25,26,28,30,32:B2,4,7,8,9,10,12,14", "19-15 10x19 17x10x3"
SHOT = "B:W17,18,24,26,27,29,30:B1,4,6,8,9,10,12", "10-14 17x10 6x15x22x31"
DEEP = (
    "W:W19,20,21,22,23,25,26,27,29,30,31:B1,2,4,5,6,7,8,10,12,13,14",
    "19-15 10x19 23x16 12x19 22-17 13x22 26x17x10x3",
)
TRAP = "W:W15,21,22,28:B4,12,14,23", "22-18 23-26 18x9"
CAPTURE = "B:W14,19,21,22,26,27,28,31,32:B2,3,6,8,9,10,11,12,13", "9x18x25"


@pytest.fixture(autouse=True)
def plain_search(monkeypatch):
    """So that no result here rests on the network, or on which tables have been built."""
    monkeypatch.setattr(Searcher, "run", partialmethod(Searcher.run, plain=True))


def solution(fen, paths):
    return Solution(Goal.WIN, tuple(replay(AMERICAN, parse_fen(AMERICAN, fen), paths.split())), ())


def solved(fen, rules=AMERICAN):
    return solve(State(rules, parse_fen(rules, fen)), Goal.WIN, 30_000)


def puzzle(fen, paths):
    position = parse_fen(AMERICAN, fen)
    named = collection.id_of(AMERICAN, position)
    return Puzzle(named, AMERICAN, position, "", position, (*paths.split(),), (), Goal.WIN, (), 800)


def mine(path, *options):
    output = StringIO()
    call_command("mine", "--output", str(path), *options, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize(("fen", "paths"), [SHOT, DEEP, CAPTURE])
def test_a_shot_is_followed_until_it_has_paid(fen, paths):
    assert [str(ply.move) for ply in solved(fen).line] == paths.split()


@pytest.mark.parametrize(
    "fen", ["B:W21-32:B1-12", "B:W19,21,23,24,26:B1,2,3,4,5,7,8,12,14,16"], ids=["level", "won"]
)
def test_no_winning_move_or_several_make_no_puzzle(fen):
    assert solved(fen) is None


def test_captures_that_win_alike_are_all_right():
    found = solved("B:WK11:BK15,22,45", INTERNATIONAL)
    assert [str(ply.move) for ply in found.line[:2]] == ["45-50", "11x28"]
    assert {move.end for move in (found.line[-1].move, *found.also)} == {22, 17, 11, 6}


@pytest.mark.parametrize(
    ("example", "themes"),
    [
        (TWO_FOR_ONE, (Theme.TWO_FOR_ONE,)),
        (SHOT, (Theme.MANY_FOR_ONE,)),
        (DEEP, (Theme.SACRIFICE, Theme.BREAKTHROUGH)),
        (TRAP, (Theme.TRAP, Theme.ENDING)),
        (CAPTURE, (Theme.RIGHT_CAPTURE,)),
    ],
)
def test_themes_come_from_the_line(example, themes):
    assert themes_of(solution(*example).line) == themes


@pytest.mark.parametrize(
    ("fen", "paths", "is_slow"),
    [
        ("B:W5,10,21,25,27,32:B2,15,16,19,20,23", "23-26 5-1 26-31 1-5 31x24", True),
        ("B:W14,19,22,23,25,29:B2,5,6,7,8,12", "6-10 22-17 8-11 25-21 11-15 29-25 15x24", True),
        ("W:WK3,19,20:B10,11,26", "19-16 11-15 3-7 10-14 7-10 15-18 10x17", False),
        (*DEEP, False),
    ],
    ids=["marking time", "a long walk", "a chase in an ending", "a combination"],
)
def test_a_line_that_drags_is_known(fen, paths, is_slow):
    assert drags(solution(fen, paths).line) == is_slow


def test_a_deeper_combination_needs_a_stronger_level():
    easy, hard = (rating_of(solution(*each), random.Random(0)) for each in (TWO_FOR_ONE, DEEP))
    assert easy < 1000 < hard


def test_a_long_forced_line_is_not_for_beginners():
    position = parse_fen(
        INTERNATIONAL, "B:W25,27,28,32,33,34,35,38,40,45,48:B8,11,13,14,15,16,19,20,21,23,24"
    )
    paths = "24-30 35x24 19x30x39 28x19x10 39x28x37 25x14 21x32x43 48x39 15x4"
    line = tuple(replay(INTERNATIONAL, position, paths.split()))
    assert rating_of(Solution(Goal.WIN, line, ()), random.Random(0)) > 1350


def test_a_mirror_image_or_a_near_copy_is_not_wanted():
    variety = Variety(100)
    variety.add(solution(*TWO_FOR_ONE))
    variety.start_game()
    assert not variety.wants(solution(*MIRRORED))
    assert not variety.wants(solution(TWO_FOR_ONE[0].replace("B1,", "B2,"), TWO_FOR_ONE[1]))
    assert variety.wants(solution(*DEEP))


def test_short_puzzles_can_be_left_out():
    variety = Variety(100, shortest=3)
    assert not variety.wants(solution(*TWO_FOR_ONE))
    assert variety.wants(solution(*DEEP))


def test_mining_adds_to_a_file_and_repeats_from_its_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(funnel, "CONFIRMING_NODES", 2 * funnel.MINING_NODES)
    path, again = tmp_path / "mined.jsonl", tmp_path / "again.jsonl"
    mine(path, "--count", "1")
    mine(again, "--count", "1")
    assert "holds 2 puzzles" in mine(path, "--count", "2", "--shortest", "3")
    first, second = collection.read(AMERICAN, path)
    assert [first] == collection.read(AMERICAN, again)
    assert second.game > first.game
    assert len(second.solution[::2]) >= 3


def test_an_audit_removes_what_a_longer_search_refutes(tmp_path, monkeypatch):
    monkeypatch.setattr(audit, "AUDITING_NODES", 20_000)
    path, sound = tmp_path / "mined.jsonl", puzzle(*SHOT)
    wrong_move = replace(puzzle(*MIRRORED), solution=("28-24",))
    second_win = puzzle("B:W19,21,23,24,26:B1,2,3,4,5,7,8,12,14,16", TWO_FOR_ONE[1])
    collection.write(path, [wrong_move, sound, second_win])
    assert "1 of 3 hold" in mine(path, "--audit", "3")
    assert collection.read(AMERICAN, path) == [sound]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", ["--count", "0"], "at least 1"),
        ("", ["--count", "1", "--shortest", "9"], "invalid choice"),
        ("", ["--audit", "1"], "holds 0"),
        ("", ["--count", "1", "--variant", "nigerian", "--free-capture"], "usual rules"),
        ("notes\n", ["--count", "1"], "not a file of"),
        (collection.as_line(puzzle(*DEEP)), ["--count=2", "--variant=international"], "not a file"),
    ],
)
def test_bad_input_is_refused_and_the_file_is_left_alone(tmp_path, text, options, message):
    (path := tmp_path / "mined.jsonl").write_text(text)
    with pytest.raises(CommandError, match=message):
        mine(path, *options)
    assert path.read_text() == text
