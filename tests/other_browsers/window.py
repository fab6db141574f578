from selenium.webdriver import ActionChains, Keys

from harness import clock
from harness.chromium import TILES, tiles_of
from harness.server import wait_until

#: WebDriver cannot run this before the page's scripts; an error in those leaves no tiles.
WATCH_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));"""
ASK = """const [path, fields, done] = arguments;
    const post = {method: "POST", headers: {"Content-Type": "application/json"}};
    fetch(path, fields ? {...post, body: JSON.stringify(fields)} : {})
        .then((answer) => answer.json()).then(done);"""


class Window:
    """The game in a browser that Selenium drives."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self):
        self.driver.get(f"{self.url}?fresh")  # from the server, not the service worker's cache
        self.driver.execute_script(WATCH_ERRORS + clock.for_page())
        self.find("#board .tile")

    def start(self, **fields):
        self.api("new", fields)
        self.open()

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    @property
    def errors(self):
        return self.read("window.errors")

    def find(self, selector):
        """Wait until the element is there and nothing is moving."""
        there = f"document.querySelector({selector!r}) && !document.getAnimations().length"
        wait_until(lambda: self.read(there))
        return self.driver.find_element("css selector", selector)

    def api(self, path, fields=None):
        answer = self.driver.execute_async_script(ASK, self.url + path, fields)
        assert "error" not in answer, answer
        return answer

    def press(self, *directions):
        keys = [getattr(Keys, direction.upper()) for direction in directions]
        ActionChains(self.driver).send_keys(*keys).perform()

    def shows(self, rows):
        wait_until(lambda: self.read(TILES) == tiles_of(rows))
