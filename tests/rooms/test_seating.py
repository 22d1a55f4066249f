import pytest

from games import play
from games.players.limits import REMATCHES
from games.players.models import FOR_GOOD, Player
from games.players.refusals import Banned, TooMany
from rooms import rematch, seating
from tests.cast import guest, new_room


def test_a_ban_that_lands_during_a_request_keeps_the_player_from_a_seat(db):
    ann, bob = guest(), guest("Bob")
    waiting, finished = new_room(ann), new_room(ann, bob)
    play.resign(finished.game_id, ann.pk)
    rematch.offer_or_accept(finished.pk, ann)
    Player.objects.filter(pk=bob.pk).update(banned_until=FOR_GOOD)

    with pytest.raises(Banned):
        seating.join(waiting.pk, bob)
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
