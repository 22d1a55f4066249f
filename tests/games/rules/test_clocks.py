import pytest

from games.rules.clocks import LAG_QUOTA_GAIN, LAG_QUOTA_MAX, lag_refund, parse_clock
from games.rules.errors import ClockError


@pytest.mark.parametrize(
    ("text", "stored", "label"),
    [
        ("none", "none", "No clock"),
        (" None ", "none", "No clock"),
        ("3+0", "3+0", "3 min"),
        ("5+3", "5+3", "5 min + 3 s"),
        ("5 3", "5+3", "5 min + 3 s"),
        ("10 + 05", "10+5", "10 min + 5 s"),
        ("10/move", "10/move", "10 s a move"),
        ("600/MOVE", "600/move", "600 s a move"),
    ],
)
def test_a_clock_is_read_stored_and_labelled(text, stored, label):
    clock = parse_clock(text)
    assert (str(clock), clock.label, clock.timed) == (stored, label, stored != "none")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0+5", "1 to 180 minutes, not 0"),
        ("181+0", "1 to 180 minutes"),
        ("5+181", "0 to 180 seconds"),
        ("9/move", "10 to 600 seconds"),
        ("601/move", "10 to 600 seconds"),
        *((text, "is not a clock") for text in ("", "5", "-5+0", "\u0665+0", "5+3\x00", "\ud800")),
        pytest.param("9" * 9999 + "+0", "is not a clock", id="huge"),
        pytest.param("5" + " " * 1_000_000 + "x", "is not a clock", id="padded"),
    ],
)
def test_a_bad_clock_is_refused_with_the_cause(text, cause):
    with pytest.raises(ClockError, match=cause):
        parse_clock(text)


def test_a_bank_gains_its_increment():
    assert parse_clock("5+3").next_turn(10_000) == 13_000


def test_a_limit_for_each_move_restarts():
    assert parse_clock("60/move").next_turn(10_000) == 60_000


@pytest.mark.parametrize(
    ("thought", "quota", "refund"),
    [(4700, 2000, 300), (0, 2000, 1000), (0, 250, 250), (None, 2000, 0), (9000, 2000, 0)],
)
def test_lag_is_refunded_up_to_a_second_and_the_quota(thought, quota, refund):
    assert lag_refund(5000, thought, quota)[0] == refund


def test_a_refund_is_never_more_than_the_time_that_passed():
    assert lag_refund(200, -5000, LAG_QUOTA_MAX)[0] == 200


def test_a_client_that_always_claims_lag_gains_little():
    quota, gained = LAG_QUOTA_MAX, 0
    for _ in range(50):
        refund, quota = lag_refund(5000, 0, quota)
        gained += refund
    assert gained <= LAG_QUOTA_MAX + 50 * LAG_QUOTA_GAIN
