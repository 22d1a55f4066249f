"""On running sites, since streams and moves do not pass through Django's handler."""

from contextlib import ExitStack

import pytest

from games import play
from games.people.programs import tokens
from rooms.api.lines import MOST_STREAMS
from rooms.api.models import Line
from rooms.chat.messages import say
from rooms.lobby import online
from tests.cast import eventually, guest, new_room, play_moves
from tests.harness.site import Site
from tests.rooms.api.support import Bot, until
from tests.rooms.api.test_moves import FORK


def challenge(site, bot):
    fields = {"name": "Ann", "variant": "international", "clock": "10+0", "side": "first"}
    page = site.visitor().post(f"/p/{bot.player.public_id}/challenge/", **fields)
    page.raise_for_status()
    return bot.player.memberships.get().room


def test_a_bot_hears_a_game_from_its_challenge_to_its_end(site, site_db):
    bot = Bot()
    with bot.stream(site) as events:
        room = challenge(site, bot)
        game, member = room.game, room.members.filter(player=bot.player)
        assert next(events)["challenge"]["id"] == game.public_id
        bot.ask(site, "POST", f"challenge/{game.public_id}/accept")
        assert until(events, type="gameStart")["game"]["color"] == "black"
        with bot.stream(site, game) as lines:
            assert next(lines)["state"]["wtime"] == 600_000
            eventually(lambda: member.get().away_since is None)
            play_moves(game, "32-28")
            until(lines, moves="3228")
            refused = bot.move(site, game, "1822x")
            assert (refused.status_code, refused.json()["code"]) == (400, "api-move-malformed")
            assert bot.move(site, game, "1923?offeringDraw=true").json() == {"ok": True}
            until(lines, moves="3228 1923", bdraw=True)
            say(room.pk, room.host, "Good luck!")
            assert until(lines, type="chatLine")["text"] == "Good luck!"
            play.resign(game.pk, room.host_id)
            assert [(line["status"], line["winner"]) for line in lines][-1] == ("resign", "black")
        assert next(events)["type"] == "gameFinish"
        tokens.revoke(bot.player)
        assert list(events) == []
    assert bot.move(site, game, "1822").status_code == 401
    assert bot.ask(site, "GET", "stream/event").status_code == 401


def test_streams_are_capped_and_hold_no_place_at_the_door(site, site_db):
    bot = Bot()
    with ExitStack() as streams:
        for _ in range(MOST_STREAMS):
            streams.enter_context(bot.stream(site))
        assert bot.ask(site, "GET", "stream/event").status_code == 429
        assert bot.ask(site, "GET", "account").status_code == 200
    eventually(lambda: not Line.objects.filter(bot=bot.player).exists())


@pytest.fixture(scope="module")
def two_processes():
    with Site(webs=2, lanes=[], env={"CROWNHEAD_RATE_LIMITS": "on"}) as site:
        yield site


@pytest.fixture
def pair(two_processes, django_db_blocker):
    with django_db_blocker.unblock(), two_processes.orm():
        yield two_processes


@pytest.mark.sweep
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_game_and_half_a_capture_outlive_their_process(pair, ending):
    bot, (lasting, doomed) = Bot(), pair.webs
    game = new_room(bot.player, guest(), variant="international", fen=FORK).game
    with bot.stream(lasting) as events:
        until(events, type="gameStart")
        with bot.stream(doomed, game) as lines:
            next(lines)
            assert bot.move(doomed, game, "4637").ok
            getattr(doomed, ending)()
            assert until(events, type="gameStart")["game"]["id"] == game.public_id
        assert bot.move(lasting, game, "3728").ok
        doomed.start()
        assert bot.move(doomed, game, "2817").ok
        with bot.stream(doomed, game) as lines:
            assert next(lines)["state"]["moves"] == "4637 3728 2817"


@pytest.mark.sweep
def test_streams_go_on_without_redis(pair):
    bot, ann = Bot(), guest()
    with bot.stream(pair) as events:
        eventually(lambda: bot.player in online.bots())
        pair.redis.stop()
        try:
            game = new_room(ann, bot.player).game
            until(events, type="gameStart")
            with bot.stream(pair, game) as lines:
                next(lines)
                play_moves(game, "11-15")
                until(lines, moves="1115")
                tokens.issue(bot.player)
                assert all(line["type"] == "gameState" for line in lines)
            assert list(events) == []
        finally:
            pair.redis.start()


@pytest.mark.sweep
def test_a_games_second_stream_ends_its_first(pair):
    bot = Bot()
    game = new_room(guest(), bot.player).game
    with bot.stream(pair.webs[0], game) as first, bot.stream(pair.webs[1], game) as second:
        assert "gameFull" in [line["type"] for line in first]
        play_moves(game, "11-15")
        until(second, moves="1115")


@pytest.mark.sweep
def test_a_flood_of_moves_gets_429(pair):
    bot = Bot()
    game = new_room(guest(), bot.player).game
    statuses = (bot.move(pair, game, "2218").status_code for _ in range(600))
    assert next(status for status in statuses if status != 400) == 429
