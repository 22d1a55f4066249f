import pytest

from tests.faults.club_night import ENV, play_through_faults
from tests.harness.site import Site


@pytest.mark.sweep
def test_each_round_is_paired_once_and_each_result_counts_once_through_kills():
    with Site(lanes=["clock"], env=ENV) as site:
        play_through_faults(site, size=8, rounds=3)
