"""The page of a full site. Its answer is put in the way of one request, and the rest is real."""

import re

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from config.server import busy

ROOM = re.compile(r"/r/\w+/$")


def turn_away(page, site, url):
    def answer(route):
        asked = route.request
        request = RequestFactory().generic(
            asked.method,
            "/",
            asked.post_data_buffer or b"",
            asked.headers.get("content-type", ""),
            headers={"Accept": "text/html", "Origin": site.url, "Host": site.url.split("/")[-1]},
        )
        response = busy.busy_response(request)
        route.fulfill(status=503, headers=dict(response.headers), body=response.content)

    page.route(url, answer, times=1)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_visitor_is_taken_in_without_doing_anything(new_page, site, monkeypatch, scripts):
    monkeypatch.setattr(busy, "RETRY_SECONDS", [1])
    page = new_page(phone=True, java_script_enabled=scripts)
    turn_away(page, site, "**/rules/")

    assert page.goto("/rules/", wait_until="commit").status == 503

    expect(page.locator(".site-header")).to_be_visible(timeout=15_000)
    assert page.url.endswith("/rules/")


@pytest.mark.parametrize("phone", [True, False])
@pytest.mark.sweep
def test_a_form_is_kept_and_sent_once_more(new_page, site, phone):
    page, name = new_page(phone=phone), f"Zoë {'AB'[phone]} Waits"
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(4_000_000_000)
    page.get_by_label("Your name").fill(name)
    turn_away(page, site, "**/play/")

    page.get_by_role("radio", name="Friend").check()
    page.get_by_role("button", name="Play now").click()

    expect(page.get_by_text("has not gone through yet")).to_be_visible()
    page.wait_for_load_state()
    assert not site.sql("SELECT 1 FROM players_player WHERE name = %s", [name])
    page.clock.run_for(8000)
    page.wait_for_url(ROOM)
    page.clock.resume()
    page.go_back()
    expect(page.locator("#play")).to_contain_text(f"Playing as {name}")
    assert site.sql("SELECT count(*) FROM players_player WHERE name = %s", [name]) == [(1,)]


def test_the_page_is_accessible(new_page, site, assert_accessible, monkeypatch):
    monkeypatch.setattr(busy, "RETRY_SECONDS", [600])
    page = new_page(phone=True)
    turn_away(page, site, "**/rules/")
    page.goto("/rules/")

    expect(page.get_by_role("heading")).to_have_text("The tables are full just now")
    assert_accessible(page)
