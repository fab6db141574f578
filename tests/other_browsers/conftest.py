import pytest

from harness import webdrivers
from tests.other_browsers.window import Window


@pytest.fixture(scope="session", params=["webkit", "firefox"])
def driver(request):
    with getattr(webdrivers, request.param)() as driver:
        driver.set_window_size(1100, 900)
        yield driver


@pytest.fixture
def window(driver, server):
    """The game, for a new player. A script error fails the test."""
    window = Window(driver, server.url)
    window.open()
    driver.delete_all_cookies()
    window.open()
    yield window
    assert window.errors == []
