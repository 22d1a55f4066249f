"""The other browser tests run in Chromium. This one would notice a page that works only there."""

import re

import pytest

from tests.browser.test_game import short_game
from tests.cast import board_in, eventually
from tests.harness.firefox import PROGRAM, open_firefox

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")


@pytest.mark.sweep
def test_a_whole_game_in_firefox(site, tmp_path):
    paths, outcome = short_game()
    with open_firefox(tmp_path) as ann:
        ann.goto(site.url)
        ann.click("label:has(input[value=friend])")
        ann.click("#play-name")
        ann.type("Ann")
        ann.click("#play-now")
        ann.find('#table[data-line="socket"]')
        room, bob = ann.evaluate("location.pathname"), site.visitor()
        bobs_side = board_in(bob.post("/join/", code=room.split("/")[2], name="Bob").text)["side"]

        for ply, path in enumerate(paths):
            ann.find(f'#board[data-status="playing"][data-ply="{ply}"]')
            if bobs_side == ("second" if ply % 2 else "first"):
                turn = ann.evaluate("document.querySelector('#board').dataset.turn")
                assert bob.post(f"{room}move/", turn=turn, move=path).ok
            else:
                for square in re.split("[-x]", path):
                    ann.click(f'#board [data-square="{square}"]')

        ann.find(f'#board[data-result="{outcome.winner}"][data-reason="{outcome.ending}"]')
        ann.find('#table[data-line="socket"]')
        result = ann.evaluate("document.querySelector('#result').innerText")
        assert ("You lost" if bobs_side == outcome.winner else "You won") in result
        shown = "document.querySelectorAll('#board .piece:not(.is-captured)').length"
        left = len(re.findall(r"\d+", board_in(bob.get(room).text)["fen"]))
        eventually(lambda: ann.evaluate(shown) == left)  # The last jump may still be in the air.
        assert not ann.problems

        # Both kinds of problem would have been heard.
        ann.evaluate("setTimeout(() => missing()); document.body.setAttribute('style', 'top: 0')")

        def kinds():
            ann.evaluate("0")  # Problems come in only with an answer.
            return {problem.split()[0] for problem in ann.problems}

        eventually(lambda: {"CSP", "ReferenceError:"} <= kinds())
