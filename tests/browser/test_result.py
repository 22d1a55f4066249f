from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE, Table

SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    document.body.dataset.shared = `${file.type} ${await file.slice(1, 4).text()}`;
  };
}"""


def test_a_win_is_saved_as_a_picture_or_handed_to_the_share_sheet(new_page):
    page = new_page(**SMALL_PHONE)
    table = Table.open(page, opponent="bot-1", side="first", fen="B:W18:B14")
    table.play("14x23")
    share = page.get_by_role("link", name="Share win")

    with page.expect_download() as saved:
        share.click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    page.evaluate(SHARE_SHEET)
    share.press("Enter")
    expect(page.locator("body")).to_have_attribute("data-shared", "image/png PNG")
