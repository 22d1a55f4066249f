import json

import pytest
from prometheus_client import REGISTRY

from games import play
from games.models import Game, Status
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.people.ratings.models import Rating
from games.players.models import FOR_GOOD, Block, Player
from rooms.lobby.quick import queue
from rooms.lobby.quick.models import Ticket
from rooms.lobby.quick.pools import POOLS
from rooms.models import Room
from rooms.play import rematch
from tests.cast import client_of, guest, new_room
from tests.rooms.lobby.quick.waiting import game_of, press_play, seated, seconds_pass

pytestmark = pytest.mark.django_db


def test_two_people_are_paired_by_the_second_ones_request():
    ann, bob = press_play("Ann"), press_play("Bob")

    game = Game.objects.get()
    assert seated(game) == {ann.player, bob.player}
    assert (game.variant, game.clock) == ("american-quick", "60/move")
    assert (game.rated, game.strangers, game.status) == (True, True, Status.PLAYING)
    assert game_of(ann) == game_of(bob) == game
    assert not Ticket.objects.exists()


def test_sides_are_drawn_at_random():
    firsts = set()
    for _ in range(40):
        queue.join(guest("Early"), POOLS[0])
        firsts.add(queue.join(guest("Late"), POOLS[0]).game.seats.get(side="first").player.name)
        if len(firsts) == 2:
            break

    assert firsts == {"Early", "Late"}


def test_people_in_different_pools_do_not_meet():
    ann, bob = press_play("Ann"), press_play("Bob", variant="international")

    assert game_of(ann) is None
    assert game_of(bob) is None


def test_a_second_tab_is_not_an_opponent():
    ann = press_play()
    client_of(ann.player).post("/quick/")

    assert game_of(ann) is None
    assert Ticket.objects.count() == 1


def test_joining_another_pool_leaves_the_first():
    ann = press_play("Ann")
    ann.post("/quick/", {"variant": "nigerian"})

    assert game_of(press_play("Bob")) is None
    assert ann.player in seated(game_of(press_play("Cy", variant="nigerian")))


def test_a_bot_takes_the_seat_after_the_wait_and_the_game_is_unrated():
    ann = press_play()
    seconds_pass(2)
    assert game_of(ann) is None

    seconds_pass(1)
    game = game_of(ann)

    assert {player.bot_level for player in seated(game)} == {None, 2}
    assert (game.rated, game.status) == (False, Status.PLAYING)


def test_the_wait_is_a_setting(settings):
    settings.QUICK_MATCH_WAIT = 30
    ann = press_play()
    seconds_pass(29)
    assert game_of(ann) is None

    seconds_pass(1)
    assert game_of(ann).bot_side


def test_the_bot_is_near_the_players_rating_on_that_board():
    ann = press_play(variant="international")
    Rating.objects.create(player=ann.player, board="international", mu=1880, sigma=60, games=40)
    seconds_pass(3)

    assert {player.bot_level for player in seated(game_of(ann))} == {None, 6}


def test_someone_who_keeps_waiting_gets_no_bot_but_the_next_person():
    ann = press_play("Ann")
    assert ann.post("/quick/wait/").url == "/quick/"
    seconds_pass(60)
    assert game_of(ann) is None

    assert game_of(press_play("Bob")) == game_of(ann)


def test_a_bot_can_be_had_at_once():
    ann = press_play()
    ann.post("/quick/wait/")

    assert ann.post("/quick/bot/").url == Room.objects.get().get_absolute_url()
    assert game_of(ann).bot_side


@pytest.mark.parametrize("button", ["bot", "cancel"])
def test_a_button_pressed_just_after_pairing_leads_to_the_person_who_waits(button):
    ann = press_play("Ann")
    press_play("Bob")

    assert ann.post(f"/quick/{button}/").url == Room.objects.get().get_absolute_url()


def test_cancelling_leaves_the_queue():
    ann = press_play("Ann")

    assert ann.post("/quick/cancel/").url == "/"
    assert ann.get("/quick/").url == "/"
    assert game_of(press_play("Bob")) is None


def test_someone_who_has_gone_quiet_is_given_neither_a_person_nor_a_bot():
    press_play("Ann")
    seconds_pass(5)

    assert game_of(press_play("Bob")) is None
    assert not Game.objects.exists()


def test_each_get_keeps_the_place():
    ann = press_play("Ann")
    ann.post("/quick/wait/")
    for _ in range(3):
        ann.get("/quick/")
        seconds_pass(4)

    assert ann.player in seated(game_of(press_play("Bob")))


def test_a_closed_page_leaves_at_once_and_a_reloaded_one_comes_back():
    ann = press_play("Ann")
    ann.post("/quick/away/")
    bob = press_play("Bob")
    assert game_of(bob) is None

    assert seated(game_of(ann)) == {ann.player, bob.player}


def test_the_one_who_has_waited_longest_is_paired_first():
    ann = press_play("Ann")
    ann.post("/quick/away/")
    seconds_pass(1)
    press_play("Bob")
    Ticket.objects.update(present_until=FOR_GOOD)

    assert ann.player in seated(game_of(press_play("Cy")))


def test_someone_banned_while_waiting_is_not_paired_and_is_told():
    ann = press_play("Ann")
    Player.objects.filter(pk=ann.player.pk).update(banned_until=FOR_GOOD)

    assert game_of(press_play("Bob")) is None
    assert ann.post("/quick/poll/").json() == {"go": "/quick/"}
    assert "banned you" in ann.get("/quick/").text
    assert ann.post("/quick/bot/").status_code == 403
    assert not Game.objects.exists()


@pytest.mark.parametrize("blocker_waits", [True, False])
def test_nobody_is_paired_across_a_block(blocker_waits):
    ann, bob = guest("Ann"), guest("Bob")
    Block.objects.create(player=ann, target=bob, kind=Block.Kind.BLOCK)
    early, late = (ann, bob) if blocker_waits else (bob, ann)
    queue.join(early, POOLS[0])
    seconds_pass(1)

    assert isinstance(queue.join(late, POOLS[0]), queue.Waiting)
    assert early in seated(game_of(press_play("Cy")))


def test_pressing_play_during_a_quick_game_returns_to_it():
    ann, _ = press_play("Ann"), press_play("Bob")
    press_play("Cy", variant="nigerian")

    ann.post("/quick/", {"variant": "nigerian"})

    assert game_of(ann) == Game.objects.get()


def test_a_game_with_a_friend_does_not_keep_anyone_from_quick_match():
    ann = guest("Ann")
    new_room(ann, guest("Bob"))

    assert isinstance(queue.join(ann, POOLS[0]), queue.Waiting)


def test_once_the_game_is_over_the_page_goes_home_and_play_queues_again():
    ann, _ = press_play("Ann"), press_play("Bob")
    play.resign(game_of(ann).pk, ann.player.pk)
    assert ann.get("/quick/").url == "/"

    ann.post("/quick/")

    assert game_of(ann) is None


def test_someone_whose_rematch_starts_while_they_wait_is_not_seated_again():
    ann, bob = press_play("Ann"), press_play("Bob")
    room = Room.objects.get()
    play.resign(room.game_id, ann.player.pk)
    rematch.offer_or_accept(room.pk, ann.player)
    ann.post("/quick/")
    rematch.offer_or_accept(room.pk, bob.player)

    assert game_of(press_play("Cy")) is None
    assert game_of(ann).rematch_of_id == room.game_id
    assert not Ticket.objects.filter(player=ann.player).exists()


def test_only_tickets_long_abandoned_are_pruned():
    press_play("Ann")
    seconds_pass(11 * 60)
    bob = press_play("Bob")
    seconds_pass(60)

    queue.prune_tickets()

    assert Ticket.objects.get().player == bob.player


def test_the_wait_is_measured(django_capture_on_commit_callbacks):
    def total():
        name = "crownhead_quick_match_wait_seconds_sum"
        return REGISTRY.get_sample_value(name, {"opponent": "bot"}) or 0

    before, ann = total(), press_play()
    seconds_pass(100)
    with django_capture_on_commit_callbacks(execute=True):
        game_of(ann)

    assert total() - before == pytest.approx(100)


def test_a_merged_or_deleted_player_leaves_the_queue():
    ann, bob = press_play("Ann"), press_play("Bob", variant="nigerian")

    assert merge(ann.player.pk, guest("Member").pk)
    assert Ticket.objects.get().player == bob.player

    profiles.delete(bob.player.pk)
    assert not Ticket.objects.exists()


def test_a_ticket_is_part_of_a_players_data():
    [ticket] = profiles.export(press_play().player)["quick_match"]
    assert json.loads(json.dumps(ticket))["pool"] == "american-quick:60/move"
