import time

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from harness.chromium import TILES, tiles_of, wait_for, wait_for_board
from harness.server import ROOT

expect.set_options(timeout=20_000)

#: Asking without a pause would take the processor from the page and the server.
_POLL_SECONDS = 0.03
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


class Tab:
    """A page with the game in it. `direct` reaches the server as the same player."""

    def __init__(self, page, url, direct):
        self.page, self.url, self.direct = page, url, direct
        self.notice = page.locator("#notice")
        self.result = page.locator("#result")
        self.sheet = page.locator(".sheet")

    def open(self, ready=True):
        self.page.goto(self.url)
        if ready:
            wait_for(
                self.page, "document.querySelector('.tile') && !document.getAnimations().length"
            )
        return self

    def serve_sources(self):
        """Let a test import the modules of static/js, unbundled, from /sources/."""

        def answer(route):
            route.fulfill(path=ROOT / "static/js" / route.request.url.partition("/sources/")[2])

        self.page.route("**/sources/**", answer)
        return self

    def another(self):
        return Tab(self.page.context.new_page(), self.url, self.direct).open()

    def api(self, path, **fields):
        response = self.page.request.post(self.direct + path, data=fields)
        assert response.ok, response.text()
        return response.json()

    @property
    def state(self):
        return self.page.request.get(self.direct + "state").json()

    @property
    def tiles(self):
        return self.page.evaluate(TILES)

    def press(self, *keys):
        # Chromium hands keys to the page ahead of its other messages, such as the one that turns
        # on a route. A script waits its turn, so after it every route that was set is in force.
        self.page.evaluate("0")
        for key in keys:
            arrow = key in ("left", "right", "up", "down")
            self.page.keyboard.press(f"Arrow{key.title()}" if arrow else key)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def audit(self):
        """axe finds nothing against WCAG 2.2 AA or its own best practices."""
        wait_for(self.page, "!document.getAnimations().length")
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        # Describing all that passed would take longer than the audit.
        options = {"runOnly": tags, "preload": False, "reporter": "no-passes"}
        found = AxeResults(self.page.evaluate("(options) => axe.run(options)", options))
        assert not found.violations_count, found.generate_report()

    def set_text_size(self, pixels):
        self.page.evaluate(f"document.documentElement.style.fontSize = '{pixels}px'")

    def fits(self, text_size=16):
        """Nothing is cut off, with text of that many pixels."""
        self.set_text_size(text_size)
        wait_for(self.page, "!document.getAnimations().length")
        assert self.page.evaluate(CUT_OFF) == [], self.page.url

    def shows(self, game):
        """Wait until both the page and the server have this engine game."""
        wait_for_board(self.page, game.board.rows)
        expect(self.page.locator("#score")).to_have_text(f"{game.score:,}")
        state = self.state
        assert (state["board"], state["moves"]) == (game.board.rows, game.moves)

    def reaches(self, condition):
        """Wait until the server's state meets a condition and the page has drawn that state."""
        deadline = time.monotonic() + 20
        while not (condition(state := self.state) and self.tiles == tiles_of(state["board"])):
            assert time.monotonic() < deadline, (state, self.tiles)
            time.sleep(_POLL_SECONDS)
        wait_for_board(self.page, state["board"])
        return state
