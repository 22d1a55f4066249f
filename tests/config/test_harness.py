import asyncio

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection

from tests.harness.environment import set_up_django


def test_a_second_benchmark_finds_django_set_up():
    assert str(set_up_django().sockets) == connection.settings_dict["HOST"]


def test_a_browser_test_can_use_the_orm_and_asyncio(new_page, site, site_db):
    page = new_page()
    with page.expect_navigation():
        page.goto("/healthz")
    session = SessionStore()
    session.create()
    async_to_sync(get_channel_layer().group_send)("anyone", {"type": "nothing"})

    assert asyncio.run(asyncio.sleep(0, "ran")) == "ran"
    assert (session.session_key,) in site.sql("SELECT session_key FROM django_session")
    assert page.evaluate("1 + 1") == 2


def test_the_sites_rows_are_not_in_the_test_database(site, db):
    site.sql("INSERT INTO django_session VALUES ('only-on-the-site', '', now())")

    assert not Session.objects.filter(pk="only-on-the-site").exists()


def test_the_test_databases_content_types_are_not_taken_to_the_site(site, transactional_db):
    ours = ContentType.objects.get_for_model(Session)
    with site.orm():
        assert ContentType.objects.get_for_model(Session) is not ours


def test_page_errors_and_csp_violations_are_noticed(new_page):
    page = new_page(phone=True)
    page.goto("/admin/login/")
    with page.expect_console_message(lambda message: "CSP violation" in message.text):
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    with page.context.expect_event("weberror"):
        page.evaluate("setTimeout(() => { throw new Error('oops') })")

    assert [problem[:8] for problem in new_page.problems] == ["CSP viol", "Uncaught"]
    new_page.problems.clear()


def test_axe_finds_a_violation_under_our_csp(new_page, assert_accessible):
    page = new_page()
    page.goto("/admin/login/")
    page.evaluate("document.body.append(document.createElement('button'))")

    with pytest.raises(pytest.fail.Exception, match="button-name"):
        assert_accessible(page)
    assert not new_page.problems


def test_tests_never_use_the_developers_own_site(servers, settings):
    assert servers.path == settings.DATA_DIR
    assert servers.path.name.startswith("crownhead-test-")
    assert servers.redis_url == settings.REDIS_URL
    assert not settings.RATE_LIMITS
