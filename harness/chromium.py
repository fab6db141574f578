"""Finding or installing a Chromium for Playwright, and reading the board in it.

Run as a module, it makes sure that there is one.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, Page, sync_playwright

from harness.server import ROOT

#: The headless shell comes first, because it opens a page in a third of the time.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)

#: JavaScript for the drawn tiles as sorted [cell, value] pairs.
TILES = """[...document.querySelectorAll("#board .tile")]
    .map((tile) => [+tile.dataset.cell, +tile.dataset.value]).sort((a, b) => a[0] - b[0])"""


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """One on PATH, else Playwright's own."""
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def tiles_of(rows: list[list[int]]) -> list[list[int]]:
    cells = (value for row in rows for value in row)
    return [[cell, value] for cell, value in enumerate(cells) if value]


def wait_for(page: Page, condition: str, seconds: float = 20) -> None:
    """Wait for a JavaScript expression. Playwright's own wait needs eval, which pages forbid."""
    page.evaluate(
        f"""async () => {{
            const deadline = performance.now() + {seconds * 1000};
            while (!({condition})) {{
                if (performance.now() > deadline) throw new Error("still false");
                await new Promise((resume) => setTimeout(resume, 15));
            }}
        }}"""
    )


def wait_for_board(page: Page, rows: list[list[int]]) -> None:
    """Wait until the page is at rest with exactly these tiles."""
    same = f"JSON.stringify({TILES}) === JSON.stringify({tiles_of(rows)})"
    try:
        wait_for(page, f"{same} && !document.getAnimations().length")
    except Error:
        raise AssertionError(f"drawn: {page.evaluate(TILES)}, not {tiles_of(rows)}") from None


def wait_for_screens(page: Page) -> None:
    """Wait until the page has fetched the other screens, as it does when idle."""
    fetched = "performance.getEntriesByType('resource').map((one) => one.name).join()"
    names = "['screens.js', 'screens.css', '/locales/']"
    wait_for(page, f"{names}.every((name) => {fetched}.includes(name))")


def _works() -> bool:
    try:
        with chromium():
            return True
    except Error:
        return False


def main() -> None:
    attempts = [
        [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"],
        [str(ROOT / "scripts/system-install"), "chromium-headless-shell"],
        [str(ROOT / "scripts/system-install"), "chromium"],
    ]
    while not _works():
        if not attempts:
            sys.exit("No Chromium could be installed. Install one and put it on PATH.")
        print("Installing Chromium:", " ".join(attempts[0]), flush=True)
        subprocess.run(attempts.pop(0), check=False)


if __name__ == "__main__":
    main()
