"""The test files of the PDN 3.0 standard. They are not ours to ship, so PDN_CORPUS names them."""

import json
import os
import re
from collections import Counter
from pathlib import Path

import pytest

from games.rules.fen import format_fen
from games.rules.pdn import PdnFailure, PdnGame, Tree, read_games, read_trees, write_tree
from games.rules.pdn.text import decode
from tests.games.rules.pdn.support import main_line

ITALIAN_FILE = "Campionato Assoluto 2005.pdn"

pytestmark = pytest.mark.skipif(
    not os.environ.get("PDN_CORPUS"), reason="PDN_CORPUS does not name the public PDN test files"
)


@pytest.fixture(scope="module")
def folder():
    return Path(os.environ["PDN_CORPUS"])


@pytest.fixture(scope="module")
def items(folder):
    files = folder.glob("*.pdn")
    return {(f.name, item.index): item for f in files for item in read_games(f.read_bytes())}


def test_exactly_the_listed_games_read_to_their_variant_length_and_final_position(folder, items):
    rows = map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    expected = {(r["file"], r["index"]): (r["variant"], r["plies"], r["final_fen"]) for r in rows}
    assert len(expected) == 737
    assert expected == {
        key: (game.rules.key, len(game.moves), format_fen(game.rules, game.final))
        for key, game in items.items()
        if isinstance(game, PdnGame) and key[0] != ITALIAN_FILE
    }


def test_the_italian_championship_reads_as_italian(items):
    read = [item for (name, _), item in items.items() if name == ITALIAN_FILE]
    assert Counter((game.rules.key, game.also_fits) for game in read) == {("italian", ()): 53}


@pytest.mark.parametrize(
    ("file", "key", "count"),
    [("abatsiev.pdn", "russian", 56), ("lidraughts-brazilian.pdn", "brazilian", 25)],
)
def test_the_national_files_read_whole(folder, file, key, count):
    read = list(read_games((folder.parent / "national-pdn" / file).read_bytes()))
    assert [game.rules.key for game in read] == [key] * count
    assert all(game.result for game in read)


@pytest.mark.parametrize(
    ("file", "indexes", "cause"),
    [
        ("bridges.pdn", [13], "empty board"),
        ("fen.pdn", [0], "side to move"),
        ("mrcd2006.pdn", range(44), "Czech"),
    ],
)
def test_the_listed_failures_name_their_cause(items, file, indexes, cause):
    for index in indexes:
        assert isinstance(items[file, index], PdnFailure)
        assert cause in items[file, index].error


def annotations_in(text):
    """Counted with no help from the reader."""
    comments = re.findall(r"\{([^}]*)\}|^%(.*)", text, flags=re.MULTILINE)
    rest = re.sub(r"\{[^}]*\}|^[%[].*", " ", text, flags=re.MULTILINE)
    return {
        "comments": [" ".join("".join(each).split()) for each in comments],
        "variations": len(re.findall(r"\((?![!?])", rest)),
        "marks": Counter(re.findall(r"[!?]+|\$\d+", re.sub(r"(?<=\d)\*", " $7 ", rest))),
    }


def test_every_annotated_game_comes_back_whole(folder, items):
    total = Counter()
    for file in sorted(folder.glob("*.pdn")):
        source = annotations_in(decode(file.read_bytes()).text)
        if not any(source.values()) or isinstance(items[file.name, 0], PdnFailure):
            continue
        trees = list(read_trees(file.read_bytes()))
        assert all(isinstance(tree, Tree) for tree in trees)
        notes = (note for tree in trees for note in tree.notes)
        assert all("It was read as" in note or ", the last, " in note for note in notes)
        assert list(map(main_line, trees)) == [items[file.name, n].moves for n in range(len(trees))]
        text = "".join(map(write_tree, trees))
        assert list(read_trees(text.encode())) == trees
        written = annotations_in(text)
        assert " ".join(written["comments"]) == " ".join(source["comments"])
        assert (written["variations"], written["marks"]) == (source["variations"], source["marks"])
        total.update(
            games=sum(any(annotations_in(write_tree(tree)).values()) for tree in trees),
            comments=len(source["comments"]),
            variations=source["variations"],
            marks=source["marks"].total(),
        )
    assert total == {"games": 154, "comments": 334, "variations": 53, "marks": 13}
