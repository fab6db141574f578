"""From the first byte to a playable board, and what the player is told when loading fails."""

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from harness.chromium import tiles_of, wait_for, wait_for_screens
from harness.opening import bytes_to_play
from harness.server import wait_until
from tests.browser.tab import Tab
from tests.grids import grid

LOOKS = """() => [...document.querySelectorAll("#board .cell, #board .tile")].map((one) => {
    const { fontSize, color, backgroundColor } = getComputedStyle(one);
    const box = JSON.stringify(one.getBoundingClientRect());
    return [one.textContent, box, fontSize, color, backgroundColor];
})"""
NOTE_TILE_ANIMATIONS = """{
    const { animate } = Element.prototype;
    window.animated = 0;
    Element.prototype.animate = function (...how) {
        animated += this.matches(".tile");
        return animate.apply(this, how);
    };
}"""


def open_without_script(tab):
    """Load the page anew, and give the function that lets its script arrive."""
    held = []
    tab.page.route("**/board.js", lambda route: held.append(route))
    with tab.page.expect_request("**/board.js"):
        tab.page.goto(tab.url, wait_until="commit")
    wait_for(tab.page, "document.readyState === 'interactive'")

    def let_it_arrive():
        held.pop().continue_()
        tab.page.wait_for_load_state()

    return let_it_arrive


def open_without_screens(tab):
    tab.page.route("**/screens.js*", lambda route: route.abort())
    with tab.page.expect_event("requestfailed"):
        tab.open()
    return tab


@pytest.mark.smoke
@pytest.mark.parametrize("locale", ["en-US", "ru"])
def test_playable_board_costs_at_most_30_kb_all_from_our_origin(visit, relay, locale):
    tab = visit(relay.url, locale=locale)
    wait_for_screens(tab.page)
    fetched = tab.page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
    assert all(address.startswith(relay.url) for address in fetched)
    assert bytes_to_play(relay) <= 30_000, relay.answers


def test_newcomers_game_is_asked_for_once_and_ahead_of_the_script(visit, relay):
    tab = Tab(visit().page, relay.url, relay.url)
    tab.page.goto("about:blank")  # or an answer still on its way could renew the cookie
    tab.page.context.clear_cookies()
    let_it_arrive = open_without_script(tab)
    wait_until(lambda: relay.posts)
    let_it_arrive()
    tab.reaches(lambda state: "board" in state)
    assert len(relay.posts) == 1


@pytest.mark.parametrize("fate", ["before", "after", "silent"])
def test_newcomer_gets_a_game_when_that_early_request_is_lost(visit, relay, fate):
    relay.planned = [fate]
    visit(relay.url).reaches(lambda state: "board" in state)


@pytest.mark.smoke
@pytest.mark.parametrize(
    "board", [grid("2 16 0 128 / 0 2048 / 0 0 16384"), [[2, 0, 4] + [0] * 5] * 8]
)
def test_board_comes_in_the_page_and_the_script_changes_nothing(visit, board):
    tab = visit(start={"board": board}, script=NOTE_TILE_ANIMATIONS, reduced_motion="no-preference")
    let_it_arrive = open_without_script(tab)
    assert tab.tiles == tiles_of(board)
    before = tab.page.evaluate(LOOKS)
    let_it_arrive()
    expect(tab.page.locator(".first-paint")).to_have_count(0)
    assert tab.page.evaluate(LOOKS) == before
    assert tab.page.evaluate("animated") == 0


@pytest.mark.smoke
def test_keys_pressed_before_the_script_arrives_are_played_once(visit):
    tab, game = visit(start={"seed": "early"}), Game.new(seed="early")
    let_it_arrive = open_without_script(tab)
    tab.press("left", "down", "right")
    let_it_arrive()
    tab.press("up")
    for way in ("left", "down", "right", "up"):
        game, _ = game.move(Direction(way))
    tab.shows(game)


def test_back_shows_the_board_as_it_is_now(visit):
    tab = visit(start={"board": grid("2 2")})
    tab.page.goto(f"{tab.url}healthz")
    moved = tab.api("moves", dirs=["left"])
    tab.page.go_back()
    assert tab.tiles == tiles_of(moved["board"])


def test_script_that_fails_to_load_is_named_and_can_be_tried_again(visit):
    tab = visit(start={"board": grid("2 2")})
    expect(tab.page.locator("#load-failure")).to_be_hidden()
    tab.page.route("**/static/**", lambda route: route.abort())
    tab.open()
    expect(tab.page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(tab.page.locator("#too-old")).to_be_hidden()
    tab.audit()
    tab.page.unroute("**/static/**")
    with tab.page.expect_event("load"):
        tab.click("Try again")
    tab.press("left")
    tab.reaches(lambda state: state["moves"] == 1)


@pytest.mark.smoke
def test_menu_opens_in_an_outage_once_it_has_been_fetched(visit):
    tab = visit()
    wait_for_screens(tab.page)
    tab.page.context.set_offline(True)
    tab.page.click("#menu")
    expect(tab.sheet).to_be_visible()


def test_menu_that_was_never_fetched_says_why_and_opens_on_the_next_try(visit):
    tab = open_without_screens(visit(start={"board": grid("2 2")}))
    expect(tab.notice).to_be_empty()
    tab.page.context.set_offline(True)
    tab.press("left")
    expect(tab.notice).not_to_be_empty()  # it tells of the move that is waiting
    tab.page.click("#menu")
    expect(tab.notice).to_contain_text("cannot be reached")
    tab.page.context.set_offline(False)
    tab.page.unroute("**/screens.js*")
    tab.page.click("#menu")
    expect(tab.sheet).to_be_visible()
    expect(tab.notice).not_to_contain_text("cannot be reached")


def test_tab_from_before_an_upgrade_is_told_to_reload(visit):
    def ask_for_another_version(route):
        name = route.request.url.partition("/static/")[2].partition("/")[2]
        route.continue_(url=f"{tab.url}static/0ld/{name}")

    tab = open_without_screens(visit())
    tab.page.route("**/static/**", ask_for_another_version)
    tab.page.route("**/screens.css*", lambda route: route.abort())  # or Chromium logs an error
    tab.page.click("#menu")
    expect(tab.notice).to_contain_text("has been updated")
    tab.page.unroute_all()
    with tab.page.expect_event("load"):
        tab.click("Reload")
    tab.page.click("#menu")
    expect(tab.sheet).to_be_visible()
