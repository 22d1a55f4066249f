import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.levels import LEVELS
from games.lib.refusals import Invalid
from games.players.names import clean_name
from tests.cast import guest
from tests.games.people.accounts.people import member

pytestmark = pytest.mark.django_db

ORDINARY = [
    *("Zoë", "李雷", "O'Neil", "<b>x</b>", "A", "x" * 24, "Dickson", "Nguyễn Thị Ánh", "Ọlọ́run"),
    *("Иван", "محمد", "שָׁלוֹם", "प्रिया", "น้ำผึ้ง", "လျှော်", "བསྒྲུབས", "김민준", "Ann 2", ":)"),
    *(
        "می\u200cرود",
        "ශ්\u200dරී",
        "അവന്\u200d",
        "👩🏽\u200d🚀",
        "❤\ufe0f\u200d🔥",
        "1\ufe0f\u20e3",
        "🇳🇬",
    ),
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    *("\U0001fae8", "Abbot", "Botha", "Robot", "Modupe", "Badminton", "Pebbles", "Staff Sergeant"),
]


def refusal(name, player=None):
    with pytest.raises(Invalid) as caught:
        clean_name(name, player)
    assert caught.value.field == "name"
    return caught.value.message


def test_names_of_any_script_stay_as_typed():
    assert [clean_name(name) for name in ORDINARY] == ORDINARY


def test_spacing_and_accents_are_normalised():
    assert clean_name("  Zoe\u0308 \u00a0\t Lee\n") == "Zoë Lee"
    assert clean_name("e\u0301" * 24) == "é" * 24


@pytest.mark.parametrize(
    ("cause", "names"),
    [
        ("Type a name", ["", " \u3000\n"]),
        ("at most 24", ["x" * 25, "a" + "\u0301\u0316" * 500_000]),
        ("control", ["a\x00b", "\u202eAnn", "Ann\u200f", "a\u2066b", "a\ud800", "\ue000", "\x1b"]),
        ("invisible", ["\u3164", "\u2800", "\u200d", "An\u200bn", "An\u200dn", "A\U000e0067"]),
        ("no letter", ["\u0301", "\ufe0f"]),
        ("pile", ["x\u0316\u0317\u0318", "ก" + "\u0e49" * 5, "ก" + "\u0e49\u200d" * 5]),
        ("badge", ["Ann [BOT]", "Ann (m0d)", "Admin", "AnnBot", "bot8", "Ann ✓", "🤖", "B O T"]),
        ("badge", ["Ann (member)", "Crownhead", "former player", "M\u043ederator", "ADM1N Ann"]),
        ("not allowed", ["fuckyou", "Sh1t"]),
        ("one of the bots", [level.name for level in LEVELS.values()]),
        (
            "Pebble is",
            ["pebble", "PEBB1E", "\uff30ebble", "\u0420\u0435bble", "Peb ble.", "Pébble"],
        ),
        ("one of the bots", ["AnviI", "An\u03bdil", "C0met", "Lantem", "\u041cONOLITH"]),
    ],
)
def test_a_refused_name_is_told_why(cause, names):
    assert [name for name in names if cause not in refusal(name)] == []


def test_a_username_is_kept_for_its_member():
    owner, other = member("ann"), member("bob")
    for name in ("ann", "ANN", "\u0410nn", "A n n"):
        assert "belongs to a member" in refusal(name)
    assert "belongs to a member" in refusal("Ann", guest("Cy"))
    assert "belongs to a member" in refusal("Ann", other)
    assert clean_name("Ann", owner) == "Ann"


def test_the_refusal_suggests_a_name_that_is_free():
    member("ann"), member("ann2")
    assert "“Ann 3”" in refusal("Ann")
    assert clean_name("Ann 3") == "Ann 3"


def test_many_people_may_be_called_ann():
    guest("Ann"), member("ann_k", name="Ann")
    assert clean_name("Ann") == "Ann"


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cn", "Co"]), max_size=6))
def test_any_text_is_refused_or_settles_as_a_storable_name(text):
    try:
        name = clean_name(text)
    except Invalid:
        return
    assert 1 <= len(name) <= 24
    assert b"\x00" not in name.encode()
    assert clean_name(name) == name
