"""The short form of the fault run. `make bench BENCH=faults` is the long one."""

import pytest
import redis

from tests.cast import eventually
from tests.faults.storm import LONGER_THAN_A_CLOCK, storm_on, two_of_each


@pytest.fixture
def cluster(django_db_blocker):
    with django_db_blocker.unblock(), two_of_each() as site:
        yield site


def listening_processes(site):
    with redis.Redis.from_url(site.data.redis_url) as client:
        return len(client.pubsub_channels("crownhead-*probe.*"))


def test_nothing_is_lost_when_each_kind_of_process_is_killed_during_play(cluster):
    with storm_on(cluster, games=4) as storm:
        storm.kill(cluster.webs[0], cluster.workers[0])
        storm.wait_for_play()

        cluster.redis.kill()
        storm.wait_for_play(moves=1)
        cluster.redis.start()
        eventually(lambda: listening_processes(cluster) == 2)

        storm.kill(cluster.postgres)
        storm.check_boards()
        storm.wait_for_play()

        storm.kill(*cluster.webs, down_for=LONGER_THAN_A_CLOCK)
        storm.check_boards()
        storm.wait_for_play()

        totals = storm.audit()
    assert totals["acknowledged moves"] > 60
