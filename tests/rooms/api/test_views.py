import pytest
from django.test import Client

from games import play
from games.play.live import read
from games.players.notices import worded
from rooms.api import events, shapes
from rooms.models import Room
from tests.cast import client_of, guest, new_room, play_moves
from tests.rooms.api.support import Bot


def challenge(person, bot, **fields):
    client_of(person).post(f"/p/{bot.player.public_id}/challenge/", fields)
    return Room.objects.filter(kept_for=bot.player).order_by("pk").last()


def in_game(bot, room, action, /, **fields):
    return bot.client.post(f"/api/bot/game/{room.game.public_id}/{action}", fields)


def test_the_api_takes_a_token_and_no_cookie(bot, ann):
    account = bot.client.get("/api/account").json()
    assert (account["username"], account["title"]) == ("Tin Man", "BOT")
    for client in (client_of(ann), Client(headers={"Authorization": "Bearer ünknown"})):
        response = client.get("/api/account")
        assert (response.status_code, response.json()["code"]) == (401, "api-bad-token")
    assert bot.client.post("/api/account").status_code == 405
    assert bot.client.post("/api/nothing").json()["code"] == "api-no-route"


def test_a_token_works_only_under_api_and_in_its_own_games(bot, ann, bob):
    own, theirs = new_room(ann, bot.player), new_room(ann, bob)
    assert Client(headers=bot.headers).post(f"/r/{own.code}/resign/").status_code == 403
    for action in ("resign", "abort", "draw/yes", "chat"):
        assert in_game(bot, theirs, action, text="Hello!").status_code == 404
    assert bot.client.get(f"/api/bot/game/{theirs.game.public_id}").status_code == 404
    assert bot.client.post(f"/api/challenge/{theirs.game.public_id}/accept").status_code == 404
    listed = bot.client.get("/api/account/playing").json()["nowPlaying"]
    assert [game["gameId"] for game in listed] == [own.game.public_id]


def test_a_flood_gets_429(bot, settings):
    settings.RATE_LIMITS = True
    *_, last = (bot.client.get("/api/account") for _ in range(101))
    assert (last.status_code, "Retry-After" in last) == (429, True)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"clock": "3+2"}, {"speed": "blitz", "initialFen": "startpos", "color": "white"}),
        ({"clock": "60/move"}, {"speed": "classical"}),
        ({"clock": "3d/move"}, {"timeControl": {"type": "correspondence", "daysPerTurn": 3}}),
        ({"clock": "none"}, {"timeControl": {"type": "unlimited"}}),
        ({"variant": "russian", "fen": "W:Wg1:Bb8"}, {"initialFen": "W:W32:B1"}),
    ],
)
def test_a_challenge_is_told_in_the_protocols_terms(bot, ann, fields, told):
    challenge(ann, bot, **{"variant": "international", "side": "first"} | fields)
    (event,) = events.news(bot.player, {})[1]
    assert told.items() <= event["challenge"].items()


def test_what_the_protocol_cannot_say_is_refused(bot, ann):
    for option in ({"jumps": "optional"}, {"jumps": "huff"}, {"free_capture": "on"}):
        assert challenge(ann, bot, variant="nigerian", **option) is None
    room = new_room(ann, bot.player)
    play_moves(room.game, "11-15")
    assert client_of(ann).post(f"/r/{room.code}/takeback/offer/").status_code == 403


def test_the_challenger_learns_why_a_bot_declined(bot, ann):
    room = challenge(ann, bot)
    agenda, _ = events.news(bot.player, {})
    for _ in range(2):
        path = f"/api/challenge/{room.game.public_id}/decline"
        assert bot.client.post(path, {"reason": "variant"}).json() == {"ok": True}
    assert worded(ann.notices.get()).title.endswith("does not play these rules")
    assert [each["type"] for each in events.news(bot.player, agenda)[1]] == ["challengeDeclined"]


def test_one_bot_challenges_another(bot):
    other = Bot("Scarecrow")
    fields = {"clock.limit": 180, "clock.increment": 2, "color": "black", "rated": "true"}
    made = bot.client.post("/api/challenge/scarecrow", fields).json()["challenge"]
    assert bot.client.post(f"/api/challenge/{made['id']}/accept").status_code == 400
    for _ in range(2):
        assert other.client.post(f"/api/challenge/{made['id']}/accept").status_code == 200
    whole = bot.client.get(f"/api/bot/game/{made['id']}").json()
    assert (whole["black"]["name"], whole["rated"]) == ("Tin Man", True)
    assert whole["clock"] == {"initial": 180_000, "increment": 2000}


def test_a_bad_challenge_names_its_cause(bot, ann):
    path = f"/api/challenge/{ann.public_id}"
    for fields, code in [
        ({"clock.limit": 90}, "api-bad-clock"),
        ({"days": 99}, "clock-move-days"),
        ({"variant": "frisian"}, "rules-unknown"),
        ({"color": "red"}, "api-bad-choice"),
    ]:
        response = bot.client.post(path, fields)
        assert (response.status_code, response.json()["code"]) == (400, code)
    assert bot.client.post("/api/challenge/no%00body").status_code == 404
    assert not Room.objects.exists()


def test_a_namesake_is_not_taken_for_the_bot(bot):
    room = new_room(guest("tin man"), bot.player, variant="international")
    whole = shapes.game_full(read(room.game_id), bot.player)
    assert whole["white"]["name"].lower() != whole["black"]["name"].lower() == "tin man"


def test_abort_never_loses_a_game_that_has_begun(bot, ann):
    fresh, begun = new_room(ann, bot.player), new_room(ann, bot.player)
    play_moves(begun.game, "11-15 23-19")
    assert [in_game(bot, room, "abort").status_code for room in (fresh, begun)] == [200, 400]
    play.offer_draw(begun.game_id, ann.pk)
    assert [in_game(bot, begun, each).status_code for each in ("draw/no", "resign")] == [200, 200]
    assert [read(room.game_id).game.result for room in (fresh, begun)] == ["aborted", "first"]
    assert "11-15 23-19" in Client().get(f"/game/export/{begun.game.public_id}").text
    assert Client().get(f"/{begun.game.public_id}/white").url == begun.game.get_absolute_url()


def test_chat_has_a_persons_filters_and_a_refused_greeting_stops_no_client(bot, ann, settings):
    friends, strangers = new_room(ann, bot.player), new_room(ann, bot.player, public=True)
    refused = in_game(bot, strangers, "chat", room="player", text="Hi! I'm a bot.")
    assert (refused.status_code, refused.json()["ok"]) == (200, False)
    assert in_game(bot, strangers, "chat", room="spectator", text="Hello!").json()["ok"] is False
    assert not strangers.messages.exists()
    in_game(bot, friends, "chat", text="oh shit")
    (line,) = bot.client.get(f"/api/bot/game/{friends.game.public_id}/chat").json()
    assert line["text"].startswith("oh ")
    assert "shit" not in line["text"]
    settings.RATE_LIMITS = True
    assert [in_game(bot, friends, "chat", text="Hi").status_code for _ in range(11)][-1] == 429
