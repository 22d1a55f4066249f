"""A release's backup opens whole under today's code, and its games go on with its cookies.

`tests/upgrade/making.py` tells what the backup holds. A release's tests share one site, a room
each.
"""

import html
import json
import shutil

import pytest

from config.server import autobackup, backups
from config.server.launcher.servers import private_database
from tests.cast import board_in, eventually, next_board
from tests.harness.command import Serve, crownhead
from tests.harness.environment import scratch_data_dir
from tests.harness.push import PUSH_KEY, PushService
from tests.upgrade.club import LATEST, PASSWORD, RELEASES, Club

FIRST = "9ebe2c3"
RENAMED_TABLES = {"chat_block": "players_block"}
CHANGED = {
    ("imports_import", "expires_at"),  # Imports no longer expire.
    ("imports_import", "error"),  # In these two, no error is now null.
    ("imports_entry", "error"),
    ("players_notice", "title"),  # It refers to the player whom it names.
    ("alerts_alert", "title"),  # These two are among its values.
    ("alerts_alert", "body"),
    ("games_game", "ending_plies"),  # It became `limit_plies`, a count for each limit.
}
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
TIMES = """
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'
"""

since_the_latest = pytest.mark.parametrize("release", [LATEST], indirect=True)


def make_an_hour_old(database, made):
    """Sessions and rooms expire. An hour is longer than any clock, and none may fall."""
    [(age,)] = database.execute("SELECT now() - %s::timestamptz", [made["made_at"]])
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


@pytest.fixture(scope="module", params=[LATEST, FIRST])
def release(request):
    return request.param


@pytest.fixture(scope="module")
def made(release):
    return json.loads((RELEASES / f"{release}.json").read_text())


@pytest.fixture(scope="module")
def push(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def phone(push):
    return push.new_device()


@pytest.fixture(scope="module")
def data(release):
    folder = scratch_data_dir()
    try:
        backups.restore(folder, RELEASES / f"{release}.tar.gz", replace=False)
        if release == LATEST:
            # So these tests play on from a backup of `serve`'s own making.
            with private_database(folder):
                autobackup.before_migrating(folder)
            [own] = autobackup.folder_of(folder).iterdir()
            backups.restore(folder, own, replace=True)
            assert backups.is_whole(own)
        yield folder
    finally:
        shutil.rmtree(folder.path, ignore_errors=True)


@pytest.fixture(scope="module")
def migrated(release, made, data, phone):
    """Every table's rows, before and after."""
    with private_database(data) as postgres, postgres.connect("crownhead") as database:
        make_an_hour_old(database, made)
        if release != FIRST:
            moved = "endpoint = %(endpoint)s, p256dh = %(p256dh)s, auth = %(auth)s"
            database.execute(f"UPDATE alerts_subscription SET {moved}", phone.fields)
        before = rows_in(database)
        result = crownhead("migrate", CROWNHEAD_DATA_DIR=data.path)
        assert result.returncode == 0, result.stderr
        return before, rows_in(database)


@pytest.fixture(scope="module")
def serve(data, migrated, push):
    env = push.env | {"CROWNHEAD_PUSH_KEY": ""}
    with Serve(data.path, "--webs=1", "--bots=1", **env) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def club(serve, made):
    return Club(serve.url, made["cookies"], dict(made["rooms"]))


def game_id(made, title):
    return made["rooms"][title]["board"]["game"]


def test_the_backup_holds_every_kind_of_record(release, migrated):
    before, _ = migrated
    kinds = """players_user django_session games_move chat_message moderation_report
        moderation_sanction reviews_review imports_import ratings_rating trophies_award """
    if release == FIRST:
        kinds += "chat_block"
    else:
        kinds += """players_block players_notice events_pairing trophies_eventfact analysis_study
            puzzles_attempt puzzles_dailysolve puzzles_mistake lessons_progress alerts_alert"""

    assert [kind for kind in kinds.split() if not before[kind]] == []


def test_every_stored_value_survives_the_migrations(migrated):
    before, after = migrated
    lost = set()
    # Django's own record of which models there are.
    for table in before.keys() - {"django_content_type"}:
        now = after[RENAMED_TABLES.get(table, table)] or [{}]
        for row in before[table]:
            missing = ([k for k in row if k not in new or new[k] != row[k]] for new in now)
            lost |= {(table, column) for column in min(missing, key=len)}

    assert lost - CHANGED == set()


def test_imports_that_were_read_whole_gain_no_error(migrated):
    for table in ("imports_import", "imports_entry"):
        assert [{row["error"] for row in rows[table]} for rows in migrated] == [{""}, {None}]


def test_only_a_quick_match_gets_the_terms_for_strangers(made, migrated):
    _, after = migrated
    games = {game["public_id"]: game for game in after["games_game"]}
    # Later releases give set phrases to a public room and a challenge too.
    for title in made["rooms"].keys() - {"waiting", "challenge"}:
        game = games[game_id(made, title)]
        terms = [game[k] for k in ("first_move_seconds", "claim_wait", "phrases_only", "listed")]
        quick = title == "quick"
        assert terms == ([60, "stranger", True, True] if quick else [0, "friend", False, False])


@pytest.mark.parametrize("title", ["won", "drawn", "quarrel", "unsettled"])
def test_a_finished_game_keeps_its_result_and_replay(club, made, title):
    room = club.rooms[title]
    board = club.board(room["players"][0], title)

    for name in ("game", "fen", "side", "status", "result", "reason"):
        assert board[name] == room["board"][name]
    assert room["players"][1] in club.get("A stranger", f"/g/{game_id(made, title)}/").text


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


def test_the_running_site_has_a_backup_of_its_own(serve, data):
    eventually(lambda: autobackup.last_good(data))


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


def test_a_member_keeps_their_password_ratings_review_and_import(club, made, migrated):
    club.post("Another browser", "/account/login/", username="ann", password=PASSWORD)
    for browser in ("Ann", "Another browser"):
        assert club.get(browser, "/account/data.json").json()["login"]["username"] == "ann"
        assert "1581" in club.get(browser, "/me/").text

    assert "accuracy" in club.get("Ann", f"/g/{game_id(made, 'won')}/").text.lower()
    for source in migrated[0]["imports_import"]:
        owner = "Ann" if source["player_id"] else "Nameless"
        assert source["public_id"] in club.get(owner, "/import/").text


@since_the_latest
@pytest.mark.parametrize("title", ["Finished Swiss", "Finished knockout"])
def test_a_finished_event_keeps_its_places_and_results(club, made, title):
    then = made["events"][title]
    now = club.event(then["code"])

    assert now["status"] == "over"
    for old, new in zip(then["standings"], now["standings"], strict=True):
        assert old.items() <= new.items()
    results = [
        [game["result"] for games in each["rounds"] for game in games] for each in (then, now)
    ]
    assert results[0] == results[1]


@since_the_latest
def test_a_running_event_is_played_to_its_end(club, made):
    code = made["events"]["Running Swiss"]["code"]
    club.win_round(code)

    eventually(lambda: club.event(code)["status"] == "over")
    assert sum(line["points"] for line in club.event(code)["standings"]) == 6


@since_the_latest
def test_a_challenge_can_be_accepted(club):
    assert "Uma challenges you" in club.post("Vic", "/notices/").text
    club.act("Vic", "challenge", "challenge/accept")

    assert club.move("challenge")["ply"] == "1"


@since_the_latest
def test_a_game_over_days_sends_its_waiting_alert_and_goes_on(club, data, phone):
    eventually(lambda: phone.received)

    assert data.read_key("push-key") == PUSH_KEY
    assert (phone.titles, phone.received[0]["link"]) == (
        ["Your turn against Vic"],
        club.path("over days"),
    )
    assert phone.received[0]["body"] == "American"
    assert club.move("over days")["ply"] == "5"


@since_the_latest
def test_a_study_opens_and_its_owner_can_save_it_again(club, made, migrated):
    [study], url = migrated[0]["analysis_study"], made["pages"]["study"]
    exported = club.get("A stranger", f"{url.rstrip('/')}.pdn").text
    saved = club.post(
        "Pam", f"{url}save/", tree=json.dumps(study["document"]), title="Openings II", version=1
    )

    for words in ("Ça commence", "Old Faithful", "Or the Single Corner", "22-18"):
        assert words in exported
    assert saved.json()["version"] == 2


@since_the_latest
def test_second_devices_are_still_the_same_players(club):
    assert club.get("Ann's phone", "/account/data.json").json()["login"]["username"] == "ann"
    assert "Openings" in club.get("Pam's phone", "/account/data.json").text


@since_the_latest
def test_lessons_and_notices_are_where_they_were(club, migrated):
    [pam] = [row["id"] for row in migrated[0]["players_player"] if row["name"] == "Pam"]
    titles = [row["title"] for row in migrated[0]["players_notice"] if row["player_id"] == pam]
    toasts = html.unescape(club.post("Pam", "/notices/").text)

    assert titles
    assert [title for title in titles if title not in toasts] == []
    assert '"at": 2' in club.get("Pam", "/learn/american/moving/").text


@since_the_latest
def test_a_set_phrase_is_still_in_its_senders_data(club):
    assert "Good luck!" in club.get("Gus", "/account/data.json").text
