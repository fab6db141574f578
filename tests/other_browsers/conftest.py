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
    """The game. A script error fails the test."""
    window = Window(driver, server.url)
    if not driver.current_url.startswith(server.url):
        window.open()
    yield window
    assert window.errors == []
