"""The menu beside a board."""


def open_menu(page):
    menu = page.locator("#board-menu")
    if menu.get_attribute("open") is None:
        menu.locator("summary").click()
    return menu


def choose(page, name):
    """Press Flip the board, Numbers, Theme or Mute."""
    open_menu(page).get_by_role("button", name=name, exact=True).click()
