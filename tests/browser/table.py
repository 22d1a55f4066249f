"""One person's view of a room, driven as they would drive it.

ann = Table.open(new_page(), "Ann", side="first", fen="B:W18,32:B1,14")
bob = Table.join(new_page(phone=True), ann.code, "Bob")
ann.play("14x23")
bob.wait_for(ply=1)
bob.resign()
"""

import re

from playwright.sync_api import expect

# As long as Playwright waits for an action, so that a busy machine fails neither.
expect.set_options(timeout=15_000)

SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}}

# A locator's click costs several times as much, and whole games are made of these.
_BRING_INTO_VIEW = """(number) => {
  const square = document.querySelector(`#board [data-square="${number}"]`);
  square.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = square.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Table:
    def __init__(self, page):
        """`page` is in a room, or on its way there."""
        self.page = page
        self.board = page.locator("#board")
        self.wait_for_line("socket", "polling", "closed")

    @classmethod
    def open(cls, page, name="Ann", **fields):
        """Open a room; `fields` are those of `POST /rooms/`."""
        return cls._enter(page, "/rooms/", name=name, **fields)

    @classmethod
    def _enter(cls, page, address, **fields):
        """Send a form without loading its page, and go to the room that it leads to."""
        if not _csrf_token(page):
            page.request.get("/")
        form = {"csrfmiddlewaretoken": _csrf_token(page), **fields}
        response = page.request.post(address, form=form, max_redirects=0)
        assert response.status == 302, response.text()
        page.goto(response.headers["location"])
        return cls(page)

    @classmethod
    def watch(cls, page, code):
        page.goto(f"/r/{code}/")
        return cls(page)

    @classmethod
    def join(cls, page, code, name="Bob"):
        """Follow the link and give a name: for the free seat, or else to chat."""
        page.goto(f"/r/{code}/")
        if page.locator("#join-name").count():
            page.locator("#join-name").fill(name)
        else:
            expect(page.locator("#join")).to_contain_text(f"Playing as {name}")
        with page.expect_navigation():
            page.locator("#join button").click()
        return cls(page)

    @classmethod
    def pair(cls, first_page, second_page, **fields):
        """Ann on the first side and Bob on the second, with the game started."""
        ann = cls.open(first_page, "Ann", side="first", **fields)
        bob = cls._enter(second_page, "/join/", code=ann.code, name="Bob")
        ann.wait_for(status="playing")
        return ann, bob

    @classmethod
    def alone(cls, page, **fields):
        """A game on one device, so that one page plays both sides."""
        return cls.open(page, opponent="local", **fields)

    @property
    def code(self):
        return re.search(r"/r/(\w+)/", self.page.url)[1]

    @property
    def legal(self):
        return self["legal"].split()

    def __getitem__(self, name):
        """One of the board's `data-` attributes."""
        return self.board.get_attribute(f"data-{name}")

    def wait_for(self, **attributes):
        """Wait until the board has these `data-` attributes, such as `ply=3` or `status="over"`."""
        for name, value in attributes.items():
            wanted = value if isinstance(value, re.Pattern) else str(value)
            expect(self.board).to_have_attribute(f"data-{name}", wanted)

    def wait_for_turn(self):
        """Wait for a turn or for the end, and say whether there is a move to make."""
        self.page.locator('#board:is(:not([data-legal=""]), [data-status="over"])').wait_for()
        return self["status"] != "over"

    def wait_for_line(self, *states):
        """The states are `socket`, `polling`, `lost` and `closed`."""
        wanted = ", ".join(f'#table[data-line="{state}"]' for state in states)
        self.page.locator(wanted).wait_for(state="attached")

    def square(self, number):
        return self.board.locator(f'[data-square="{number}"]')

    def centre(self, number):
        box = self.square(number).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def marked(self, mark):
        """The squares with a mark, such as `movable`, `forced`, `target` or `last`."""
        squares = self.board.locator(f".square.is-{mark}")
        names = squares.evaluate_all("all => all.map(square => square.dataset.square)")
        return [int(name) if name.isdigit() else name for name in names]

    def piece(self, square):
        return self.board.locator(f".piece.s{square}:not(.is-captured)")

    def tap(self, *squares):
        for number in squares:
            self.page.mouse.click(*self.page.evaluate(_BRING_INTO_VIEW, number))

    def play(self, path):
        """Tap out a full path once it is legal, and wait for the server to take it."""
        self.wait_for(legal=re.compile(rf"(^| ){path}( |$)"))
        turn = self["turn"]
        self.tap(*re.split("[-x]", path))
        expect(self.board).not_to_have_attribute("data-turn", turn)

    def expect(self, element_id):
        """An expectation on one of the page's parts, such as `status`, `advice` or `result`."""
        return expect(self.page.locator(f"#{element_id}"))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def resign(self):
        self.press("Resign")
        self.press("Yes, resign")
        self.wait_for(status="over")


def choose_rules(page, name):
    page.locator(".picker summary").click()
    page.get_by_role("radio", name=name).click()


def _csrf_token(page):
    cookies = page.context.cookies()
    return next((cookie["value"] for cookie in cookies if cookie["name"] == "csrftoken"), None)
