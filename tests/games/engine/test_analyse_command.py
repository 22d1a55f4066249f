import io
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine.search import MATE, warm


@pytest.fixture
def answers(monkeypatch):
    def run(text, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        output = io.StringIO()
        call_command("analyse", "--ms", "5", *options, stdout=output)
        return [json.loads(line) for line in output.getvalue().splitlines()]

    return run


def test_each_line_is_answered_before_the_next_is_read():
    warm()
    command = [sys.executable, "-m", "config", "analyse", "--variant", "american", "--ms", "5"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for fen, path in [(b"B:W14,23,32:B9", "9x18x27"), (b"B:W26,27:B22", "22x31")]:
            process.stdin.write(fen + b"\n")
            process.stdin.flush()
            answer = json.loads(process.stdout.readline())
            assert answer["move"] == path
            assert answer.keys() >= {"score", "depth", "nodes"}
    assert process.returncode == 0


def test_moves_after_the_position_are_played_and_remembered(answers):
    (answer,) = answers(b"B:WK32:BK1,K2,K3 1-5 32-28 5-1 28-32 1-5 32-28 5-1\n")
    assert (answer["move"], answer["score"]) == ("28-32", 0)


@pytest.mark.parametrize(
    "line", [b"B:W18, 32:B1, 14", b'[FEN "B:W18,32:B1,14"]\r\n\n', b"W:W22,32:B1, 13-14 22-18"]
)
def test_a_position_may_be_written_loosely(answers, line):
    assert [answer["move"] for answer in answers(line)] == ["14x23"]


def test_a_finished_position_has_no_move(answers):
    (answer,) = answers(b"B:W50:B", "--variant", "international")
    assert (answer["move"], answer["score"]) == (None, -MATE)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (b"B:W32:B1\nnonsense", [], "Line 2: The position must begin"),
        (b"B:W32:B1\x00\xff", [], "Line 1: .* is not a square"),
        (b"B:W32:B1 1-9", [], "Line 1: Move along a diagonal"),
        (b"B:W32:B1 e2e4", [], "Line 1: .* is not a move"),
        (b"", ["--variant", "frisian"], "no rule set"),
        (b"", ["--ms", "0"], "--ms must be"),
        (b"", ["--ms", "9" * 30], "--ms must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(answers, text, options, message):
    with pytest.raises(CommandError, match=message):
        answers(text, *options)


def test_the_tables_are_used_once_they_are_asked_for(answers, no_tables_yet):
    lines = b"B:WK32:BK1,K5\nW:WK32:BK1\nW:W29:B22,25\nB:W21-32:B1-12\n"

    def known(*options):
        return [answer["known"] for answer in answers(lines, *options)]

    assert known() == [None] * 4
    assert known("--tables") == known() == ["win", "draw", "loss", None]


def test_tables_that_cannot_be_written_are_refused_with_the_cause(answers, no_tables_yet):
    no_tables_yet.rmdir()
    with pytest.raises(CommandError, match=r"Cannot build the endgame tables in .*No such file"):
        answers(b"", "--tables")
