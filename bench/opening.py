"""How soon the board and the screens appear in Chromium, through a relay that slows the link.

Each is timed on a phone's link. Round trips are counted apart from that, on a link with so long a
delay that the machine's own work fits inside one, so the count holds on a busy machine too.
"""

import math
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from harness.chromium import chromium, wait_for, wait_for_screens
from harness.opening import bytes_to_play
from harness.relay import Relay
from harness.server import Server

ROUND_TRIP = 0.2
BITS_PER_SECOND = 1_600_000
LONG_ROUND_TRIP = 0.8
TIMED_RUNS = 7
COUNTED_RUNS = 2

# Notes the first frame that has a tile, and the first in which the script has drawn the board.
_WATCH = """{
    window.seen = {};
    const look = () => {
        if (document.querySelector(".tile")) seen.tile ??= performance.now();
        if (seen.tile && !document.querySelector(".first-paint")) seen.playable = performance.now();
        else requestAnimationFrame(look);
    };
    look();
}"""

_OPEN_SCREEN = """async (name) => {
    const began = performance.now();
    location.hash = name;
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("dialog[open]"));
    return performance.now() - began;
}"""


def _load(page: Page, url: str) -> dict[str, float]:
    page.goto(url, wait_until="commit")
    wait_for(page, "seen.playable")
    seen: dict[str, float] = page.evaluate("seen")
    return seen


def _visits(browser: Browser, relay: Relay) -> dict[str, float]:
    """Milliseconds for each step of a newcomer's visit and their return."""
    with browser.new_context() as context:
        context.add_init_script(_WATCH)
        page = context.new_page()
        seen = _load(page, relay.url)
        times = {"first visit, first tile": seen["tile"], "first visit, playable": seen["playable"]}
        times["the menu, asked for at once"] = page.evaluate(_OPEN_SCREEN, "menu")
        wait_for(page, "navigator.serviceWorker.controller")
        page.close()
        relay.hang_up()
        page = context.new_page()
        seen = _load(page, relay.url)
        times |= {"return, first tile": seen["tile"], "return, playable": seen["playable"]}
        wait_for_screens(page)
        times["History, once fetched"] = page.evaluate(_OPEN_SCREEN, "history")
    return times


def report_times(browser: Browser, relay: Relay) -> None:
    relay.round_trip, relay.bits_per_second = ROUND_TRIP, BITS_PER_SECOND
    timed = [_visits(browser, relay) for _ in range(TIMED_RUNS)]
    relay.round_trip, relay.bits_per_second = LONG_ROUND_TRIP, math.inf
    counted = [_visits(browser, relay) for _ in range(COUNTED_RUNS)]
    for step in timed[0]:
        trips = min(run[step] for run in counted) // (1000 * LONG_ROUND_TRIP)
        took = median(run[step] for run in timed)
        ratio = took / (1000 * ROUND_TRIP)
        print(f"  {step}: {trips:.0f} round trips; {took:.0f} ms, as long as {ratio:.1f}")


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        for handshake in (False, True):
            print("With TCP handshakes:" if handshake else "Without TCP handshakes:")
            with Relay(server.port) as relay:
                relay.handshake = handshake
                report_times(browser, relay)
        for language in ("en-US", "ru"):
            with (
                Relay(server.port) as relay,
                browser.new_page(locale=language, service_workers="block") as page,
            ):
                page.goto(relay.url)
                wait_for_screens(page)
                needed, whole = bytes_to_play(relay), sum(size for _, size in relay.answers)
                print(f"{language}: {needed:,} bytes to a playable board, {whole:,} with screens")


if __name__ == "__main__":
    main()
