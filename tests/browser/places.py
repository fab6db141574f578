"""Short ways to play a game and to open a screen."""

from playwright.sync_api import expect

from tests.playing import ROUND

PHONE = {"width": 360, "height": 640}
MOTION = {"reduced_motion": "no-preference"}


def load(tab, address):
    """Open an address as a link from elsewhere does."""
    if tab.page.url != "about:blank":
        tab.page.goto("about:blank")
    tab.page.goto(tab.url + address)


def score_a_little(tab):
    """One round of moves is not always enough."""
    while not tab.api("moves", dirs=ROUND)["score"]:
        pass
    tab.open()


def play_out(tab):
    while not (state := tab.api("moves", dirs=ROUND * 64))["over"]:
        pass
    return state


def finish(tab, **start):
    tab.api("new", **start)
    return play_out(tab)


def come_back(tab):
    """As when the player returns from another window."""
    tab.page.evaluate("dispatchEvent(new Event('focus'))")


PLACES = ["daily", "learn", "history", "leaderboard", "settings", "more"]


def go_to(tab, place):
    tab.page.click("#menu")
    tab.page.locator(".menu :is(.row, .text-button)").nth(PLACES.index(place)).click()
    expect(tab.page.locator(".places")).to_have_count(0)
