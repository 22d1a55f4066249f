import json

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from games.learn.analysis.models import Study
from rooms.moderation.models import Report
from tests.cast import client_of, guest
from tests.games.learn.analysis.support import new_study
from tests.rooms.moderation.support import titles
from tests.rooms.moderation.test_admin import act_url, page_of


@pytest.fixture
def study(db):
    return new_study(guest("Bob"))


def report(client, study, reason="abuse"):
    return client.post(f"{study.get_absolute_url()}report/", {"reason": reason})


def test_anyone_but_its_owner_reports_a_study_once(study):
    assert report(client_of(study.owner), study).status_code == 403
    assert report(Client(), study, reason="").status_code == 422
    for client in (Client(), client_of(guest("Ann"))):
        assert {report(client, study).url for _ in range(2)} == {study.get_absolute_url()}
    assert [each.accused for each in Report.objects.all()] == [study.owner] * 2


def test_a_report_keeps_the_words_of_a_deleted_study(study, desk):
    report(Client(), study)
    client_of(study.owner).post("/account/delete/", {"sure": "on"})
    assert "a study that has been deleted" in desk.get(page_of(Report, "changelist")).text
    page = desk.get(page_of(Report, "change", Report.objects.get().pk)).text
    assert [words for words in ("Old Faithful", "Rude words", "Bob") if words not in page] == []


def test_a_hidden_study_is_only_its_owners_to_see_until_it_is_restored(study, desk):
    def seen_by(client):
        url = study.get_absolute_url()
        pages = (url, f"{url[:-1]}.pdn", study.owner.get_absolute_url())
        (seen,) = {study.title in client.get(page).text for page in pages}
        return seen

    owner, reporter = client_of(study.owner), guest("Ann")
    report(client_of(reporter), study)
    assert act_url("hide_study", study) in desk.get(page_of(Report, "changelist")).text
    for _ in range(2):
        desk.post(act_url("hide_study", study), {"reason": "Be kind."})

    assert (seen_by(Client()), seen_by(owner)) == (False, True)
    assert (Report.objects.get().state, LogEntry.objects.count()) == ("acted", 1)
    assert titles(study.owner) == ["A moderator hid one of your studies"]
    assert titles(reporter) == ["A moderator acted on your report"]
    change = {"tree": json.dumps(study.document), "title": "New", "version": 1}
    assert owner.post(f"{study.get_absolute_url()}save/", change).status_code == 403
    assert "Rude words" in desk.get(page_of(Study, "change", study.pk)).text

    desk.post(act_url("restore_study", study), {"reason": "Our mistake."})
    assert seen_by(Client())


def test_a_study_is_found_by_its_link_title_or_owner(study, desk):
    new_study(guest("Ann"), "Another")
    for term in (f"http://testserver{study.get_absolute_url()}", "faithful", "Bob"):
        found = desk.get(page_of(Study, "changelist"), {"q": term}).context["cl"].result_list
        assert list(found) == [study]
