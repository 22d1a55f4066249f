"""Players' pages use no jargon without saying what it means."""

import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from tests.rooms.events.support import Night

ROOT = Path(__file__).parent.parent
JARGON = re.compile(r"\b(ply|plies|nodes?|depth|glicko|RD|sigma|centi\w+|tablebases?)\b(?!=)", re.I)


def test_no_template_or_refusal_speaks_as_a_programmer():
    texts = {
        path: strip_tags(re.sub(r"\{[{%#].*?[}%#]\}", "", path.read_text(), flags=re.DOTALL))
        for path in ROOT.glob("templates/**/*.html")
    }
    for path in ROOT.glob("games/words/*.py"):
        sentences = " ".join(re.findall(r'"([^"\n]* [^"\n]*)"[,)\n]', path.read_text()))
        texts[path] = re.sub(r"\{.*?\}", "", sentences)

    assert "counting both sides" in texts[ROOT / "games/words/learn.py"]
    assert "counting both sides" in texts[ROOT / "templates/imports/form.html"]
    assert {path: found for path, text in texts.items() if (found := JARGON.findall(text))} == {}


@pytest.mark.parametrize(
    ("path", "meaning"),
    [
        ("/import/", "PDN, the usual file format"),
        ("/analysis/import/", "PDN, the usual file format"),
        ("/analysis/editor/", "Position as text (FEN)"),
        ("/analysis/", "+1.00 means that Black is about one man better off"),
        ("/analysis/", "?!&nbsp;doubtful move"),
    ],
)
def test_a_page_explains_its_signs_in_sight(client, db, path, meaning):
    assert meaning in strip_tags(client.get(path).text)


def test_an_events_tables_say_what_their_tie_breaks_are(db):
    night = Night(3, rounds=2)
    night.start()
    night.finish_round()

    for page in (night.page("Ann"), night.page("Ann", "results/")):
        assert "Bh (Buchholz: the sum of your opponents’ points)" in strip_tags(page)
        assert "SB (Sonneborn-Berger: the points of those you beat" in strip_tags(page)
