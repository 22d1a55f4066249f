import pytest

from games.bots.strength import level_for, levels_beaten
from games.models import Result
from games.people.ratings.models import Rating
from tests.cast import guest
from tests.games.bots.lane import LOST, WON, played

pytestmark = pytest.mark.django_db


def level(player, board="american"):
    return level_for(player, board).number


def test_a_newcomer_gets_a_gentle_bot():
    assert level(guest()) == 2


@pytest.mark.parametrize(
    ("rating", "games", "expected"), [(300, 30, 1), (1580, 30, 5), (2900, 30, 8), (1500, 1, 3)]
)
def test_a_rating_chooses_the_bot_and_a_provisional_one_counts_half(rating, games, expected):
    ann = guest()
    Rating.objects.create(player=ann, board="american", mu=rating, sigma=80, games=games)

    assert level(ann) == expected
    assert level(ann, "nigerian") == 2


@pytest.mark.parametrize(("result", "expected"), [(WON, 3), (Result.DRAW, 2), (LOST, 1)])
def test_one_result_moves_a_newcomer_a_level(result, expected):
    ann = guest()
    played(ann, 2, result, "american-quick")

    assert level(ann) == expected


def test_an_unrated_regular_who_keeps_winning_climbs_to_the_top_and_stays():
    ann, met = guest(), []
    for _ in range(24):
        met.append(level(ann))
        played(ann, met[-1], WON)

    assert met == sorted(met)
    assert met[-1] == 8


def test_losing_to_a_far_stronger_bot_changes_nothing():
    ann = guest()
    played(ann, 8, LOST)

    assert level(ann) == 2


@pytest.mark.parametrize(
    "flaw",
    [{"help_used": True}, {"start_fen": "B:W32:B1,2,3"}, {"result": Result.ABORTED}],
    ids=["help", "a set position", "aborted"],
)
def test_a_win_that_proves_nothing_does_not_count(flaw):
    ann = guest()
    played(ann, 5, **{"result": WON, **flaw})

    assert (level(ann), levels_beaten(ann)) == (2, set())


def test_other_boards_and_other_peoples_games_do_not_count():
    ann = guest()
    played(ann, 5, WON, "international")
    played(guest("Bob"), 6, WON)
    played(ann, 2, LOST, ply=2)

    assert (level(ann), levels_beaten(ann)) == (2, {5})


def test_beating_the_stand_in_neither_beats_the_bot_nor_raises_the_level(db):
    ann = guest()
    played(ann, 8, WON, stand_in_moved=True)
    assert levels_beaten(ann) == set()
    assert level_for(ann, "american") == level_for(guest(), "american")
