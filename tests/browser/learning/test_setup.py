"""Setting up a position, and asking for its best move."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.places import go_to, load
from tests.grids import grid


def paste(tab, text):
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    tab.press("ControlOrMeta+v")


@pytest.mark.smoke
def test_position_is_tapped_in_and_played_from(visit):
    tab = visit()
    go_to(tab, "learn")
    tab.sheet.get_by_role("button", name="Set up a position").click()
    tab.click("Best move")
    expect(tab.sheet).to_contain_text("Place a tile first")
    tab.page.get_by_label("64", exact=True).check()
    tab.click("Row 1, column 1: empty")
    tab.press("down", "Enter")
    tab.click("Best move")
    expect(tab.sheet.locator(".headline")).to_contain_text("Best move")
    tab.click("Play from here")
    tab.reaches(lambda state: state["board"] == grid("64 / 64"))


@pytest.mark.parametrize(("locale", "row"), [("en-US", "Row 2"), ("zh-CN", "第 2 行")])
def test_text_is_shown_as_read_or_refused_with_its_row(visit, locale, row):
    tab = visit(locale=locale, start={}, opened=False)
    load(tab, "#setup")
    text, read = tab.sheet.locator("textarea"), tab.sheet.locator(".primary")
    text.fill("2 4 8 / 4 7 2 / 0 0 0")
    read.press("Enter")
    expect(tab.sheet.get_by_role("alert").last).to_contain_text(row)
    text.fill("2 4 8 / 4 8 2 / . . .")
    read.press("Enter")
    expect(tab.sheet.locator(".tile")).to_have_text(["2", "4", "8", "4", "8", "2"])
    expect(tab.sheet.locator(".advice .arrow")).to_have_attribute("data-dir", "down")


def test_board_pasted_anywhere_replaces_the_last(visit):
    tab = visit(permissions=["clipboard-read", "clipboard-write"], start={}, opened=False)
    load(tab, "#setup")
    text = tab.sheet.locator("textarea")
    expect(text).to_be_visible()
    for tile in (8, 16, 32):
        board = f"{tile} 0 0\n0 0 0\n0 0 2"
        paste(tab, board)
        expect(tab.sheet.locator(".tile[data-cell='0']")).to_have_text(f"{tile}")
        expect(text).to_have_value(board)
        text.press("ControlOrMeta+End")
    paste(tab, "048")
    expect(text).to_have_value(f"{board}048")


def test_neither_a_tap_nor_a_reload_loses_what_was_set_up(visit):
    tab = visit(start={}, opened=False)
    load(tab, "#setup")
    text, tiles = tab.sheet.locator("textarea"), tab.sheet.locator(".tile")
    text.fill("64 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0")
    tab.click("Row 1, column 2: empty")
    expect(text).to_have_value(re.compile("^64 2 0 0\n"))
    text.fill("8 8")
    tab.click("Row 1, column 3: empty")
    expect(tiles).to_have_text(["64", "2", "2"])
    expect(tab.sheet.get_by_role("alert").last).to_contain_text("A board is square")
    tab.page.reload()
    expect(tiles).to_have_text(["64", "2", "2"])
    expect(text).to_have_value("8 8")
    tab.click("Clear")
    tab.page.reload()
    expect(text).to_have_value("")
    expect(tiles).to_have_count(0)


def test_answer_is_only_ever_for_the_position_on_the_screen(visit):
    tab, held = visit(), []
    load(tab, "#setup")
    text, advice = tab.sheet.locator("textarea"), tab.sheet.locator(".advice")
    for edit in (lambda: text.press("Backspace"), tab.sheet.locator(".cells button").last.click):
        text.fill("2 4 8 / 4 8 2 / 0 0 0")
        tab.click("Best move")
        expect(advice).to_be_visible()
        edit()
        expect(advice).to_have_count(0)
        expect(tab.sheet.get_by_text("Play from here")).to_be_hidden()
    expect(text).to_have_value("2 4 8\n4 8 2\n0 0 2")
    tab.page.route("**/analyse", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/analyse"):
        tab.click("Best move")
    tab.click("Clear")
    with tab.page.expect_request_finished():
        held.pop().continue_()
    tab.click("Best move")
    expect(tab.sheet).to_contain_text("Place a tile first")
    expect(text).to_have_value("")
    expect(tab.sheet.locator(".tile, .advice")).to_have_count(0)
