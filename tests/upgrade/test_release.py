"""A release's backup opens whole under today's code, and its games go on with its cookies.

`tests/upgrade/making.py` tells what the backup holds. The tests share one site, a room each.
"""

import json
import shutil

import pytest

from config import backups
from config.launcher.servers import private_database
from tests.cast import board_in, eventually, next_board
from tests.harness.command import Serve, crownhead
from tests.harness.environment import scratch_data_dir
from tests.upgrade.club import PASSWORD, RELEASES, Club

RELEASE = "9ebe2c3"
MADE = json.loads((RELEASES / f"{RELEASE}.json").read_text())
RENAMED_TABLES = {"chat_block": "players_block"}
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
TIMES = """
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'
"""


def make_an_hour_old(database):
    """Sessions, rooms and imports expire. An hour is longer than any clock, and none may fall."""
    [(age,)] = database.execute("SELECT now() - %s::timestamptz", [MADE["made_at"]])
    for table, column in database.execute(TIMES).fetchall():
        database.execute(
            f"""UPDATE "{table}" SET "{column}" = "{column}" + %s - interval '1 hour'
                WHERE "{column}" < '9000-01-01'""",
            [age],
        )


def rows_in(database):
    return {
        table: [row for (row,) in database.execute(f'SELECT to_jsonb(t) FROM "{table}" t')]
        for (table,) in database.execute(TABLES).fetchall()
    }


@pytest.fixture(scope="module")
def data():
    folder = scratch_data_dir()
    try:
        backups.restore(folder, RELEASES / f"{RELEASE}.tar.gz", replace=False)
        yield folder
    finally:
        shutil.rmtree(folder.path, ignore_errors=True)


@pytest.fixture(scope="module")
def migrated(data):
    """Every table's rows, before and after."""
    with private_database(data) as postgres, postgres.connect("crownhead") as database:
        make_an_hour_old(database)
        before = rows_in(database)
        result = crownhead("migrate", CROWNHEAD_DATA_DIR=data.path)
        assert result.returncode == 0, result.stderr
        return before, rows_in(database)


@pytest.fixture(scope="module")
def serve(data, migrated):
    with Serve(data.path, "--webs=1", "--bots=1") as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def club(serve):
    return Club(serve.url, MADE["cookies"], MADE["rooms"])


def game_id(title):
    return MADE["rooms"][title]["board"]["game"]


def test_the_backup_holds_every_kind_of_record(migrated):
    before, _ = migrated
    kinds = """players_user django_session games_move chat_message chat_block moderation_report
        moderation_sanction reviews_review imports_import ratings_rating trophies_award"""

    assert [kind for kind in kinds.split() if not before[kind]] == []


def test_every_stored_value_survives_the_migrations(migrated):
    before, after = migrated
    # Django's own record of which models there are.
    for table in before.keys() - {"django_content_type"}:
        now = after[RENAMED_TABLES.get(table, table)]
        lost = [row for row in before[table] if not any(row.items() <= n.items() for n in now)]
        assert not lost, table


def test_only_a_quick_match_gets_the_terms_for_strangers(migrated):
    _, after = migrated
    for game in after["games_game"]:
        terms = [game[k] for k in ("first_move_seconds", "claim_wait", "phrases_only", "listed")]
        quick = game["public_id"] == game_id("quick")
        assert terms == ([60, "stranger", True, True] if quick else [0, "friend", False, False])


@pytest.mark.parametrize("title", ["won", "drawn", "quarrel", "unsettled"])
def test_a_finished_game_keeps_its_result_and_replay(club, title):
    room = club.rooms[title]
    board = club.board(room["players"][0], title)

    for name in ("game", "fen", "side", "status", "result", "reason"):
        assert board[name] == room["board"][name]
    assert room["players"][1] in club.get("A stranger", f"/g/{game_id(title)}/").text


@pytest.mark.parametrize(
    "title", ["timed", "free capture", "small", "from a position", "one device", "quick", "muted"]
)
def test_a_live_game_goes_on_from_where_it_stood(club, title):
    name, then = club.rooms[title]["players"][0], club.rooms[title]["board"]
    now = club.board(name, title)
    for attribute in ("game", "fen", "ply", "turn", "side", "legal", "status"):
        assert now[attribute] == then[attribute]

    club.move(title)
    assert int(club.move(title)["ply"]) == int(then["ply"]) + 2


def test_a_draw_offer_still_stands_after_a_move_over_the_socket(club):
    """A tab left open has loaded no page since, so it holds only the release's cookie."""
    then = club.rooms["draw offered"]["board"]
    with club.people["Bob"].socket(f"/ws{club.path('draw offered')}") as socket:
        socket.send(json.dumps({"turn": then["turn"], "move": then["legal"].split()[0]}))
        next_board(socket, ply=int(then["ply"]) + 1)

    assert board_in(club.act("Cat", "draw offered", "draw").text)["reason"] == "agreement"


def test_other_offers_can_be_accepted(club):
    club.act("Dan", "takeback offered", "takeback")
    club.act("Cat", "rematch offered", "rematch")

    assert club.board("Cat", "takeback offered")["ply"] == "4"
    assert club.move("rematch offered")["ply"] == "1"


def test_a_waiting_room_takes_a_newcomer(club):
    club.post("Kim", "/join/", code=club.rooms["waiting"]["code"], name="Kim")

    assert club.move("waiting")["ply"] == "1"


def test_work_that_was_due_gets_done(club):
    eventually(lambda: club.board("Cat", "bot")["ply"] == "4", 60)
    eventually(lambda: "1581" in club.get("Ida", "/me/").text)


def test_chat_blocks_and_sanctions_hold(club):
    said = club.get("Ann", club.path("timed")).text
    assert "Ça va? &lt;b&gt;👍&lt;/b&gt;" in said
    assert "Eve" in club.get("Cat", "/blocked/").text
    assert "Hats again" in club.get("Mo", "/admin/moderation/report/1/change/").text

    banned = club.people["Eve"].post("/rooms/", name="Eve")
    muted = club.people["Fay"].post(f"{club.path('muted')}chat/", text="Hello")
    typed = club.people["Gus"].post(f"{club.path('quick')}chat/", text="Not a set phrase")
    assert (banned.status_code, muted.status_code, typed.status_code) == (403, 403, 422)


def test_a_member_keeps_their_password_ratings_review_and_import(club, migrated):
    club.post("Another browser", "/account/login/", username="ann", password=PASSWORD)
    for browser in ("Ann", "Another browser"):
        assert club.get(browser, "/account/data.json").json()["login"]["username"] == "ann"
        assert "1581" in club.get(browser, "/me/").text

    assert "accuracy" in club.get("Ann", f"/g/{game_id('won')}/").text.lower()
    for source in migrated[0]["imports_import"]:
        owner = "Ann" if source["player_id"] else "Nameless"
        assert source["public_id"] in club.get(owner, "/import/").text
