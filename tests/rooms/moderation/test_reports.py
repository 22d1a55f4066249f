from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.players.identity import rename
from rooms.chat.messages import say
from rooms.chat.models import Message
from rooms.models import Room
from rooms.moderation.interventions import hide_message
from rooms.moderation.models import Report
from rooms.moderation.views import NAMELESS_REPORTS
from rooms.play import closure
from tests.cast import guest, new_game
from tests.rooms.chat.support import post, spectator
from tests.rooms.moderation.support import titles

QUEUE = "/admin/moderation/report/"


def test_a_report_keeps_its_context_when_the_author_renames_and_leaves(room, ann, bob, desk):
    say(room.pk, ann, "Good luck")
    message = say(room.pk, bob, "you are shit")
    post(ann, room, "report", message=message.pk, reason="abuse", details="<i>Twice</i>")
    rename(bob, "Innocent")
    profiles.delete(bob.pk)
    report = Report.objects.get()
    assert [(line["name"], line["typed"], line["reported"]) for line in report.transcript] == [
        ("Ann", "Good luck", False),
        ("Bob", "you are shit", True),
    ]
    for page in (QUEUE, f"{QUEUE}{report.pk}/change/"):
        text = desk.get(page).text
        assert all(words in text for words in ("you are shit", "Bob", "&lt;i&gt;Twice"))


def test_later_chatter_cannot_push_the_accuseds_words_out_of_a_report(room, ann, bob):
    say(room.pk, bob, "Threat")
    Message.objects.bulk_create(Message(room=room, author=ann, typed=n) for n in range(60))
    post(ann, room, "report", player=bob.public_id, reason="unsafe")
    assert Report.objects.get().transcript[0]["typed"] == "Threat"


def test_a_report_needs_a_reason_and_a_sound_note(room, ann, bob):
    for fields in (
        {},
        {"reason": "spam", "details": "x" * 301},
        {"reason": "spam", "details": "\0"},
    ):
        assert post(ann, room, "report", player=bob.public_id, **fields).status_code == 422
    assert not Report.objects.exists()


def test_a_closed_room_can_still_be_reported(room, ann, bob):
    closure.close(room.pk, Room.Closure.EXPIRED)
    post(ann, room, "report", player=bob.public_id, reason="name")
    assert Report.objects.get().accused == bob


def test_repeats_make_one_report_and_the_eleventh_must_wait(room, ann, bob, settings):
    settings.RATE_LIMITS = True
    answers = [post(ann, room, "report", player=bob.public_id, reason="spam") for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert Report.objects.count() == 1


def test_acting_on_a_report_clears_every_report_of_that_message(room, ann, bob, desk, mo):
    message, sam = say(room.pk, bob, "Rude"), spectator(room)
    for reporter in (ann, sam):
        post(reporter, room, "report", message=message.pk, reason="abuse")
    post(ann, room, "report", player=bob.public_id, reason="cheating")
    first = Report.objects.earliest("pk")
    url = f"/admin/chat/message/hide-message/?id={message.pk}&report={first.pk}&next={QUEUE}"
    assert "Rudeness and bullying" in desk.get(url).text
    queue = desk.post(url, {"reason": "Be kind."}, follow=True)
    assert [report.reason for report in queue.context["cl"].result_list] == ["cheating"]
    assert Report.objects.filter(state="acted", handled_by=mo).count() == 2
    assert titles(ann) == titles(sam) == ["A moderator acted on your report"]


def test_reports_follow_a_merge_and_only_their_maker_downloads_them(room, ann, bob):
    post(ann, room, "report", player=bob.public_id, reason="spam")
    annie, bobby = guest("Annie", kind="member"), guest("Bobby", kind="member")
    assert merge(ann.pk, annie.pk)
    assert merge(bob.pk, bobby.pk)
    assert Report.objects.get(reporter=annie).accused == bobby
    assert [each["about"] for each in profiles.export(annie)["reports"]] == ["Bob"]
    assert profiles.export(bobby)["reports"] == []


def test_a_second_report_for_the_same_reason_keeps_its_newer_chat(room, ann, bob):
    for words in ("Rude", "Worse"):
        say(room.pk, bob, words)
        post(ann, room, "report", player=bob.public_id, reason="abuse")
    reports = Report.objects.filter(state="open").order_by("pk")
    assert [each.transcript[-1]["typed"] for each in reports] == ["Rude", "Worse"]


def test_a_report_of_a_later_game_or_a_newer_name_is_a_new_report(room, ann, bob):
    def report():
        post(ann, room, "report", player=bob.public_id, reason="other")
        return Report.objects.count()

    assert report() == 1
    rename(bob, "Worse")
    assert report() == 2
    Room.objects.update(game=new_game(ann, bob))
    assert (report(), report()) == (3, 3)


def test_messages_with_the_same_text_are_reported_and_cleared_one_by_one(room, ann, bob, ruling):
    first, second = say(room.pk, bob, "Rude"), say(room.pk, bob, "Rude")
    for message in (first, second):
        post(ann, room, "report", message=message.pk, reason="abuse")
    hide_message(first, ruling)
    assert Report.objects.get(state="open").message == second
    hide_message(second, ruling)
    assert not Report.objects.filter(state="open").exists()


def test_a_spectator_with_no_name_can_report_what_they_read(room, bob, client, desk, ruling):
    message = say(room.pk, bob, "Rude")
    dialog = client.get(f"/r/{room.code}/people/", {"message": message.pk}).text
    assert (">Report<" in dialog, ">Block<" in dialog) == (True, False)
    client.post(f"/r/{room.code}/report/", {"message": message.pk, "reason": "abuse"})
    report = Report.objects.get(reporter=None, accused=bob)
    for page in (QUEUE, f"{QUEUE}{report.pk}/change/"):
        assert "A nameless spectator" in desk.get(page).text
    hide_message(message, ruling)
    assert Report.objects.get().state == "acted"


def test_nameless_reports_leave_the_networks_players_able_to_report(
    room, ann, bob, client, settings
):
    settings.RATE_LIMITS = True
    NAMELESS_REPORTS.spend("127.0.0.1", cost=60)
    fields = {"player": bob.public_id, "reason": "spam"}
    assert client.post(f"/r/{room.code}/report/", fields).status_code == 429
    assert post(ann, room, "report", **fields).status_code == 200
