import pytest
from axes.models import AccessAttempt
from django.test import Client

from games.people.accounts.models import Account
from tests.games.people.accounts.people import PASSWORD, claim, code_in, log_in, member, who

pytestmark = pytest.mark.django_db

NEW = "green men jump"


def reset(client, code, username="ann", password=NEW):
    form = {"username": username, "recovery_code": code, "new_password": password}
    return client.post("/account/reset/", form, follow=True)


def test_the_code_is_shown_once_and_stored_nowhere(client):
    response = claim(client)
    code = code_in(response)
    assert "no-store" in response["Cache-Control"]
    assert code_in(client.get("/account/recovery-code/")) is None
    stored = f"{Account.objects.values().get()} {dict(client.session)}"
    assert code.replace("-", "") not in stored.replace("-", "")


def test_a_reset_logs_in_here_and_out_elsewhere(client, signed_out):
    code, phone = code_in(claim(client)), Client()
    ann = who(client)
    signed_out.clear()
    reset(phone, f" {code.lower().replace('-', ' ')} ", "ANN")
    assert (who(phone), who(client), signed_out) == (ann, None, [ann.pk])
    assert log_in(Client()).status_code == 422
    assert log_in(Client(), password=NEW).status_code == 302


def test_a_code_works_once_and_a_new_one_follows(client):
    first = code_in(claim(client))
    second = code_in(reset(Client(), first))
    assert reset(Client(), first).status_code == 422
    assert code_in(reset(Client(), second)) not in (None, first, second)


def test_a_weak_new_password_does_not_use_the_code_up(client):
    code = code_in(claim(client))
    assert "too short" in reset(Client(), code, password="hop").text
    assert reset(Client(), code).status_code == 200


def test_a_code_opens_only_its_own_account(client):
    code = code_in(claim(client))
    member("bob")
    for typed in (code, "-"):
        assert reset(Client(), typed, "bob").status_code == 422


def test_a_new_code_needs_the_password_and_replaces_the_old(client):
    old, page = code_in(claim(client)), "/account/recovery-code/"
    assert code_in(client.post(page, {"password": "wrong"}, follow=True)) is None
    new = code_in(client.post(page, {"password": PASSWORD}, follow=True))
    assert [reset(Client(), code).status_code for code in (old, new)] == [422, 200]


def test_a_failed_reset_records_neither_secret(client):
    code = code_in(claim(client))
    reset(Client(), code, "anne")
    recorded = AccessAttempt.objects.get().post_data
    assert code not in recorded
    assert NEW not in recorded


def test_wrong_codes_are_throttled(client, settings):
    settings.AXES_FAILURE_LIMIT = 2
    code = code_in(claim(client))
    assert [reset(Client(), typed).status_code for typed in ("A", "B", code)] == [422, 429, 429]


def test_someone_locked_out_by_wrong_passwords_can_still_use_their_code(client, settings):
    settings.AXES_FAILURE_LIMIT = 2
    code = code_in(claim(client))
    assert [log_in(Client(), password="wrong").status_code for _ in range(2)] == [422, 429]
    assert reset(Client(), code).status_code == 200
    assert log_in(Client(), password=NEW).status_code == 302
