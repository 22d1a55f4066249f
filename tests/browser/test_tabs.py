from tests.games.imports.test_import import BAD, GOOD

CLIPPED = """(tabs) => {
  const { left, right } = tabs.getBoundingClientRect();
  const outside = (box) => box.left < left - 0.5 || box.right > Math.min(right, innerWidth) + 0.5;
  return [...tabs.children]
    .filter((tab) => outside(tab.getBoundingClientRect()) || tab.scrollWidth > tab.clientWidth)
    .map((tab) => tab.textContent);
}"""


def test_every_tab_shows_whole_on_the_narrowest_phone_even_with_large_text(new_page):
    page = new_page(phone=True, viewport={"width": 320, "height": 568})
    page.goto("/import/")
    page.get_by_label("Paste games").fill(GOOD + BAD)
    page.get_by_role("button", name="Import").click()
    page.locator(".tabs").wait_for()
    report = page.url

    for path in (report, "/leaderboards/", "/rules/american/"):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        tabs = page.locator(".tabs")
        assert tabs.evaluate(CLIPPED) == [], path
        rows = tabs.locator("a").evaluate_all("all => all.map(tab => tab.offsetTop)")
        # The boards are too many for one row.
        assert len(set(rows)) == 1 or path == "/leaderboards/", path
        page.evaluate("document.documentElement.style.fontSize = '150%'")
        assert tabs.evaluate(CLIPPED) == [], path
