"""A second click never does what the player did not aim at."""

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND

#: Notes each click that gets past the guard. It is too late to swallow one once it has.
SPY = """window.clicks = [];
    document.addEventListener("click", (event) => event.detail && clicks.push(event), true)"""
#: A busy machine must not stretch a double click, so every event is stamped at the same time.
ONE_MOMENT = "Object.defineProperty(MouseEvent.prototype, 'timeStamp', { get: () => 0 })"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def reach_win(tab):
    tab.api("new", board=ABOUT_TO_WIN)
    tab.open().press("left")
    return tab.result


def reach_loss(tab):
    tab.api("new", board=ABOUT_TO_LOSE)
    tab.open().press("left")
    return tab.result


def reach_daily_ending(tab):
    tab.page.context.clear_cookies()  # a player has one attempt
    finish(tab, daily=True)
    expect(tab.open().result).to_be_visible()
    return tab.result


def reach_question(tab):
    tab.page.context.clear_cookies()
    tab.api("new", daily=True)
    tab.open().press("t")
    return tab.sheet


def reach_menu(tab):
    tab.api("new", board=grid("2 2"))
    tab.api("move/left")
    tab.api("new")
    tab.open().page.locator("#menu").press("Enter")
    return tab.sheet


@pytest.mark.smoke
def test_second_click_is_swallowed_for_600_ms(visit):
    stamped = "Object.defineProperty(MouseEvent.prototype, 'timeStamp', { get: () => window.now })"
    tab = visit(script=f"{stamped}; {SPY}")
    place = centre(tab.page.locator("#start"))
    for now in (0, 599, 10_000, 10_600):
        tab.page.evaluate("(now) => { window.now = now }", now)
        tab.page.mouse.click(*place)
        swallowed = now == 599
        assert tab.page.evaluate("clicks.splice(0).length") == (0 if swallowed else 1), now


@pytest.mark.parametrize(
    ("reach", "width", "height"),
    [
        (reach_win, 1280, 800),
        (reach_loss, 360, 640),
        (reach_daily_ending, 844, 390),
        (reach_question, 360, 640),
        (reach_menu, 1280, 800),
    ],
)
def test_double_click_on_any_button_of_a_dialog_is_one_click(visit, reach, width, height):
    size = {"width": width, "height": height}
    tab = visit(script=f"{ONE_MOMENT}; {SPY}", viewport=size, opened=False)
    number, count = 0, 1
    while number < count:
        buttons = reach(tab).locator("button:visible")
        expect(buttons.first).to_be_visible()
        count, button = buttons.count(), buttons.nth(number)
        button.scroll_into_view_if_needed()
        place, name = centre(button), button.inner_text()
        tab.page.mouse.click(*place)
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        tab.page.mouse.click(*place)
        assert tab.page.evaluate("clicks.length") == 1, name
        number += 1
    assert count >= 3


@pytest.mark.smoke
def test_double_click_brings_a_game_back_once(visit):
    tab = visit(start={"board": grid("64 64")}, script=ONE_MOMENT, opened=False)
    mine = tab.api("move/left")
    tab.api("new", board=grid("128 128"))
    tab.api("move/left")
    tab.api("restore")
    other = tab.state["worth_restoring"]["id"]
    place = centre(tab.open().notice.get_by_role("button"))
    tab.page.mouse.click(*place)
    tab.reaches(lambda state: state["id"] == other != mine["id"])
    tab.page.mouse.click(*place)
    tab.press("down")
    assert tab.reaches(lambda state: state["moves"] == 2)["id"] == other


def test_double_click_on_hint_leaves_the_question_open(visit):
    tab = visit(start={"daily": True}, script=ONE_MOMENT)
    place = centre(tab.page.locator("#hint"))
    tab.page.mouse.click(*place)
    expect(tab.sheet).to_be_visible()
    tab.page.mouse.click(*place)
    expect(tab.sheet.get_by_text("Cancel")).to_be_focused()


def test_undo_button_can_be_clicked_as_fast_as_one_likes(visit):
    tab = visit(start={"size": 8}, script=ONE_MOMENT)
    moves = tab.api("moves", dirs=ROUND * 2)["moves"]
    tab.open().page.click("#undo", click_count=3)
    tab.reaches(lambda state: state["moves"] == moves - 3)
