import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test import Client

from games import play
from games.engine.levels import LEVELS
from games.lib.refusals import Conflict, Forbidden, Invalid
from games.people.accounts import profiles
from games.people.alerts.kinds import opponent
from games.people.programs import bots, tokens
from games.people.ratings.models import Rating
from games.play.fair_play import StillPlaying, refuse_engine_help
from games.players import blocks
from games.players.identity import visitor
from games.players.models import Block, Player, User
from games.players.names import clean_name
from games.rules.rulesets import DEFAULT
from rooms.chat.messages import say
from rooms.display.inbox import received_by
from rooms.forms import RoomForm
from rooms.lobby import online, panel
from rooms.lobby.challenges import invitations
from rooms.models import Room
from rooms.moderation import reports, sanctions
from rooms.moderation.rulings import Ruling
from rooms.play import rematch
from tests.cast import client_of, guest, new_game, new_room, play_at_random, play_moves
from tests.notices import titles
from tests.rooms.moderation.support import logged_in, new_moderator
from tests.trophies.playing import settle_all
from trophies.models import Standing

pytestmark = pytest.mark.django_db

OPENING = "11-15 24-20 8-11 28-24"


def member(name):
    return guest(name, kind="member", user=User.objects.create(username=name.lower()))


def shown(response, name):
    return re.findall(rf'data-{name}="([^"]+)"', response.text)


def challenge(host, other, **fields):
    form = RoomForm({"opponent": "friend", "side": "first", "clock": "5+0"} | fields)
    assert form.is_valid()
    return invitations.challenge(host, other, form, "")


def fresh(row):
    row.refresh_from_db()
    return row


@pytest.fixture
def ann():
    return member("Ann")


@pytest.fixture
def made(ann):
    return bots.create(ann, "Tin Man")


@pytest.fixture
def bot(made):
    return made[0]


@pytest.fixture
def bob():
    return guest("Bob")


@pytest.fixture
def ruling():
    return Ruling(new_moderator(), "Be kind.")


def test_a_token_is_shown_once_and_a_second_press_makes_no_second_bot(ann):
    client = logged_in(ann.user)
    page = client.post("/account/bots/", {"name": "Tin Man"})
    [token], [public_id] = shown(page, "token"), shown(page, "bot")
    assert "no-store" in page["Cache-Control"]
    again = client.post("/account/bots/", {"name": "Tin Man"})
    assert again.status_code == 409
    for later in (again, client.get("/account/bots/"), client.get("/account/data.json")):
        assert public_id in later.text
        assert token not in later.text
    assert tokens.bot_for(token) == ann.bots.get()


def test_only_its_owner_replaces_revokes_or_deletes(ann, made, monkeypatch):
    (bot, first), ended = made, []
    monkeypatch.setattr("games.lib.broadcast.signed_out", ended.append)
    address, other = f"/account/bots/{bot.public_id}/", logged_in(member("Cat").user)
    for act in ("token/", "revoke/", "delete/"):
        assert other.post(address + act).status_code == 404
    client = logged_in(ann.user)
    [second] = shown(client.post(address + "token/"), "token")
    assert (tokens.bot_for(first), tokens.bot_for(second)) == (None, bot)
    client.post(address + "revoke/")
    assert (tokens.bot_for(second), ended) == (None, [bot.pk, bot.pk])
    assert "Make a token" in client.get("/account/bots/").text
    client.post(address + "delete/")
    assert (fresh(bot).kind, ann.bots.count()) == ("former", 0)


def test_a_guest_makes_no_bot(bob):
    assert client_of(bob).post("/account/bots/", {"name": "Tin Man"}).status_code == 403
    assert not Player.objects.filter(kind="program")


@pytest.mark.django_db(transaction=True)
def test_a_race_makes_three_at_most(ann):
    def make(name):
        with suppress(Conflict):
            bots.create(Player.objects.get(pk=ann.pk), name)
        connection.close()

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(make, ["Iron", "Zinc", "Lead", "Gold", "Brass"]))
    assert ann.bots.count() == 3


def test_a_bot_may_be_called_one_but_passes_for_nobody(ann):
    member("Cat")
    ours = LEVELS[1].name
    for name in (ours, f"{ours}Bot", f"{ours} (bot)", "Cat", "Admin Bot", "Bot", "a\u200bb", ""):
        with pytest.raises(Invalid):
            bots.create(ann, name)
    for name in ("AnnBot", "tin-bot", "Abbot"):
        assert bots.create(ann, name)[0].name == name
    with pytest.raises(Invalid):
        clean_name("Tin Man (bot)")


def test_a_bot_is_no_visitor_so_it_joins_no_queue_or_event(made):
    bot, token = made
    for client in (client_of(bot), Client(headers={"Authorization": f"Bearer {token}"})):
        assert visitor(client.get("/account/").wsgi_request) is None


def test_a_game_with_a_person_is_labelled_and_earns_nothing(bot, bob):
    room = challenge(bob, bot, rated="on")
    assert challenge(bob, bot, rated="on") == room
    invitations.accept(room.pk, bot)
    game = play_at_random(room.game, 12)
    assert (game.rated, game.bot_side) == (False, "")
    with pytest.raises(StillPlaying):
        refuse_engine_help(bob.pk, game.rules, [game.current_state().position])
    for act in (play.use_help, play.offer_takeback):
        with pytest.raises(Forbidden):
            act(game.pk, bob.pk)
    play.resign(game.pk, bot.pk)
    settle_all()
    with pytest.raises(Conflict, match="Challenge it again"):
        rematch.offer_or_accept(room.pk, bob)
    client = client_of(bob)
    page = client.get(room.get_absolute_url()).text
    for words in ("badge-bot", 'data-shortfall="program"', "Challenge again", "Tin Man (bot)"):
        assert words in page
    for address in (game.get_absolute_url(), f"/g/{game.public_id}.pdn"):
        assert "Tin Man (bot)" in client.get(address).text
    assert opponent(game, bob.pk)["name"] == "Tin Man (bot)"
    assert Standing.objects.get(player=bob).tallies == {"record.american.won": 1}
    assert (Rating.objects.count(), bob.awards.count(), bot.awards.count()) == (0, 0, 0)


def test_a_bot_is_not_challenged_to_rules_that_it_cannot_be_told(bot, bob):
    with pytest.raises(Invalid, match="rules as they stand"):
        challenge(bob, bot, jumps="optional")


def test_bots_are_rated_and_ranked_among_themselves(bot, client):
    other, _ = bots.create(member("Cat"), "Iron Lady")
    room = challenge(bot, other, rated="on")
    invitations.accept(room.pk, other)
    play.resign(play_moves(room.game, OPENING).pk, other.pk)
    settle_all()
    assert bot.ratings.get().mu > 1500 > other.ratings.get().mu
    assert "Iron Lady" in client.get(bot.get_absolute_url()).text
    assert "Tin Man" in client.get(f"/leaderboards/{DEFAULT.board}/bots/").text
    assert "Tin Man" not in client.get(f"/leaderboards/{DEFAULT.board}/").text


def test_two_bots_of_one_owner_play_unrated(ann, bot):
    other, _ = bots.create(ann, "Iron Lady")
    room = challenge(bot, other, rated="on")
    assert challenge(bot, other, rated="on") == room
    invitations.accept(room.pk, other)
    play.resign(play_moves(room.game, OPENING).pk, other.pk)
    settle_all()
    assert (fresh(room.game).rated, Rating.objects.count()) == (False, 0)


@pytest.mark.parametrize(("who", "whom"), [("bob", "ann"), ("ann", "bob")])
def test_the_lobby_hides_a_bots_game_as_it_would_its_owners(request, ann, bot, bob, who, whom):
    room = new_room(bot, guest("Cat"))
    play_moves(room.game, OPENING)
    Room.objects.update(public=True)
    blocks.add(*map(request.getfixturevalue, (who, whom)), Block.Kind.BLOCK)
    listing = panel.Lobby.read().listing
    seen = [room.code in listing.html(each.pk) for each in (bob, ann, guest("Dan"))]
    assert seen == [False, True, True]


def test_deleting_a_bot_sheds_no_report_and_frees_no_name_that_was_reset(ann, bot, bob, ruling):
    report = reports.report(new_room(bot, bob), bob, reports.Target(bot, None), "name")
    sanctions.reset_name(bot, ruling)
    profiles.delete(bot.pk)
    assert (fresh(report).accused, report.accused_name) == (ann, "Tin Man")
    with pytest.raises(Invalid):
        bots.create(ann, "Tin Man")


def test_the_bots_page_lists_those_online(ann, bot, bob):
    bots.create(ann, "Iron Lady")
    client = client_of(bob)
    with online.attending(bot.pk):
        assert shown(client.get("/practice/"), "bot") == [bot.public_id]
        blocks.add(bob, ann, Block.Kind.BLOCK)
        assert shown(client.get("/practice/"), "bot") == []


@pytest.mark.parametrize(("who", "whom"), [("bob", "bot"), ("bob", "ann"), ("ann", "bob")])
def test_a_block_holds_for_an_owners_bots(request, bot, bob, who, whom):
    challenge(bot, bob)
    blocks.add(*map(request.getfixturevalue, (who, whom)), Block.Kind.BLOCK)
    assert not received_by(bob.pk)
    for host, other in ((bob, bot), (bot, bob)):
        with pytest.raises(Forbidden):
            challenge(host, other, clock="3+2")


def test_muting_an_owner_hides_what_their_bot_says(ann, bot, bob):
    room, client = new_room(bob, bot), client_of(bob)
    say(room.pk, bot, "Beep beep", "")
    assert "Beep beep" in client.get(room.get_absolute_url()).text
    blocks.add(bob, ann, Block.Kind.MUTE)
    assert "Beep beep" not in client.get(room.get_absolute_url()).text


def test_an_owners_ban_ends_their_bots_games_and_lasts_as_long(ann, made, bob, ruling):
    bot, token = made
    game = play_moves(new_room(bot, bob).game, OPENING)
    ban = sanctions.ban_player(ann, ruling)
    assert (tokens.bot_for(token), fresh(game).result) == (None, "second")
    with pytest.raises(Forbidden):
        bots.create(ann, "Iron Lady")
    sanctions.undo_sanction(ban, ruling)
    assert tokens.bot_for(token) == bot


def test_a_bots_own_ban_outlasts_its_owners(ann, made, ruling):
    bot, token = made
    sanctions.ban_player(bot, ruling)
    assert titles(ann) == ["A moderator made a ruling that affects Tin Man (bot)"]
    sanctions.undo_sanction(sanctions.ban_player(ann, ruling), ruling)
    assert (tokens.bot_for(token), fresh(ann).is_banned) == (None, False)


def test_a_merge_keeps_the_bots_and_brings_them_a_guests_ban(ann, made, bob, ruling):
    assert not profiles.merge(ann.pk, member("Cat").pk)
    assert not profiles.merge(made[0].pk, ann.pk)
    sanctions.ban_player(bob, ruling)
    assert profiles.merge(bob.pk, ann.pk)
    assert (tokens.bot_for(made[1]), ann.bots.get()) == (None, made[0])


def test_deleting_the_owner_deletes_the_bot_and_its_loss_still_earns_nothing(ann, made, bob):
    bot, token = made
    game = play_at_random(new_game(bot, bob), 12)
    profiles.delete(ann.pk)
    settle_all()
    assert (tokens.bot_for(token), fresh(game).result) == (None, "second")
    assert (fresh(bot).name, bot.owner, bob.awards.count()) == ("Former player", None, 0)


def test_moderators_go_between_owner_and_bot(ann, bot, ruling):
    desk = logged_in(ruling.by)
    for one, other in ((ann, bot), (bot, ann)):
        page = desk.get(f"/admin/players/player/{one.pk}/change/")
        assert f"/admin/players/player/{other.pk}/" in page.text
