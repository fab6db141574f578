import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for_board
from tests.browser.places import come_back
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, VALUES, filled, grid


@pytest.mark.smoke
def test_axe_finds_nothing_on_the_first_screen_or_in_its_dialogs(visit, look, relay):
    tab = visit(relay.url, start={"board": filled(5, VALUES)}, **look)
    tab.audit()
    tab.page.click("#menu")
    tab.audit()
    tab.sheet.locator(".text-button").first.click()
    tab.page.locator(".toggle input").nth(-2).check()  # the direction buttons
    tab.audit()
    tab.press("Escape", "Escape")
    for board in (ABOUT_TO_WIN, ABOUT_TO_LOSE):
        tab.api("new", board=board)
        come_back(tab)  # after a reload, axe would have to be loaded again
        wait_for_board(tab.page, board)
        tab.press("left")
        expect(tab.result).to_be_visible()
        tab.audit()
    tab.api("new", board=grid("1024 1024"))
    tab.api("move/left")
    tab.api("new")
    tab.open()
    expect(tab.notice.locator("button")).to_be_visible()
    tab.audit()
    relay.open.clear()
    tab.press("left", "right")
    expect(tab.page.locator("#play-offline")).to_be_visible()
    tab.audit()


def test_audit_can_fail(visit):
    tab = visit()
    tab.page.evaluate("document.getElementById('start').textContent = ''")
    with pytest.raises(AssertionError, match="button-name"):
        tab.audit()


@pytest.mark.smoke
def test_each_move_is_spoken_and_the_board_reads_as_a_table(visit):
    tab = visit(start={"board": grid("2 2 4 4")})
    tab.press("left")
    cells = [value for row in tab.reaches(lambda state: state["moves"])["board"] for value in row]
    new = next(cell for cell in range(2, 16) if cells[cell])
    expect(tab.page.get_by_role("status")).to_have_text(
        f"Left. Made 4, 8. New {cells[new]} in row {new // 4 + 1}, column {new % 4 + 1}."
    )
    expect(tab.page.get_by_role("row")).to_have_count(4)
    expect(tab.page.get_by_role("cell")).to_have_text([str(value or "empty") for value in cells])


@pytest.mark.smoke
def test_tab_reaches_every_control_with_visible_focus(visit):
    tab, reached = visit(), []
    while "board" not in reached:
        tab.press("Tab")
        expect(tab.page.locator(":focus")).to_have_css("outline-style", "solid")
        reached.append(tab.page.evaluate("document.activeElement.id"))
    assert {"start", "undo", "menu"} <= set(reached)


def test_menu_works_from_the_keyboard_and_gives_focus_back(visit):
    tab = visit()
    tab.page.focus("#menu")
    tab.press("Enter")
    expect(tab.page.get_by_role("button", name="Close")).to_be_focused()
    tab.page.get_by_role("button", name="Board and settings").press("Enter")
    tab.page.get_by_label("4×4").focus()
    tab.press("right")
    expect(tab.page.get_by_label("5×5")).to_be_checked()
    tab.press("Escape")
    expect(tab.page.get_by_role("button", name="Board and settings")).to_be_focused()
    tab.press("Escape")
    expect(tab.page.locator("#menu")).to_be_focused()
    assert tab.state["moves"] == 0


def test_result_gives_focus_back_to_the_board(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.press("left")
    tab.click("Keep playing")
    expect(tab.page.locator("#board")).to_be_focused()
