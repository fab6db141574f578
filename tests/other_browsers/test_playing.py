"""The game plays and looks right in WebKit and Firefox 115."""

import pytest
from coloraide import Color
from selenium.webdriver import ActionChains, Keys

from harness.chromium import TILES, tiles_of
from harness.relay import Relay
from harness.server import wait_until
from tests.grids import VALUES, filled
from tests.other_browsers.window import Window
from tests.playing import ROUND, played

SMALL = {"size": 3, "seed": "browsers"}
#: Each screen's address, and something that it holds once loaded. {id} is a finished game.
SCREENS = {
    "#menu": ".places",
    "#settings": "fieldset",
    "#more": ".keys",
    "#learn": ".row",
    "#history": ".games",
    "#devices": ".primary",
    "#join/key": ".actions button",
    "#daily": ".primary",
    "#leaderboard": ".filters",
    "#replay/{id}": ".tile",
    "#review/{id}": ".tile",
    "#setup": ".cells button",
    "#puzzles": ".body button",
    "#share/{id}": ".primary",
}
UNLABELLED = """[...document.querySelectorAll("dialog[open], button, input, textarea, [role=img]")]
    .filter((one) => one.getClientRects().length && !one.labels?.length
        && !one.matches("[aria-label], [aria-labelledby]")
        && !(one.matches("button") && /[\\p{L}\\d]/u.test(one.textContent)))
    .map((one) => one.outerHTML)"""


def keys_to_the_end():
    keys = []
    while not played(keys, **SMALL).over:
        keys += ROUND
    return keys


def finish(window, **start):
    state = window.api("new", start)
    while not state["over"]:
        state = window.api("moves", {"dirs": ROUND * 10})
    return state


def assert_dialog_looks_right(window, dialog):
    backdrop = window.find("body") if dialog.get_attribute("id") == "result" else dialog
    background = backdrop.value_of_css_property("background-color")
    assert Color(background).alpha() == 1
    assert Color(background).contrast(dialog.value_of_css_property("color")) >= 4.5
    assert 0 <= dialog.rect["x"] <= window.read("innerWidth") - dialog.rect["width"]
    assert window.read(UNLABELLED) == []


def test_game_is_played_to_its_end(window):
    window.start(**SMALL)
    keys = keys_to_the_end()
    window.press(*keys)
    window.shows(played(keys, **SMALL).board.rows)
    assert_dialog_looks_right(window, window.find("#result[open]"))
    assert window.api("state")["over"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_tiles_are_square_readable_and_each_its_own_colour(window, theme):
    window.start(board=filled(5, VALUES))
    window.read(f"document.documentElement.dataset.theme = '{theme}'")
    tiles = window.read("""[...document.querySelectorAll(".tile")].map((tile) => {
        const {backgroundColor, color} = getComputedStyle(tile);
        return [backgroundColor, color, tile.offsetWidth, tile.offsetHeight];
    })""")
    side = window.find("#board").rect["width"]
    assert side > 400
    assert len({back for back, *_ in tiles}) == len(VALUES)
    for back, text, width, height in tiles:
        assert Color(back).contrast(text) >= 4.5
        assert (width, height) == pytest.approx((side / 5.6, side / 5.6), abs=1.5)
    assert not window.find("#too-old").is_displayed()


@pytest.mark.parametrize("address", SCREENS)
def test_screen_opens(window, address):
    state = finish(window, seed="screens")
    window.open()
    window.read(f"location.hash = '{address.format(id=state['id'])}'")
    window.find(f".sheet[open] {SCREENS[address]}")
    assert_dialog_looks_right(window, window.find(".sheet[open]"))


def test_daily_game_leads_to_its_screen(window):
    finish(window, daily=True)
    window.open()
    window.find("#result[open] .primary").click()
    window.find(".sheet[open] input")
    assert_dialog_looks_right(window, window.find(".sheet[open]"))


def test_challenge_leads_from_its_link_to_its_table(window):
    shared = finish(window, **SMALL)
    link = window.api(f"games/{shared['id']}/share", {"name": "Name"})["url"]
    window.driver.delete_all_cookies()  # to be the friend
    window.driver.get(link)
    window.find(".tile")
    window.find("#beat").click()
    window.find("#start")
    window.open()
    window.press(*keys_to_the_end())
    window.find("#result[open]")
    window.read(f"location.hash = '#challenge/{window.api('state')['id']}'")
    window.find(".sheet[open] input").send_keys("Name", Keys.ENTER)
    assert f"{shared['score']:,}" in window.find(".sheet[open] .own:not(.sender)").text
    assert_dialog_looks_right(window, window.find(".sheet[open]"))


def test_dragging_on_the_board_selects_nothing(window):
    window.start(board=filled(4, VALUES[:10]))
    first, last = window.find("[data-cell='0']"), window.find("[data-cell='9']")
    ActionChains(window.driver).click_and_hold(first).move_to_element(last).release().perform()
    assert window.read("getSelection().toString()") == ""


def test_click_outside_the_menu_closes_it(window):
    window.start()
    window.find("#menu").click()
    window.find(".sheet[open] .places")

    def closed_by_a_click():
        # The page ignores a click that comes so soon that it could be half of a double click.
        actions = ActionChains(window.driver)
        actions.w3c_actions.pointer_action.move_to_location(5, 5).click()
        actions.perform()
        return window.read("!document.querySelector('.sheet[open]')")

    wait_until(closed_by_a_click, 10)


def test_outage_is_played_through_and_arrives(window, server):
    with Relay(server.port) as relay:
        window.api("new", {"size": 6})
        cut_off = Window(window.driver, relay.url)
        cut_off.open()
        wait_until(lambda: cut_off.read("'twenty48.moves1 /' in localStorage"))
        relay.planned = ["before"] * 1000
        cut_off.press(*ROUND)
        cut_off.find("#play-offline").click()
        cut_off.press(*ROUND * 5, "backspace")
        cut_off.find("#board")
        seen = cut_off.read(TILES)
        relay.planned = []
        # The notice goes sooner, while the journal's last run is still on its way.
        wait_until(lambda: not cut_off.read("JSON.parse(localStorage['twenty48.shown /']).journal"))
        state = cut_off.api("state")
        assert (tiles_of(state["board"]), state["standing"]) == (seen, "casual")
        assert state["moves"] > 10 and state["best"] > 0
