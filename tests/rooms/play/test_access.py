import pytest

from games import play
from games.lib.refusals import Conflict, Forbidden, Invalid
from rooms.display.snapshot import Snapshot
from rooms.play import access, seats
from tests.cast import client_of, guest, new_room, play_moves


def test_a_removed_player_frees_the_seat_and_cannot_come_back(ann, bob):
    room, cy = new_room(ann, bob), guest("Cy")
    access.remove(room.pk, ann, bob.public_id)
    assert Snapshot.of(room.pk).live.game.status == "waiting"
    assert client_of(bob).get(room.get_absolute_url()).status_code == 403
    with pytest.raises(Forbidden, match="removed"):
        seats.join(room.pk, bob)
    assert seats.join(room.pk, cy) == "second"
    assert bob.notices.count() == 1


def test_nobody_is_removed_after_the_first_move(ann, bob):
    room = new_room(ann, bob)
    play_moves(room.game, "11-15")
    with pytest.raises(Conflict, match="started"):
        access.remove(room.pk, ann, bob.public_id)


def test_only_someone_in_the_room_is_removed(ann, bob):
    room = new_room(ann)
    for public_id in (bob.public_id, ann.public_id, "\x00"):
        with pytest.raises(Invalid):
            access.remove(room.pk, ann, public_id)


def test_a_room_closed_to_spectators_still_seats_the_second_player(ann, bob, client):
    room, cy = new_room(ann), guest("Cy")
    access.allow_spectators(room.pk, ann, False)
    assert client.get(room.get_absolute_url()).status_code == 200
    assert seats.join(room.pk, bob) == "second"
    assert client.get(room.get_absolute_url()).status_code == 403
    with pytest.raises(Forbidden, match="spectators"):
        seats.join(room.pk, cy)
    access.allow_spectators(room.pk, ann, True)
    assert client.get(room.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("ending", ["/", ".png", ".pdn"])
def test_a_room_closed_to_spectators_hides_its_game_until_the_end(ann, bob, client, ending):
    room = new_room(ann, bob)
    play_moves(room.game, "11-15 24-20")
    address = f"/g/{room.game.public_id}{ending}"
    assert client.get(address).status_code == 200

    access.allow_spectators(room.pk, ann, False)
    for outsider in (client, client_of(guest("Cy"))):
        refused = outsider.get(address)
        assert refused.status_code == 403
        assert "closed this room to spectators" in refused.text
    assert client_of(bob).get(address).status_code == 200

    play.resign(room.game_id, ann.pk)
    assert client.get(address).status_code == 200
