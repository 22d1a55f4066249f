"""A site as it is deployed: with rate limits on, and metrics behind a token."""

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.cast import next_board, next_text
from tests.harness.site import Site
from tests.rooms.sockets.party import Party, send_move

TOKEN = "a token for this test"


@pytest.fixture(scope="module")
def guarded():
    env = {"CROWNHEAD_RATE_LIMITS": "on", "CROWNHEAD_METRICS_TOKEN": TOKEN}
    with Site(lanes=[], env=env) as site:
        yield site


def figures(site):
    text = site.visitor().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return {
        (sample.name, sample.labels.get("queue")): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


@pytest.mark.parametrize("offered", ["", "Bearer ", "Bearer wrong", TOKEN])
def test_the_public_cannot_read_the_metrics(guarded, offered):
    answer = guarded.visitor().get("/metrics", headers={"Authorization": offered.strip()})
    assert answer.status_code == 404


def test_with_no_token_set_there_are_no_metrics(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_metrics_count_moves_and_sockets_and_show_work_that_waits(guarded):
    party, before = Party.on(guarded), figures(guarded)
    with party.socket(party.ann) as ann:
        send_move(ann, next_board(ann), "11-15")
        next_board(ann, ply=1)
        party.post(party.ann, "resign")
        after = figures(guarded)
    moves = "crownhead_move_seconds_count", None
    assert after[moves] == before[moves] + 1
    assert after["crownhead_sockets", None] == 1
    assert after["crownhead_queue_wait_seconds_count", None] > 0
    # This site has no worker, so the finished game stays due.
    assert after["crownhead_oldest_due_seconds", "settlement"] > 0


def test_a_flood_of_messages_is_told_when_to_retry_and_the_opponent_is_not(guarded):
    party = Party.on(guarded)
    with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
        for _ in range(240):
            ann.send('{"ping": true}')
        assert "Try again in" in next_text(ann, 'data-code="429"')
        bob.send('{"ping": true}')
        assert next_text(bob, 'id="pong"')


def test_too_many_sockets_are_told_when_to_retry(guarded):
    party = Party.on(guarded)
    for _ in range(60):
        with party.socket(party.ann) as socket:
            next_board(socket)
    with party.socket(party.ann) as socket:
        assert "Try again in" in next_text(socket, 'data-code="429"')
        with pytest.raises(ConnectionClosed, match="4429"):
            socket.recv(timeout=10)


def test_a_game_is_opened_and_played_while_redis_is_down(guarded):
    guarded.redis.kill()
    try:
        party = Party.on(guarded)
        with party.socket(party.ann) as ann, party.socket(party.bob) as bob:
            next_board(bob)
            send_move(ann, next_board(ann), "11-15")
            assert next_board(bob, ply=1)["legal"]
        assert party.ann.get("/healthz").status_code == 503
    finally:
        guarded.redis.start()
