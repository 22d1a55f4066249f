"""Any input gives games, failures or one refusal, and nothing else."""

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.pdn import PdnError, PdnFailure, read_games, write_game
from games.rules.state import state_after
from tests.games.rules.pdn.support import effects, game, opened
from tests.games.rules.support import DATA

seeded = settings(max_examples=250, derandomize=True, deadline=None, database=None)

CLUB = (DATA / "club.pdn").read_bytes()
PIECES = [
    *'[]{}()"“\\%;*$/.-x:!½\n \x00\ud800²\u0661',
    *("1.", "2...", "11-15", "22-18", "15x22", "32-28", "2x18", "7-3", "1-0", "1-1", "a3-b4"),
    *('[Event "', '[Date "', '[Result "', '[GameType "', '[Variant "', '[FEN "', '"]', "20", "21"),
    *('[FEN "B:W6,7,14,15,32:B2"]', "W:W33:B6", '/FEN "', "{[%clk 0:01:02]}", "9" * 30, "May"),
    *('[Variant "American/English"]', "c3-d4", "f6-e5", "d4xf6", "f6xh8", '[P1 "a"]', '[P2 "b"]'),
    *('[Blanc "&#0;&#xd800;"]', '[R&#x00e9;sultat "', '[&#1; "a"]', '[Год "1"]', "22x29"),
]


def check(data):
    try:
        items = list(read_games(data))
    except PdnError:
        return
    assert [item.index for item in items] == list(range(len(opened(data))))
    resumed = map(opened(data).game, range(1, len(items)))
    for again, item in zip(resumed, items[1:], strict=True):
        assert getattr(again, "error", again) == getattr(item, "error", item)
    for item in items:
        if isinstance(item, PdnFailure):
            assert item.error.startswith(f"Game {item.index + 1}")
            assert item.error.isprintable()
            assert len(item.error) < 600
            continue
        assert state_after(item.rules, item.start, item.moves).position == item.final
        assert b"\x00" not in "".join([*item.tags.values(), *item.notes]).encode()
        again = game(write_game(item.rules, item.start, item.moves, item.result, item.tags))
        assert (again.rules, again.final, again.result) == (item.rules, item.final, item.result)
        assert effects(again.rules, again.start, again.moves) == effects(
            item.rules, item.start, item.moves
        )


@seeded
@given(
    st.sampled_from(["", "1. 11-15 ", '[Site "x"]']),
    st.lists(st.sampled_from(PIECES)),
    st.booleans(),
)
def test_pieces_of_pdn_in_any_order(opening, pieces, spaced):
    check(opening + (" " if spaced else "").join(pieces))


@settings(seeded, max_examples=80)
@given(st.lists(st.tuples(st.integers(0, len(CLUB)), st.integers(0, 9), st.binary(max_size=4))))
def test_a_damaged_file(edits):
    data = CLUB
    for at, length, patch in edits:
        data = data[:at] + patch + data[at + length :]
    check(data)


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"1. 11-15 "]), st.binary())
def test_any_bytes(opening, data):
    check(opening + data)
