"""Short ways to finish a game, to open a screen, and to see that it fits."""

from playwright.sync_api import expect

from tests.playing import ROUND

PHONE = {"width": 360, "height": 640}
#: What sticks out at the side of the window or its sheet, or is too narrow for its own text.
CUT_OFF = """() => {
    const frame = document.querySelector(".sheet") ?? document.documentElement;
    const {left, right} = frame.getBoundingClientRect();
    const shown = [frame, ...frame.querySelectorAll("*")].filter((one) =>
        one.checkVisibility() && !one.closest(".spoken, svg, .tile, td"));
    return shown.filter((one) => {
        const box = one.getBoundingClientRect();
        const spills = one.matches("html, dialog, button, h2, label, dd, p")
            && one.scrollWidth > one.clientWidth + 1;
        return spills || box.left < Math.max(left, 0) - 1
            || box.right > Math.min(right, innerWidth) + 1;
    }).map((one) => one.outerHTML.slice(0, 80));
}"""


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
