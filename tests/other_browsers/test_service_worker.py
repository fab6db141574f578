"""WebKit and Firefox 115 reopen the game with the server gone."""

from harness.server import Server, wait_until
from tests.grids import grid
from tests.other_browsers.window import Window


def test_game_reopens_with_no_server(driver, tmp_path):
    board = grid("2 0 0 64 / 0 1024")
    with Server(tmp_path, GAME_WORKERS="1") as server:
        window = Window(driver, server.url)
        window.open()
        wait_until(lambda: window.read("Boolean(navigator.serviceWorker.controller)"))
        window.start(board=board)
    for address in (server.url, f"{server.url}?fresh"):
        driver.get("about:blank")
        driver.get(address)
        window.shows(board)
        window.find("#menu").click()
        window.find(".places")
    driver.get("about:blank")
