"""Playwright, set up to share a process with Django, and to notice what goes wrong on a page."""

import asyncio
import functools
import inspect
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright._impl import _sync_base
from playwright.sync_api import _generated, sync_playwright

from tests.harness import chromium

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

# A page that may make sounds keeps two audio threads busy.
NO_SOUND = "delete window.AudioContext"

# A test presses a new control sooner than a person can read it, which static/js/taps.js would take
# for a stray tap. A turn of the wheel tells it that each single press is meant.
DELIBERATE = """
addEventListener("mousedown", (tap) => tap.detail > 1 || dispatchEvent(new Event("wheel")), true);
"""

# Preloading would fetch the style sheets again, which the checks that we run do not need.
VIOLATIONS = """
axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => ({violations}))
"""

REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`,
  `at ${event.sourceFile}:${event.lineNumber}`));
"""


@contextmanager
def _running(loop):
    before = asyncio._get_running_loop()
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(before)


def _confine(loop, patch):
    """Let Playwright's event loop count as running only during a call to Playwright.

    Its sync API leaves the loop marked as running in between, and Django's ORM, `asyncio.run`
    and `async_to_sync` all refuse to work in such a thread.
    """

    def confined(function):
        @functools.wraps(function)
        def call(*args, **kwargs):
            __tracebackhide__ = True
            with _running(loop):
                return function(*args, **kwargs)

        return call

    for module in (_sync_base, _generated):
        for _, api in inspect.getmembers(module, inspect.isclass):
            if api.__module__ != module.__name__:
                continue
            for name, member in list(vars(api).items()):
                if inspect.isfunction(member) and name != "__init__":
                    patch.setattr(api, name, confined(member))
                elif isinstance(member, property):
                    patch.setattr(api, name, member.getter(confined(member.fget)))


@contextmanager
def open_browser(light=False):
    with _running(None):
        playwright = sync_playwright().start()
    try:
        with pytest.MonkeyPatch.context() as patch:
            _confine(playwright._loop, patch)
            program = (light and chromium.find_light()) or chromium.find(playwright)
            if not program:
                pytest.fail(chromium.ADVICE, pytrace=False)
            with playwright.chromium.launch(
                executable_path=program, args=chromium.QUIET
            ) as browser:
                yield browser
    finally:
        with _running(playwright._loop):
            playwright.stop()


def whole_browser(browser):
    """One more, for tests of notifications, which the light one does not have."""
    program = chromium.find(SimpleNamespace(chromium=browser.browser_type))
    return browser.browser_type.launch(executable_path=program, args=chromium.QUIET)


class Pages:
    """Opens pages, each as a different person, and gathers their faults in `problems`."""

    def __init__(self, browser, base_url):
        self.browser = browser
        self.base_url = base_url
        self.contexts = []
        self.problems = []

    def __call__(self, phone=False, sound=False, hasty=False, motion=False, **options):
        """A `hasty` page takes the test's presses as they come, however soon.

        Only that, or one with `motion`, draws its animations, which cost a fifth of a test.
        """
        device = PHONE if phone else DESKTOP
        # Installing the service worker in every context would slow every test.
        usual = {"base_url": self.base_url, "service_workers": "block"}
        usual["reduced_motion"] = "no-preference" if motion or hasty else "reduce"
        context = self.browser.new_context(**usual | device | options)
        self.contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_VIOLATIONS + ("" if sound else NO_SOUND))
        if not hasty:
            context.add_init_script(DELIBERATE)
        context.on("weberror", lambda event: self.problems.append(f"Uncaught: {event.error}"))
        context.on("console", self._note_violation)
        return context.new_page()

    def _note_violation(self, message):
        if message.text.startswith("CSP violation"):
            self.problems.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def assert_accessible(page):
    """Fail if axe finds any violation on the page as it now stands."""
    __tracebackhide__ = True
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    results = AxeResults(page.evaluate(VIOLATIONS))
    if results.violations_count:
        pytest.fail(f"axe found violations on {page.url}\n{results.generate_report()}")
