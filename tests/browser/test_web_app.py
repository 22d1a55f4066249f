"""The installed app: its manifest, its offline page, and what its worker does with a push."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table
from tests.cast import eventually
from tests.harness.browser import whole_browser

SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ tag, title }) => [tag, title])"""
# Chromium forgets a notification that is asked about before it is up, so the test waits for that.
NOTE_THE_LAST = """() => {
  const real = show;
  show = (alert) => real(alert).then(() => (self.last = alert.title));
}"""


@pytest.fixture(scope="module")
def browser(browser):
    with whole_browser(browser) as whole:
        yield whole


@pytest.mark.sweep
def test_offline_there_is_a_page_that_says_so_and_never_an_old_board(new_page, assert_accessible):
    ann, bob = Table.pair(new_page(phone=True, service_workers="allow"), new_page())
    page, url = ann.page, ann.page.url
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    assert page.reload().from_service_worker

    page.context.set_offline(True)
    page.goto(url)
    expect(page.get_by_role("heading")).to_have_text("You are offline")
    assert_accessible(page)
    assert page.evaluate("caches.keys()") == []

    bob.resign()
    page.context.set_offline(False)
    expect(ann.board).to_have_attribute("data-status", "over")


def test_a_newer_push_replaces_the_older_and_none_stays_for_a_page_in_sight(new_page, site):
    page = new_page(permissions=["notifications"], service_workers="allow")
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    page.goto("/rules/")
    eventually(lambda: page.evaluate(SHOWN) == [] and registrations)
    assert tools.send("Page.getAppManifest")["errors"] == []
    [worker] = page.context.service_workers
    worker.evaluate(NOTE_THE_LAST)

    def push(title, link, wanted):
        message = json.dumps({"title": title, "body": "", "link": link})
        to = {"origin": site.url, "registrationId": registrations[-1]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": message})
        eventually(lambda: worker.evaluate("self.last") == title)
        named = [[tag, f"{title} · Crownhead"] for tag, title in wanted]
        eventually(lambda: sorted(page.evaluate(SHOWN)) == named)

    push("Bob has joined", "/r/A/", [["/r/A/", "Bob has joined"]])
    push("In sight", "/rules/", [["/r/A/", "Bob has joined"]])
    push("Your turn", "/r/A/", [["/r/A/", "Your turn"]])
    push("Elsewhere", "/r/B/", [["/r/A/", "Your turn"], ["/r/B/", "Elsewhere"]])


IPHONE_APP = """
Object.defineProperty(navigator, "standalone", { value: true });
let taps = 0;
navigator.share = async ({ files: [file] }) => {
  if (!taps++) throw new DOMException("", "NotAllowedError");
  window.shared = [file.name, await file.text()];
};
"""


def test_on_an_iphone_the_apps_downloads_go_to_the_share_sheet(new_page):
    page = new_page(phone=True)
    page.add_init_script(IPHONE_APP)
    Table.open(page, "Ann")
    page.goto("/account/", wait_until="networkidle")
    link = page.get_by_role("link", name="Download my data")

    link.tap()
    expect(page.locator("#refusal")).to_have_text("The file is ready. Tap again to save it.")
    link.tap()

    name, text = page.wait_for_function("window.shared").json_value()
    assert re.fullmatch(r"crownhead-\w+\.json", name)
    assert '"Ann"' in text
    assert page.url.endswith("/account/")
