"""The engine gives no help on a player's own game against a person."""

import pytest
from django.utils import timezone

from games import play
from games.bots.models import Hint
from games.bots.roster import bot_player
from games.learn.lessons.courses import lessons
from games.models import Game
from games.play.fair_play import StillPlaying, refuse_engine_help
from games.play.live import read
from games.records.reviews.models import Review
from games.rules.fen import parse_fen
from games.rules.rulesets import rule_set
from games.rules.state import state_after
from tests.cast import client_of, guest, new_game, play_moves
from tests.games.bots.lane import let_bot_act, seconds_pass
from tests.notices import titles

pytestmark = pytest.mark.django_db

SO_FAR = "11-15 24-20 8-11 28-24 4-8 23-19"
REFUSED = "You are playing a person from this position"


@pytest.fixture
def ann():
    return guest("Ann")


@pytest.fixture
def live(ann):
    return play_moves(new_game(ann, guest("Bob"), rated=True), SO_FAR)


def is_refused(player, rules, position):
    try:
        refuse_engine_help(player.pk, rules, [position])
    except StillPlaying:
        return True
    return False


def test_the_present_position_its_last_two_and_the_next_are_at_stake(ann, live):
    line = f"{SO_FAR} 9-13 22-17".split()
    states = [state_after(live.rules, live.start, line[:ply]) for ply in range(9)]
    refused = [ply for ply, at in enumerate(states) if is_refused(ann, live.rules, at.position)]
    assert refused == [4, 5, 6, 7]


def test_a_game_that_has_hardly_begun_keeps_no_opening_from_the_engine(ann):
    game = play_moves(new_game(ann, guest("Bob")), "11-15")
    assert not is_refused(ann, game.rules, game.start)
    assert not is_refused(ann, game.rules, read(game.pk).state.position)


def test_swapped_colours_and_a_sister_rule_set_are_no_disguise(ann):
    new_game(ann, guest("Bob"), fen="B:W29,K30:B1,6")
    quick = rule_set("american-quick")
    assert is_refused(ann, quick, parse_fen(quick, "W:W32,27:B4,K3"))
    assert not is_refused(ann, quick, parse_fen(quick, "W:W32,27:B4,K7"))


def test_only_ones_own_unfinished_game_against_a_person_counts(ann, live):
    position, cat = read(live.pk).state.position, guest("Cat")
    play_moves(new_game(cat, bot_player(1)), SO_FAR)
    play_moves(new_game(cat, cat), SO_FAR)
    assert not is_refused(cat, live.rules, position)
    play.resign(live.pk, ann.pk)
    assert not is_refused(ann, live.rules, position)


def test_a_bot_game_from_the_position_is_refused(ann, live):
    client = client_of(ann)
    response = client.post("/rooms/", {"opponent": "bot-8", "fen": live.fen})
    assert response.status_code == 409
    assert REFUSED in response.text
    assert Game.objects.count() == 1
    assert client.post("/rooms/", {"opponent": "bot-8"}).status_code == 302
    assert client.post("/rooms/", {"opponent": "local", "fen": live.fen}).status_code == 302


def test_a_hint_on_the_position_is_refused_and_is_not_counted_as_help(ann, live):
    copy = play_moves(new_game(ann, bot_player(8)), SO_FAR)
    response = client_of(ann).post(f"/g/{copy.public_id}/hint/", {"turn": copy.turn_token})
    assert response.status_code == 409
    assert REFUSED in response.text
    assert not Hint.objects.exists()
    assert not read(copy.pk).game.help_used


def test_a_bot_waits_in_the_position_and_says_so_once(ann, live):
    copy = play_moves(new_game(bot_player(1), ann), SO_FAR)
    for _ in range(3):
        assert let_bot_act(copy).ply == 6
        seconds_pass(copy, 5)
    (title,) = titles(ann)
    assert "is waiting" in title
    play.resign(live.pk, ann.pk)
    assert let_bot_act(copy).ply == 7


def test_a_bot_plays_on_through_an_opening_that_two_games_share(ann):
    play_moves(new_game(ann, guest("Bob")), "11-15 24-20")
    assert let_bot_act(play_moves(new_game(bot_player(1), ann), "11-15 24-20")).ply == 3


def test_the_review_of_a_game_that_reaches_the_position_waits_for_its_player_alone(ann, live):
    cat, dan = guest("Cat"), guest("Dan")
    copy = play_moves(new_game(cat, dan), SO_FAR)
    play.resign(copy.pk, cat.pk)
    page, review = copy.get_absolute_url(), f"{copy.get_absolute_url()}review/"
    refused = client_of(ann).post(review)
    assert (refused.status_code, Review.objects.count()) == (409, 0)
    assert REFUSED in refused.text

    assert client_of(cat).post(review).status_code == 302
    findings = [{"best": 0, "played": 0}] * 6
    Review.objects.update(findings=findings, done=6, due_at=None, finished_at=timezone.now())
    assert "data-notes" in client_of(cat).get(page).text
    for shown in (
        client_of(ann).get(page),
        client_of(ann).get(review, headers={"HX-Request": "true"}),
    ):
        assert REFUSED in shown.text
        assert "data-notes" not in shown.text
    play.resign(live.pk, ann.pk)
    assert "data-notes" in client_of(ann).get(page).text


def test_the_export_of_ones_live_game_imports_but_gets_no_review(ann, live):
    client = client_of(ann)
    pdn = client.get(f"/g/{live.public_id}.pdn").text
    client.post("/import/", {"text": pdn})
    imported = Game.objects.get(imported=True)
    assert client.post(f"{imported.get_absolute_url()}review/").status_code == 409


def test_a_lessons_ending_gives_no_move_in_the_position(ann):
    steps = lessons()["american/two-kings"].steps
    number, step = next((n, step) for n, step in enumerate(steps, 1) if step.playout)
    query = {"step": number, "moves": "18-23", "best": ""}
    client, address = client_of(ann), "/learn/american/two-kings/playout/"
    assert "move" in client.get(address, query).json()
    new_game(ann, guest("Bob"), fen=step.fen)
    refused = client.get(address, query)
    assert (refused.status_code, REFUSED in refused.text) == (409, True)
