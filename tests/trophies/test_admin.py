import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.lib.refusals import Invalid
from games.players.models import User
from tests.notices import told
from tests.trophies.playing import cards_in, held, played, points
from trophies.admin import revoke
from trophies.catalogue import CATALOGUE
from trophies.management.commands.backfill_trophies import backfill
from trophies.models import Award

LIST = "/admin/trophies/award/"


@pytest.fixture
def moderator(client, db):
    user = User.objects.create(username="mod", is_staff=True)
    user.user_permissions.set(
        Permission.objects.filter(content_type__app_label="trophies", codename__endswith="_award")
    )
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return user


@pytest.fixture
def award(ann):
    played(ann)
    return ann.awards.get(code="first-win")


def ask(client, award, **fields):
    return client.post(LIST, {"action": "revoke_awards", "_selected_action": award.pk, **fields})


def test_revoking_lowers_points_and_tells_the_player(ann, award, moderator, client):
    assert revoke(award, moderator, "Arranged <b>game</b>")
    assert points(ann) == 30
    (notice,) = told(ann, style="warning")
    assert ("Off the Mark" in notice.title, notice.body) == (True, "Arranged <b>game</b>")
    card = {"tier": "bronze", "earned": "false", "trophy": "first-win"}
    assert card in cards_in(client.get(ann.get_absolute_url()))


def test_a_revoked_trophy_does_not_come_back(ann, award, moderator):
    revoke(award, moderator, "Arranged")
    played(ann)
    backfill(ann)
    assert ("first-win" in held(ann), points(ann)) == (False, 30)


def test_a_revoked_trophy_does_not_count_towards_a_platinum(ann, moderator):
    for code in CATALOGUE["american-platinum"].parts:
        last = Award.objects.create(player=ann, code=code, earned_at=timezone.now())
    revoke(last, moderator, "Arranged")
    played(ann)
    assert "american-platinum" not in held(ann)


def test_revoking_twice_does_it_once(award, moderator):
    assert [revoke(award, moderator, why) for why in ("First", "Second")] == [True, False]
    assert (award.revoked_for, LogEntry.objects.count()) == ("First", 1)


def test_revoking_needs_a_reason(award, moderator):
    with pytest.raises(Invalid, match="Give a reason"):
        revoke(award, moderator, "  ")


def test_the_admin_asks_why_and_logs_who_and_why(client, ann, award, moderator):
    assert 'name="reason"' in ask(client, award).text
    assert "first-win" in held(ann)
    assert ask(client, award, confirm="1", reason="Arranged").status_code == 302
    assert "first-win" not in held(ann)
    entry = LogEntry.objects.get()
    assert (entry.user, entry.change_message) == (moderator, "Revoked from Ann: Arranged")
    assert "Arranged" in client.get(f"{LIST}{award.pk}/change/").text


@pytest.mark.parametrize("reason", ["", "\0", "x" * 301])
def test_the_admin_refuses_a_bad_reason(client, ann, award, moderator, reason):
    assert "errorlist" in ask(client, award, confirm="1", reason=reason).text
    assert "first-win" in held(ann)


def test_looking_is_not_permission_to_revoke(client, ann, award, moderator):
    moderator.user_permissions.remove(Permission.objects.get(codename="revoke_award"))
    assert client.get(LIST).status_code == 200
    ask(client, award, confirm="1", reason="Arranged")
    assert "first-win" in held(ann)


@pytest.mark.parametrize(("typed", "found"), [("ann", 3), ("first-win", 1), ("zed", 0)])
def test_the_list_is_searched_by_name_or_code(client, award, moderator, typed, found):
    assert client.get(LIST, {"q": typed}).context["cl"].result_count == found


def test_the_list_keeps_its_query_count(client, award, moderator, bob, django_assert_num_queries):
    client.get(LIST)
    with CaptureQueriesContext(connection) as few:
        client.get(LIST)
    count = len(few)
    played(bob, "kings-5")
    for other in bob.awards.all():
        revoke(other, moderator, "Arranged")
    with django_assert_num_queries(count):
        client.get(LIST)


def test_the_list_is_searched_by_a_trophys_shown_name_or_a_link(client, ann, award, moderator):
    def found(term):
        return list(client.get(LIST, {"q": term}).context["cl"].result_list)

    assert found("off the MARK") == [award]
    for link in (f"{ann.get_absolute_url()}#trophies", f"/g/{award.game.public_id}/?ply=3"):
        assert award in found(link)


def test_each_held_trophy_has_a_link_that_revokes_it_once(client, ann, award, moderator):
    link = f"{LIST}{award.pk}/revoke/?q=ann"
    assert f'href="{link}"' in client.get(LIST, {"q": "ann"}).text
    assert "Off the Mark, held by" in client.get(link).text
    assert client.post(link, {"confirm": 1, "reason": "Arranged"}).url == f"{LIST}?q=ann"
    again = client.post(link, {"confirm": 1, "reason": "Arranged"}, follow=True).text
    assert ("Already revoked" in again, link in again) == (True, False)
    assert ("first-win" in held(ann), LogEntry.objects.count()) == (False, 1)
    assert client.get(f"{LIST}{'9' * 30}/revoke/").status_code == 404
    moderator.user_permissions.remove(Permission.objects.get(codename="revoke_award"))
    assert client.get(link).status_code == 403
    assert "/revoke/" not in client.get(LIST).text
