from datetime import timedelta

import pytest
from django.utils import timezone

from games import play
from games.learn.puzzles import mistakes, progress
from games.learn.puzzles.models import Mistake, SearchedSeat
from games.models import Game
from games.people.accounts import profiles
from games.records.reviews.models import Review
from tests.cast import client_of, guest, new_game, play_moves
from tests.games.learn.puzzles.solvers.test_pages import card_at, engine_finds

PATHS = "11-15 24-19 15x24 28x19 12-16 19x12"
FINE = {"best": 0, "played": 0}
BLUNDER = FINE | {"played": -150, "line": ["8-11", "22-18"], "reply": ["19x12"]}
BLUNDER["good"] = ["8-11", "9-14"]
SLIP = FINE | {"played": -25, "line": ["9-14"], "reply": [], "good": ["9-14"]}
REDS = FINE | {"played": -150, "line": ["23-19"], "reply": [], "good": ["23-19"]}


def finished(first, second):
    return play.resign(play_moves(new_game(first, second), PATHS).pk, first.pk).game


def review(game):
    findings = [SLIP, REDS, FINE, FINE, BLUNDER, FINE]
    Review.objects.create(game=game, findings=findings, finished_at=timezone.now())
    return game


def url_of(game, ply=5):
    return f"/puzzles/mistakes/{game.public_id}/{ply}/"


def plies(player):
    return [each.ply for each in mistakes.unsolved(player)]


@pytest.fixture
def game(ann, bob):
    return review(finished(ann, bob))


def test_only_a_players_own_clear_errors_return_and_only_once_reviewed(ann, bob, client):
    game = finished(ann, bob)
    assert f"/g/{game.public_id}/review/" in client_of(ann).get("/puzzles/mistakes/").text
    assert "No mistakes to solve yet" in client.get("/puzzles/mistakes/").text
    review(game)
    assert (plies(ann), plies(bob)) == ([5], [2])
    assert url_of(game) in client_of(ann).get(game.get_absolute_url()).text
    for ply in (0, 1, 3, 10**30):
        assert client.get(url_of(game, ply)).status_code == 404


@pytest.mark.parametrize(
    ("variant", "paths", "better"),
    [
        ("russian", "c3-d4 f6-g5 d4-e5 d6xf4", "g3-h4"),
        ("spanish", "11-15 21-17 15-19 22x15", "12-16"),
        ("turkish", "e3-e4 a6-a5 e4-e5 e6xe4", "e4-d4"),
    ],
)
def test_a_mistake_is_put_right_in_any_notation(ann, bob, variant, paths, better):
    game = play.resign(play_moves(new_game(ann, bob, variant=variant), paths).pk, ann.pk).game
    *_, played, reply = paths.split()
    error = BLUNDER | {"line": [better], "reply": [reply], "good": [better]}
    Review.objects.create(game=game, findings=[FINE, FINE, error, FINE], finished_at=timezone.now())
    client = client_of(ann)
    assert f"You played {played} here" in card_at(client, "/puzzles/mistakes/")["text"]
    for path, verdict in ((played, "wrong"), (better, "solved")):
        answer = client.post(url_of(game, 3), {"moves": path, "action": "move"})
        assert answer.json()["verdict"] == verdict
    assert plies(ann) == []


def test_a_huff_is_called_one(ann, bob):
    game = new_game(ann, bob, variant="nigerian", jumps="huff")
    game = play.resign(play_moves(game, "32-28 19-23 31-26 28x28").pk, ann.pk).game
    error = BLUNDER | {"line": ["23x32"], "reply": [], "good": ["23x32"]}
    Review.objects.create(game=game, findings=[FINE, FINE, FINE, error], finished_at=timezone.now())
    assert "You played huff 28 here" in card_at(client_of(bob), "/puzzles/mistakes/")["text"]


def test_a_review_that_was_read_by_older_verdicts_is_read_again(game, ann):
    SearchedSeat.objects.create(seat=ann.seats.get())
    assert plies(ann) == [5]
    Mistake.objects.all().delete()
    assert plies(ann) == []


def test_a_ballots_moves_are_nobodys_mistakes(game, ann, bob):
    Game.objects.update(ballot_number=1)
    assert (plies(ann), plies(bob)) == ([5], [])


def test_a_mistake_returns_until_it_is_solved(game, ann, clock):
    client = client_of(ann)
    assert card_at(client, "/puzzles/mistakes/")["text"] == "You played 12-16 here against Bob."
    why = client.post(url_of(game), {"moves": "12-16", "action": "why"}).json()["why"]
    assert why["text"].startswith("It lets Red take 1 piece for nothing.")
    assert "It stays" in client.post(url_of(game), {"action": "solution"}).json()["note"]
    assert "again in 10 minutes" in client.post(url_of(game), {"moves": "8-11"}).json()["note"]
    assert (plies(ann), progress.counts(ann.pk).mistakes_solved) == ([5], 0)

    clock.now += timedelta(minutes=11)
    for _ in range(2):
        solved = client.post(url_of(game), {"moves": "9-14"}).json()

    assert solved["ending"]["about"] == "9-14 works too. The best is 8-11."
    assert "All put right" in client.get(solved["next"]["url"]).text
    assert "note" not in client.post(url_of(game), {"action": "solution"}).json()
    assert progress.counts(ann.pk) == (0, 0, 1)
    assert not ann.puzzle_ratings.exists()


def test_a_good_move_that_the_review_passed_over_solves_a_mistake(game, ann):
    client = client_of(ann)
    assert client.post(url_of(game), {"moves": "9-13"}).json()["verdict"] == "checking"
    engine_finds(5, "22-18")

    solved = client.post(url_of(game), {"moves": "9-13"}).json()

    assert solved["ending"]["about"] == "9-13 works too. The puzzle’s own move is 8-11."
    assert plies(ann) == []


def test_a_mistake_is_not_solved_by_following_the_arrow(game, ann):
    client_of(ann).post(url_of(game), {"action": "arrow"})
    assert client_of(ann).post(url_of(game), {"moves": "8-11"}).json()["practice"]
    assert plies(ann) == [5]


def test_next_goes_round_the_unsolved_from_the_newest_game(game, ann, bob):
    client, urls = client_of(ann), ["/puzzles/mistakes/"]
    newer = [review(finished(ann, bob)) for _ in range(2)]
    for _ in range(3):
        urls.append(card_at(client, urls[-1])["next"]["url"])
    assert urls[1:] == [url_of(each) for each in (newer[0], game, newer[1])]


def test_others_can_try_a_shared_mistake_but_not_solve_it_for_its_owner(game, ann, bob, client):
    for other in (client, client_of(bob)):
        assert card_at(other, url_of(game))["text"].startswith("Ann played 12-16")
        assert other.post(url_of(game), {"moves": "8-11"}).json()["verdict"] == "solved"
    assert (plies(ann), plies(bob)) == ([5], [2])


def test_a_mistake_is_withheld_while_its_position_is_being_played(game, ann, bob):
    play_moves(new_game(ann, bob), PATHS.rsplit(" ", 2)[0])
    client = client_of(ann)
    assert "Finish that game first" in card_at(client, url_of(game))["text"]
    assert client.post(url_of(game), {"action": "hint"}).status_code == 409


def test_mistakes_follow_a_merge_are_in_the_download_and_go_with_the_profile(game, ann, bob):
    mistakes.solve(ann, game, 5)
    unread, heir = review(finished(ann, bob)), guest("Cy")

    profiles.merge(ann.pk, heir.pk)

    assert mistakes.unsolved(heir).get().seat.game == unread
    listed = profiles.export(heir)["mistakes"]
    assert [(each["game"], bool(each["solved_at"])) for each in listed] == [
        (game.public_id, True),
        (unread.public_id, False),
    ]
    profiles.delete(heir.pk)
    assert Mistake.objects.count() == SearchedSeat.objects.count() == 0
