from datetime import timedelta
from functools import partial
from itertools import product

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.learn.analysis.models import Study
from games.models import Game
from games.players.identity import rename
from games.players.models import FOR_GOOD, Player, User
from rooms.chat.messages import say
from rooms.chat.models import Message
from rooms.chat.people import Target
from rooms.events.models import Event
from rooms.models import Room
from rooms.moderation import group, reports
from rooms.moderation.admin.acts import ACTS
from rooms.moderation.admin.records import RecordAdmin
from rooms.moderation.models import Report
from rooms.moderation.sanctions import mute_player
from rooms.play import closure
from tests.cast import guest, new_room, play_moves
from tests.games.learn.analysis.support import new_study
from tests.notices import told
from tests.rooms.chat.support import pushed_to
from tests.rooms.moderation.support import logged_in, titles
from tests.rooms.sockets.test_races import together

READ_ONLY = [model for model, each in admin.site._registry.items() if isinstance(each, RecordAdmin)]
SWISS = {"format": "swiss", "variant": "american", "clock": "none"}


def page_of(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def act_url(name, record):
    return f"{reverse(f'admin:{name}')}?id={record.pk}"


@pytest.fixture
def records(room, ann, bob, ruling):
    """One of each kind, all about Bob."""
    message = say(room.pk, bob, "Rude words")
    report = reports.report(room, ann, Target(bob, message), "abuse")
    sanction = mute_player(bob, ruling, timezone.now() + timedelta(minutes=1))
    bob.notices.all().delete()
    event = Event.objects.create(title="Rude night", organiser=bob, round=1, **SWISS)
    first, second = (event.entrants.create(player=player, seed=1) for player in (ann, bob))
    event.pairings.create(round=1, board=1, first=first, second=second, room=room, game=room.game)
    study, entry = new_study(bob), LogEntry.objects.get()
    each = (event, room, room.game, bob, message, report, sanction, study, entry)
    return {type(record): record for record in each}


TOLD = {
    "hide_message": "A moderator hid your message",
    "hide_study": "A moderator hid one of your studies",
    "restore_study": "A moderator restored your study",
    "close_room": "A moderator closed room",
    "close_event": "A moderator closed event",
    "reset_event_names": "A moderator reset the names",
    "abort_game": "A moderator aborted your game",
    "reset_name": "A moderator changed your name to Player",
    "mute_player": "A moderator has muted you for good",
    "ban_player": "A moderator has banned you for good",
    "undo_sanction": "A moderator lifted your mute",
    "dismiss_report": None,
}


@pytest.mark.parametrize("name", [name for name, act in ACTS.items() if act.model is not Study])
def test_each_act_needs_a_reason_and_is_told_shown_and_logged(name, records, desk, mo, bob):
    def versions():
        return Room.objects.values_list("version", "game__version").get()

    url, before = act_url(name, records[ACTS[name].model]), versions()
    assert desk.get(url).status_code == 200
    for reason in (" ", "\0", "x" * 301):
        assert "errorlist" in desk.post(url, {"reason": reason, "hours": "for-good"}).text
    assert (LogEntry.objects.count(), versions()) == (1, before)

    assert desk.post(url, {"reason": "Because <b>", "hours": "for-good"}).status_code == 302
    entry = LogEntry.objects.latest("pk")
    assert (entry.user, entry.change_message.endswith(": Because <b>")) == (mo, True)
    if TOLD[name]:
        (notice,) = told(bob, style="warning")
        assert (notice.title.startswith(TOLD[name]), notice.body) == (True, "Because <b>")
        assert versions() > before


@pytest.mark.parametrize("name", ["hide_message", "close_room", "abort_game", "undo_sanction"])
def test_doing_it_twice_is_refused_in_words_and_told_once(name, records, desk, bob):
    url = act_url(name, records[ACTS[name].model])
    desk.post(url, {"reason": "Once"})
    assert 'class="error"' in desk.post(url, {"reason": "Twice"}, follow=True).text
    assert (len(titles(bob)), LogEntry.objects.count()) == (1, 2)


def test_a_hidden_message_is_gone_from_the_room(room, ann, bob, desk):
    message = say(room.pk, bob, "Rude words")
    desk.post(act_url("hide_message", message), {"reason": "No."})
    assert "A moderator hid a message" in pushed_to(ann, room)
    dialog = desk.get(f"/r/{room.code}/").text
    assert "Rude words" not in pushed_to(ann, room) + pushed_to(bob, room) + dialog


def test_several_rows_can_be_acted_on_at_once_for_a_chosen_time(ann, bob, desk):
    chosen = {"action": "ban_player", "_selected_action": [ann.pk, bob.pk]}
    asking = desk.post(page_of(Player, "changelist"), chosen).url
    assert desk.post(asking, {"reason": "Spam", "hours": "168"}).url == page_of(
        Player, "changelist"
    )
    for player in Player.objects.filter(pk__in=[ann.pk, bob.pk]):
        assert timezone.now() + timedelta(days=6) < player.banned_until < FOR_GOOD


def test_an_act_leads_back_only_to_this_site(ann, desk):
    url = act_url("reset_name", ann) + "&next=//elsewhere.invalid/"
    assert desk.post(url, {"reason": "No."}).url == "/admin/"


def test_staff_outside_the_group_and_visitors_can_do_nothing(records, client):
    staff = logged_in(User.objects.create(username="new", is_staff=True))
    for name, act in ACTS.items():
        url = act_url(name, records[act.model])
        assert staff.post(url, {"reason": "No.", "hours": "1"}).status_code == 403
        assert client.post(url, {"reason": "No.", "hours": "1"}).url.startswith("/admin/login/")
    assert {staff.get(page_of(model, "changelist")).status_code for model in READ_ONLY} == {403}
    assert LogEntry.objects.count() == 1


def test_even_a_superuser_can_only_read_the_records(records):
    root = logged_in(User.objects.create(username="root", is_staff=True, is_superuser=True))
    assert set(records) == set(READ_ONLY)
    for model, record in records.items():
        assert root.get(page_of(model, "change", record.pk)).status_code == 200
        changes = [page_of(model, page, record.pk) for page in ("change", "delete")]
        for url in (*changes, page_of(model, "add")):
            assert root.post(url, {"post": "yes"}).status_code == 403
        chosen = {"action": "delete_selected", "_selected_action": record.pk, "post": "yes"}
        root.post(page_of(model, "changelist"), chosen)
        assert model.objects.filter(pk=record.pk).exists()


def test_a_moderator_cannot_reach_logins_or_groups(mo, desk):
    mo.user_permissions.set(Permission.objects.filter(codename__endswith="_user"))
    for record in (mo, Group.objects.get()):
        url = page_of(type(record), "change", record.pk)
        assert desk.get(url).status_code == desk.post(url, {"is_superuser": 1}).status_code == 403
    assert desk.get(f"/admin/players/user/{mo.pk}/password/").status_code == 403


def test_a_superuser_makes_a_moderator_but_cannot_delete_a_login(db):
    root = logged_in(User.objects.create(username="root", is_staff=True, is_superuser=True))
    user = User.objects.create(username="mia")
    rights = {"username": "mia", "is_active": 1, "is_staff": 1, "groups": Group.objects.get().pk}
    root.post(page_of(User, "change", user.pk), rights)
    assert logged_in(user).get(page_of(Room, "changelist")).status_code == 200
    assert root.post(page_of(User, "delete", user.pk), {"post": "yes"}).status_code == 403


def test_migrating_puts_the_groups_permissions_right(db):
    moderators = Group.objects.get(name="Moderators")
    moderators.permissions.set(Permission.objects.filter(codename="change_user"))
    emit_post_migrate_signal(0, False, "default")
    held = set(moderators.permissions.values_list("content_type__app_label", "codename"))
    assert held == {(app, name) for app, names in group.PERMISSIONS.items() for name in names}
    assert {name.split("_")[0] for _, name in held}.isdisjoint({"add", "change", "delete"})


def test_rooms_are_found_by_code_player_state_and_reports(records, bob, desk):
    def found(**query):
        return set(desk.get(page_of(Room, "changelist"), query).context["cl"].result_list)

    room, waiting, closed = records[Room], new_room(guest("Zoë O'Neil")), new_room(guest("Cy"))
    closure.close(closed.pk, Room.Closure.MODERATOR)
    assert found(q=room.code.lower()) == found(q=f"https://x.invalid/r/{room.code}/") == {room}
    assert found(q=bob.public_id) == found(state="playing") == found(reports="open") == {room}
    assert found(q="zoë o'n") == found(state="waiting") == {waiting}
    assert (found(state="moderator"), found(state="over"), found(q="%")) == ({closed}, set(), set())


def test_a_rooms_page_shows_its_board_moves_and_chat(records, desk):
    play_moves(records[Game], "11-15 23-19")
    text = desk.get(page_of(Room, "change", records[Room].pk)).text
    assert all(each in text for each in ("piece first s15", "<li>23-19</li>", "Rude words"))


@pytest.mark.parametrize("model", READ_ONLY, ids=lambda model: model.__name__)
def test_every_list_searches_and_survives_bad_input(records, desk, model):
    url = page_of(model, "changelist")
    assert records[model] in desk.get(url, {"q": "bob"}).context["cl"].result_list
    for query in ("q=%00", "state=%00", "p=" + "9" * 30, "o=99.x", "id__gt=%00", "q=" + "x" * 5000):
        assert desk.get(f"{url}?{query}").status_code in (200, 302, 400)
    for key in ("%00", "9" * 30, "²"):
        assert desk.get(f"{url}{key}/change/").status_code == 302
        assert desk.get(f"{reverse('admin:ban_player')}?id={key}").status_code == 404


@pytest.mark.parametrize("hours", ["24", "for-good"])
def test_one_undo_lifts_a_ban_that_was_clicked_twice(ann, desk, hours):
    for _ in range(2):
        desk.post(act_url("ban_player", ann), {"reason": "Spam", "hours": hours})
    desk.post(act_url("undo_sanction", ann.sanctions.get()), {"reason": "Sorry"})
    assert not Player.objects.get(pk=ann.pk).is_banned


@pytest.mark.parametrize("at_once", [False, True], ids=["in turn", "at once"])
def test_a_double_click_does_each_act_once(transactional_db, records, mo, bob, at_once):
    desks = [logged_in(mo), logged_in(mo)]
    first = ["hide_message", "abort_game"]
    for name in [*first, *(name for name in ACTS if name not in first)]:
        record = records[ACTS[name].model]
        if name == "dismiss_report":
            record = reports.report(records[Room], None, Target(bob), "spam")
        logged = LogEntry.objects.exclude(change_message__startswith="Acted on")
        before = logged.count(), len(titles(bob))
        fields = {"reason": "Twice", "hours": "24"}
        clicks = [partial(click, desk, act_url(name, record), fields) for desk in desks]
        assert (together(*clicks) if at_once else [each() for each in clicks]) == [302, 302]
        after = logged.count(), len(titles(bob))
        assert after == (before[0] + 1, before[1] + bool(TOLD[name])), name


def click(desk, url, fields):
    try:
        return desk.post(url, fields).status_code
    finally:
        connection.close()


def test_an_old_tab_does_not_reset_a_name_that_it_never_showed(ann, desk):
    url, field = act_url("reset_name", ann), f"shown-{ann.pk}"
    assert f'name="{field}" value="Ann"' in desk.get(url).text
    rename(ann, "Polite")
    answer = desk.post(url, {"reason": "Rude", field: "Ann"}, follow=True)
    assert "left as it is" in answer.text
    assert Player.objects.get(pk=ann.pk).name == "Polite"


def test_search_takes_usernames_links_codes_and_words(records, bob, desk):
    def finds(model, term):
        found = desk.get(page_of(model, "changelist"), {"q": term}).context["cl"].result_list
        assert set(found).isdisjoint([other, other.game, other.host, chatter]), (model, term)
        return records[model] in found

    other = new_room(guest("Cy"))
    chatter = say(other.pk, other.host, "Hello")
    Player.objects.filter(pk=bob.pk).update(user=User.objects.create(username="robert_k"))
    merged = guest("Former player", kind="former", merged_into=bob)
    site, room = "https://crownheads.invalid", records[Room]
    profile, game = site + bob.get_absolute_url(), f"{site}/g/{room.game.public_id}"
    people = ["Robert_K", f"{profile}#trophies", f"{profile}?page=2", merged.get_absolute_url()]
    places = [room.code.lower(), f"{site}/r/{room.code}/?a=b", f"{game}/#4", f"{game}.pdn"]
    cases = [
        *product(READ_ONLY, people),
        *product([Room, Game, Player, Message, Report], places),
        *product([Message, Report], ["WORDS"]),
    ]
    assert [case for case in cases if not finds(*case)] == []
