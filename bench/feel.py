"""How the page feels in Chromium, through a relay that adds delay and loss."""

import random
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from game import Direction, Game
from harness.chromium import chromium, wait_for_board
from harness.relay import Relay
from harness.server import Server

PRESSES = 30
BURST = 150
STEADY_KEYS = 150
STEADY_RATE = 6  #: keys a second

# Notes when each key goes down, and when the page starts each slide: that is when it gives the
# tiles their new cells.
_TIME_SLIDES = """() => {
    Object.assign(window, { burst: true, keyTimes: [], slideTimes: [] });
    addEventListener("keydown", (event) => keyTimes.push(event.timeStamp), true);
    const board = document.getElementById("board");
    new MutationObserver(() => slideTimes.push(performance.now()))
        .observe(board, { subtree: true, attributeFilter: ["data-cell"] });
}"""

# Counts frames from a key to the first in which a tile is drawn at least a pixel away, and
# notes the last frame in which a tile animated.
_WATCH = """() => {
    const places = (tiles) => tiles.map((tile) => tile.getBoundingClientRect());
    window.counts = [];
    window.watch = addEventListener("keydown", () => {
        window.lastKey = performance.now();
        if (window.burst) return;
        const tiles = [...document.querySelectorAll("#board .tile")], before = places(tiles);
        const look = (frame) => requestAnimationFrame(() => {
            const away = (box, n) => Math.hypot(box.x - before[n].x, box.y - before[n].y) >= 1;
            places(tiles).some(away) ? counts.push(frame) : look(frame + 1);
        });
        look(1);
    }, true);
    const busy = () => {
        const ofTile = ({ effect }) => effect.target.closest(".tile");
        if (document.getAnimations().some(ofTile)) window.lastBusy = performance.now();
        requestAnimationFrame(busy);
    };
    busy();
}"""


def _open(browser: Browser, relay: Relay, size: int) -> tuple[Page, Game]:
    page = browser.new_page()
    page.request.post(f"{relay.url}new", data={"size": size, "seed": "feel"})
    page.goto(relay.url)
    game = Game.new(size=size, seed="feel")
    wait_for_board(page, game.board.rows)
    page.evaluate(_WATCH)
    return page, game


def first_frame(browser: Browser, relay: Relay) -> str:
    page, game = _open(browser, relay, 4)
    chance = random.Random(0)
    for _ in range(PRESSES):
        key = chance.choice([way for way in Direction if game.board.slide(way)])
        page.keyboard.press(f"Arrow{key.title()}")
        game, _ = game.move(key)
        wait_for_board(page, game.board.rows)
    counts = page.evaluate("counts")
    page.close()
    return f"tiles first move in frame {median(counts):g} (median), {max(counts)} at worst"


def burst(browser: Browser, relay: Relay, loss: float) -> str:
    page, game = _open(browser, relay, 5)
    page.evaluate("window.burst = true")
    relay.loss = loss
    began = time.perf_counter()
    for number, key in enumerate(random.Random(0).choices(list(Direction), k=BURST)):
        time.sleep(max(0, began + number / 30 - time.perf_counter()))
        page.keyboard.press(f"Arrow{key.title()}")
        game, _ = game.move(key)
    rate = (BURST - 1) / (time.perf_counter() - began)
    wait_for_board(page, game.board.rows)
    rest = page.evaluate("lastBusy - lastKey")
    page.close()
    return (
        f"{BURST} keys at {rate:.1f}/s played in order, tiles at rest {rest:.0f} ms after the last"
    )


def steady_play(browser: Browser, relay: Relay) -> str:
    """How long after its key each move's slide begins, at a quick player's pace."""
    page, game = _open(browser, relay, 6)
    page.evaluate(_TIME_SLIDES)
    chance, began = random.Random(0), time.perf_counter()
    for number in range(STEADY_KEYS):
        key = chance.choice([way for way in Direction if game.board.slide(way)])
        time.sleep(max(0, began + number / STEADY_RATE - time.perf_counter()))
        page.keyboard.press(f"Arrow{key.title()}")
        game, _ = game.move(key)
    wait_for_board(page, game.board.rows)
    keys, slides = page.evaluate("[keyTimes, slideTimes]")
    page.close()
    late = mean(slide - key for key, slide in zip(keys, slides, strict=True))
    least = max(0, 1000 * (relay.round_trip - 1 / STEADY_RATE))
    return f"a key shows {late:.0f} ms late on average; the round trip allows {least:.0f}"


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        for round_trip in (0, 50, 200):
            with Relay(server.port, round_trip / 1000) as relay:
                print(f"{round_trip} ms round trip:", first_frame(browser, relay))
        for round_trip in (100, 200, 300):
            with Relay(server.port, round_trip / 1000) as relay:
                print(f"{round_trip} ms round trip, steady play:", steady_play(browser, relay))
        for loss in (0, 0, 0, 0.2):
            with Relay(server.port, 0.2) as relay:
                print(f"200 ms round trip, {loss:.0%} lost:", burst(browser, relay, loss))


if __name__ == "__main__":
    main()
