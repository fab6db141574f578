"""Short ways to finish a game and to open a screen."""

from playwright.sync_api import expect

from tests.playing import ROUND

PHONE = {"width": 360, "height": 640}


def load(tab, address):
    """Open an address as a link from elsewhere does."""
    tab.page.goto("about:blank")
    tab.page.goto(tab.url + address)


def finish(tab, **start):
    state = tab.api("new", **start)
    while not state["over"]:
        state = tab.api("moves", dirs=ROUND * 64)
    return state


PLACES = ["daily", "learn", "history", "leaderboard", "settings", "more"]


def go_to(tab, place):
    tab.page.click("#menu")
    tab.page.locator(".menu :is(.row, .link)").nth(PLACES.index(place)).click()
    expect(tab.page.locator(".places")).to_have_count(0)
