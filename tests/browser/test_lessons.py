import re

from playwright.sync_api import expect

from games.lessons.courses import courses
from tests.browser.table import SMALL_PHONE, Table

# One call for a whole move, since a course has some seventy: it waits for the turn, and taps.
PLAY = """async ([path, thenNext]) => {
  const until = async (ready) => { while (!ready()) await new Promise((go) => setTimeout(go, 5)); };
  const board = document.getElementById("board"), next = document.getElementById("next");
  document.documentElement.style.setProperty("--pause", "0ms");
  await until(() => board.dataset.legal?.split(" ").includes(path));
  for (const at of path.split(/[-x]/)) board.querySelector(`[data-square="${at}"]`).click();
  if (!thenNext) return true;
  await until(() => !next.hidden);
  const fits = next.getBoundingClientRect().bottom <= innerHeight && !scrollY;
  next.click();
  return fits;
}"""


def play(page, path, then_next=False):
    assert page.evaluate(PLAY, [path, then_next]), f"Next is out of view after {path}"


def tap(page, *squares):
    for square in squares:
        page.locator(f'#board [data-square="{square}"]').tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def follow_hints(page):
    while True:
        page.locator('#board:not([data-legal=""]), #next:visible').first.wait_for()
        if page.locator("#next").is_visible():
            return
        press(page, "Hint")
        expect(page.locator("#advice")).to_contain_text("Hint")
        squares = re.findall(r"\d+", page.locator("#advice").inner_text())
        page.evaluate(PLAY, [("x" if page.locator(".is-forced").count() else "-").join(squares), 0])


def test_a_beginner_finishes_the_lessons_and_starts_a_game(new_page, assert_accessible):
    page = new_page(**SMALL_PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Learn to play").tap()
    start = page.get_by_role("link", name="Start the first lesson")
    start.wait_for()
    assert_accessible(page)
    start.tap()

    tap(page, 10, 6)
    expect(page.locator("#advice")).to_contain_text("A man cannot move backward.")
    tap(page, 14)
    expect(page.locator("#answer")).to_contain_text("This time, go to the star.")
    assert_accessible(page)
    press(page, "Try again")

    for lesson in courses()["american"].lessons:
        expect(page.get_by_role("heading", level=1)).to_have_text(lesson.title)
        for step in lesson.steps:
            for turn in step.turns:
                if "14-18 23x14" in turn.wrong:
                    play(page, "14-18")
                    expect(page.locator("#answer")).to_contain_text("So Red jumped you.")
                    expect(page.get_by_role("button", name="14, red man")).to_be_visible()
                    page.keyboard.press("Enter")
                play(page, turn.right[0], turn is step.turns[-1])
            if step.playout:
                follow_hints(page)
                press(page, "Next")
        if lesson.number == 1:
            expect(page.locator(".toast")).to_contain_text("First Steps")
        if following := courses()["american"].after(lesson):
            page.get_by_role("link", name=f"Next: {following.title}").tap()

    expect(page.locator(".toast", has_text="Top of the Class")).to_be_attached()
    with page.expect_navigation():
        press(page, "Play Sprout")
    table = Table(page)
    table.play("11-15")
    table.wait_for(ply=2)


def test_by_keyboard_and_with_the_site_or_the_engine_away_a_learner_is_told_and_goes_on(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/learn/american/two-kings/")
    page.route("**/progress/", lambda route: route.abort())
    page.route("**/analysis/engine/", lambda route: route.fulfill(json={"status": "refused"}))
    page.get_by_role("button", name="15, black king, can move").focus()
    for keys, heard in (("18\n22\n", "29 to 25.Red had to move."), ("22\n29\n", "Well done!")):
        page.keyboard.type(keys)
        expect(page.get_by_role("log")).to_contain_text(heard)
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Red has a king on 32.")
    expect(page.locator("[data-square]:focus")).to_have_count(1)

    for step in courses()["american"].lessons[-1].steps[1:]:
        for turn in step.turns:
            play(page, turn.right[0], turn is step.turns[-1])
    expect(page.get_by_role("alert")).to_contain_text("Your progress is not saved.")
    page.unroute("**/progress/")
    page.get_by_role("button", name="Save again").click()
    expect(page.locator("#unsaved")).to_be_hidden()

    page.reload()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#answer")).to_contain_text("no hint just now. Bring both kings close.")
    play(page, "15-19")
    expect(page.locator("#answer")).to_contain_text("a simpler one is playing")
    page.get_by_role("button", name="Restart").click()
    expect(page.locator("#board")).to_have_attribute("data-fen", "B:WK28:BK15,K18")
