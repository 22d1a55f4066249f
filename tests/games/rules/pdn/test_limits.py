import pytest

from games.rules import pdn
from games.rules.pdn import PdnError, count_games, fits, read_games
from games.rules.pdn.limits import MAX_TAG_LENGTH, MAX_TAGS
from tests.games.rules.pdn.support import game, outline

NEXT = '\n[Event "Next"] 1. 9-13 *'


@pytest.fixture
def replayed(monkeypatch):
    """The first move of each replay that the reader begins."""
    firsts, follow = [], fits.follow

    def spy(rules, start, moves):
        firsts.append(moves[0].text)
        return follow(rules, start, moves)

    monkeypatch.setattr(fits, "follow", spy)
    return firsts


def test_a_file_of_the_greatest_size_is_read_and_one_byte_more_is_refused():
    data = b"1. 11-15 {" + b"a" * (pdn.MAX_BYTES - 11) + b"}"
    assert count_games(data) == 1
    with pytest.raises(PdnError, match="larger than 10 MB"):
        read_games(data + b" ")


def test_pasted_text_is_measured_in_bytes():
    with pytest.raises(PdnError, match="larger than 10 MB"):
        count_games("é" * (pdn.MAX_BYTES // 2 + 1))


def test_the_greatest_number_of_games_is_counted_and_one_more_is_refused(replayed):
    assert count_games("1. 11-15 *\n" * pdn.MAX_GAMES) == 10_000
    with pytest.raises(PdnError, match="more than 10,000 games"):
        read_games("1. 11-15 *\n" * (pdn.MAX_GAMES + 1))
    assert not replayed


def test_only_the_games_that_are_asked_for_are_replayed(replayed):
    games = read_games("1. 9-13 * 1. 10-14 * 1. 11-15 *", skip=1)
    assert next(games).index == 1
    assert set(replayed) == {"10-14"}


def test_skipping_past_the_end_gives_nothing():
    assert list(read_games("1. 9-13 *", skip=5)) == []


@pytest.mark.parametrize("between", [" ", " (?) "])
def test_the_longest_game_is_read_and_one_ply_more_is_refused_alone(between):
    text = '[FEN "B:WK32:BK1"]' + " 1-5 32-28 5-1 28-32".replace(" ", between) * 500
    assert len(game(text).moves) == pdn.MAX_PLIES
    failure, following = read_games(f"{text} 1-5 *{NEXT}")
    assert "longer than 2,000 plies" in failure.error
    assert following.moves == ("9-13",)


def test_the_deepest_variation_is_read_and_one_deeper_is_refused_alone():
    def nested(depth):
        return f"1. 11-15 {'(9-13 ' * depth}{')' * depth} 22-18 *{NEXT}"

    assert outline(nested(pdn.MAX_VARIATION_DEPTH)) == ["11-15 22-18", "9-13"]
    assert outline(nested(pdn.MAX_VARIATION_DEPTH + 1)) == [None, "9-13"]
    assert "more than 50 deep" in next(read_games(nested(5000))).error


def test_long_and_surplus_tags_are_cut_with_a_note_but_standard_ones_are_kept():
    surplus = "".join(f'[Tag{n} "x"]' for n in range(500))
    read = game(f'[Event "{"a" * 5000}"] {surplus} [FEN "B:W32:B1"] 1-5')
    assert (len(read.tags["Event"]), len(read.tags)) == (MAX_TAG_LENGTH, MAX_TAGS + 1)
    assert (read.moves, len(read.notes)) == (("1-5",), 2)
