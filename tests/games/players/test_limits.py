from ipaddress import ip_network

import pytest
from django.test import Client

from games.lib.refusals import TooMany
from games.players import limits
from games.players.limits import client_address
from games.players.models import Player
from rooms.models import Room
from tests.cast import client_of, guest, new_room


@pytest.fixture(autouse=True)
def _limited(settings, db):
    settings.RATE_LIMITS = True


def use_up(limit, times, player_id=None):
    limit.spend("127.0.0.1", player_id, cost=times)


def test_a_class_of_sixty_behind_one_address_is_never_limited():
    """Each pupil arrives, mistypes two codes, opens three rooms, chats and reconnects."""
    for pupil in range(60):
        use_up(limits.NEW_GUESTS, 2)
        use_up(limits.WRONG_CODES, 2, pupil)
        use_up(limits.ROOMS, 3, pupil)
        use_up(limits.CHAT, 5, pupil)
        use_up(limits.REPORTS, 2, pupil)
        use_up(limits.SOCKETS, 10, pupil)
        use_up(limits.SOCKET_MESSAGES, 20, pupil)
    assert Client().post("/rooms/", {"name": "Teacher"}).status_code == 302


def test_too_many_new_guests_get_429_and_keep_what_they_typed():
    use_up(limits.NEW_GUESTS, 300)
    answer = Client().post("/rooms/", {"name": "Zoë"})
    assert answer.status_code == 429
    assert 0 < int(answer["Retry-After"]) <= 600
    assert "Try again in" in answer.text
    assert 'value="Zoë"' in answer.text
    assert not Player.objects.exists()


def test_one_players_rooms_do_not_limit_another():
    ann, bob = guest("Ann"), guest("Bob")
    use_up(limits.ROOMS, 40, ann.pk)
    assert client_of(ann).post("/rooms/").status_code == 429
    assert client_of(bob).post("/rooms/").status_code == 302
    assert Room.objects.count() == 1


def test_a_guesser_cannot_tell_a_right_code_but_keeps_their_own_room():
    ann = guest("Ann")
    mine, theirs, client = new_room(ann), new_room(guest("Bob")), client_of(ann)
    answers = [client.get("/r/222222/").status_code for _ in range(21)]
    assert answers == [404] * 20 + [429]
    assert client.get(theirs.get_absolute_url()).status_code == 429
    assert client.get(mine.get_absolute_url()).status_code == 200


def test_a_process_counts_for_itself_while_redis_is_away(settings, tmp_path, caplog):
    ann, bob = guest("Ann"), guest("Bob")
    settings.REDIS_URL = f"unix://{tmp_path}/no-redis.sock"
    use_up(limits.ROOMS, 39, ann.pk)

    allowed, refused = (client_of(ann).post("/rooms/") for _ in range(2))

    assert (allowed.status_code, refused.status_code) == (302, 429)
    assert 0 < int(refused["Retry-After"]) <= 600
    with pytest.raises(TooMany):
        limits.ROOMS.check("127.0.0.1", ann.pk)
    assert client_of(bob).post("/rooms/").status_code == 302
    assert "Redis is not counting rate limits" in caplog.text


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("192.0.2.1", "198.51.100.1", "198.51.100.1"),
        ("192.0.2.1", "203.0.113.66, 198.51.100.1, 192.0.2.2", "198.51.100.1"),
        ("192.0.2.1", "", "192.0.2.1"),
        ("192.0.2.1", "203.0.113.66, nonsense", "192.0.2.1"),
        ("::ffff:203.0.113.9", "", "203.0.113.9"),
        ("2001:db8::1:2:3:4", "", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_proxy(settings, peer, forwarded, expected):
    settings.TRUSTED_PROXIES = [ip_network("192.0.2.0/24")]
    assert client_address(peer, forwarded) == expected
