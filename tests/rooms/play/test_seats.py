import pytest

from games import play
from games.lib.refusals import Forbidden, TooMany
from games.models import Game
from games.players import blocks
from games.players.bans import Banned
from games.players.limits import REMATCHES
from games.players.models import FOR_GOOD, Block, Player
from games.rules.sides import FIRST, SECOND
from rooms.play import rematch
from rooms.play.seats import join, open_room
from tests.cast import client_of, guest, new_room, terms


def test_a_ban_that_lands_during_a_request_keeps_the_player_from_a_seat(db):
    ann, bob = guest(), guest("Bob")
    waiting, finished = new_room(ann), new_room(ann, bob)
    play.resign(finished.game_id, ann.pk)
    rematch.offer_or_accept(finished.pk, ann)
    Player.objects.filter(pk=bob.pk).update(banned_until=FOR_GOOD)

    with pytest.raises(Banned):
        join(waiting.pk, bob)
    with pytest.raises(Banned):
        new_room(bob)
    with pytest.raises(Banned):
        rematch.offer_or_accept(finished.pk, bob)
    assert bob.seats.count() == 1


def test_offers_of_a_rematch_cannot_be_repeated_without_end(db, settings):
    settings.RATE_LIMITS = True
    ann = guest()
    room = new_room(ann, guest("Bob"))
    play.resign(room.game_id, ann.pk)
    REMATCHES.spend("", ann.pk, cost=119)
    rematch.offer_or_accept(room.pk, ann)
    rematch.decline(room.pk, ann)
    with pytest.raises(TooMany):
        rematch.offer_or_accept(room.pk, ann)


@pytest.mark.parametrize("place", ["seated host", "seatless host", "seated guest"])
def test_a_block_keeps_each_from_a_seat_with_the_other(ann, bob, place):
    def sit_down(player, other):
        host = guest("Hana") if place == "seated guest" else other
        seats = {} if place == "seatless host" else {FIRST: other}
        room = open_room(terms(), seats, host=host)
        return client_of(player).post("/join/", {"code": room.code})

    blocks.add(ann, bob, Block.Kind.BLOCK)
    with pytest.raises(Forbidden) as told:
        join(new_room(ann).pk, bob)
    assert "block" not in told.value.message.lower()
    pest, blocker = sit_down(bob, ann), sit_down(ann, bob)
    assert (pest.status_code, told.value.message in pest.text) == (403, True)
    assert (blocker.status_code, "You have blocked Bob" in blocker.text) == (403, True)
    assert not Game.objects.exclude(status="waiting").exists()

    blocks.undo(ann, bob.public_id)
    blocks.add(ann, bob, Block.Kind.MUTE)
    assert sit_down(bob, ann).status_code == 302


def test_a_block_takes_away_no_seat_and_no_view_of_a_full_room(ann, bob):
    ours, full = new_room(ann, bob), new_room(ann, guest("Cy"))
    blocks.add(ann, bob, Block.Kind.BLOCK)
    assert (join(ours.pk, bob), join(full.pk, bob)) == (SECOND, None)
