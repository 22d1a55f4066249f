import pytest

from games.rules import budget, pdn
from games.rules.pdn import PdnError, fits, inference, read_games, reader
from games.rules.pdn.limits import MAX_TAG_LENGTH, MAX_TAGS
from games.rules.rulesets import AMERICAN
from tests.games.rules.pdn.support import AMERICAN_ONLY, game, opened, outline

NEXT = '\n[Event "Next"] 1. 9-13 *'


@pytest.fixture
def replayed(monkeypatch):
    """The first move of each replay that the reader begins."""
    firsts, follow = [], fits.follow

    def spy(rules, start, moves, **options):
        firsts.append(moves[0].text)
        return follow(rules, start, moves, **options)

    monkeypatch.setattr(fits, "follow", spy)
    return firsts


def test_a_file_of_the_greatest_size_is_read_and_one_byte_more_is_refused():
    data = b"1. 11-15 {" + b"a" * (pdn.MAX_BYTES - 11) + b"}"
    assert len(opened(data)) == 1
    with pytest.raises(PdnError, match="larger than 10 MB"):
        read_games(data + b" ")


def test_pasted_text_is_measured_in_bytes():
    with pytest.raises(PdnError, match="larger than 10 MB"):
        opened("é" * (pdn.MAX_BYTES // 2 + 1))


def test_the_greatest_number_of_games_is_counted_and_one_more_is_refused(replayed):
    assert len(opened("1. 11-15 *\n" * pdn.MAX_GAMES)) == 10_000
    with pytest.raises(PdnError, match="more than 10,000 games"):
        read_games("1. 11-15 *\n" * (pdn.MAX_GAMES + 1))
    assert not replayed


def test_only_the_games_that_are_asked_for_are_replayed(replayed):
    assert opened("1. 9-13 * 1. 10-14 * 1. 11-15 *").game(1, AMERICAN).index == 1
    assert set(replayed) == {"10-14"}


def test_a_long_file_that_shows_its_rules_is_not_replayed_under_every_other(replayed):
    assert len(list(read_games(f"{AMERICAN_ONLY} *\n" * 100))) == 100
    assert len(replayed) < 2 * 100 + 7 * 6


@pytest.fixture
def slow_first_move(monkeypatch):
    """Any replay that opens with 10-15 goes on until it is stopped."""
    follow = fits.follow

    def endless(rules, start, moves, **options):
        while moves and moves[0].text == "10-15":
            budget.check()
        return follow(rules, start, moves, **options)

    monkeypatch.setattr(fits, "follow", endless)
    monkeypatch.setattr(inference, "GAME_SECONDS", 0.2)
    monkeypatch.setattr(inference, "SAMPLE_SECONDS", 0.05)


def test_a_game_that_takes_too_long_is_refused_alone_and_costs_its_neighbour_nothing(
    slow_first_move,
):
    diagram, slow, following = read_games(f'[FEN "B:W32:B1"] *\n[Event "Slow"] 1. 10-15 *{NEXT}')
    assert slow.error.startswith("Game 2 (Slow): Its positions have too many possible captures")
    assert (diagram.rules.key, following.moves) == ("american", ("9-13",))


def test_a_shorter_budget_around_the_reader_still_stops_it(slow_first_move):
    file = opened("1. 10-15 *")
    with pytest.raises(budget.OverBudget), budget.limited_to(0.01):
        file.game(0)


def test_a_file_that_takes_too_long_to_look_through_is_refused(monkeypatch):
    monkeypatch.setattr(reader, "FILE_SECONDS", 0.001)
    with pytest.raises(PdnError, match="so many brackets"):
        opened("1. 11-15 " + "()" * 500_000)


@pytest.mark.parametrize("between", [" ", " (?) "])
def test_the_longest_game_is_read_and_one_ply_more_is_refused_alone(between):
    text = '[FEN "B:WK32:BK1"]' + " 1-5 32-28 5-1 28-32".replace(" ", between) * 500
    assert len(game(text).moves) == pdn.MAX_PLIES
    failure, following = read_games(f"{text} 1-5 *{NEXT}")
    assert "longer than 2,000 moves" in failure.error
    assert following.moves == ("9-13",)


def test_the_deepest_variation_is_read_and_one_deeper_is_refused_alone():
    def nested(depth):
        return f"1. 11-15 {'(9-13 ' * depth}{')' * depth} 22-18 *{NEXT}"

    assert outline(nested(pdn.MAX_VARIATION_DEPTH)) == ["11-15 22-18", "9-13"]
    assert outline(nested(pdn.MAX_VARIATION_DEPTH + 1)) == [None, "9-13"]
    assert "more than 50 deep" in next(read_games(nested(5000))).error


def test_long_and_surplus_tags_are_cut_with_a_note_but_standard_ones_are_kept():
    surplus = "".join(f'[Tag{n} "x"]' for n in range(500))
    read = game(f'[Event "{"a" * 5000}"] {surplus} [FEN "B:W32:B1"] 1-5', AMERICAN)
    assert (len(read.tags["Event"]), len(read.tags)) == (MAX_TAG_LENGTH, MAX_TAGS + 1)
    assert (read.moves, len(read.notes)) == (("1-5",), 2)
