"""A swipe goes where the finger meant."""

import math
import random

import pytest

from harness.chromium import wait_for
from tests.playing import ROUND, played

START = {"size": 8, "seed": "swipes"}
PHONE = {"viewport": {"width": 412, "height": 915}, "has_touch": True, "is_mobile": True}
THUMB = [(5, -9), (14, -18), (50, -26), (110, -28), (200, -20)]

#: Each path's direction, and the number of the point at which it was decided.
READ_PATHS = """async (paths) => {
    const { directionOf } = await import("/sources/play/input/swipe.js");
    return paths.map((path) => {
        const read = path.map(([x, y]) => directionOf(x, y, false));
        const at = read.findIndex(Boolean);
        return at < 0 ? [directionOf(...path.at(-1), true) ?? null, path.length] : [read[at], at];
    });
}"""


def turned(path, way):
    """A path to the right, turned to go another way."""
    cos, sin = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}[way]
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in path]


def stroke(length, first, last, points, jitter, chance):
    """Its heading, in degrees off the right, eases from `first` to `last`."""
    x = y = 0
    for n in range(points):
        travelled = (n + 0.5) * length / points
        heading = math.radians(last + (first - last) * math.exp(-travelled / 25))
        x, y = x + math.cos(heading) * length / points, y + math.sin(heading) * length / points
        yield x + chance.uniform(-jitter, jitter), y + chance.uniform(-jitter, jitter)


#: The ranges of length, first heading, last heading and points, and the jitter.
FAMILIES = {
    "curved": ((110, 240), (40, 80), (-15, 15), (5, 30), 1),
    "slanting": ((70, 200), (20, 38), (20, 38), (5, 30), 1),
    "short": ((21, 35), (0, 25), (0, 25), (2, 6), 1),
    "slow": ((60, 160), (0, 60), (-15, 15), (80, 200), 1),
    "jittery": ((70, 200), (0, 45), (-15, 15), (10, 60), 5),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_paths_go_where_they_were_meant_to(visit, family):
    chance, (*ranges, points, jitter) = random.Random(family), FAMILIES[family]
    paths, meant = [], ROUND * 100
    for way in meant:
        shape = [chance.uniform(*bounds) for bounds in ranges]
        side = chance.choice([1, -1])
        path = stroke(*shape, chance.randint(*points), jitter, chance)
        paths.append(turned([(x, y * side) for x, y in path], way))
    assert [way for way, _ in visit().serve_sources().page.evaluate(READ_PATHS, paths)] == meant


@pytest.mark.smoke
def test_straight_swipe_moves_early_and_a_tap_not_at_all(visit):
    straight = [(x, 1) for x in range(0, 200, 2)]
    read = visit().serve_sources().page.evaluate(READ_PATHS, [straight, [(4, 2), (9, -6)]])
    assert read == [["right", 11], [None, 2]]


def touch(devtools, kind, *points):
    fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
    devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def swipe(devtools, x, y, path):
    touch(devtools, "Start", (x, y))
    for dx, dy in path:
        touch(devtools, "Move", (x + dx, y + dy))
    touch(devtools, "End")


@pytest.mark.parametrize("place", ["on the board", "under it", "above it"])
def test_thumb_swipes_from_anywhere_but_a_control(visit, place):
    tab = visit(start=START, **PHONE)
    devtools = tab.page.context.new_cdp_session(tab.page)
    undo = tab.page.locator("#undo").bounding_box()
    swipe(devtools, undo["x"] + 10, undo["y"] + 10, THUMB)
    y = {"on the board": 480, "under it": 895, "above it": 120}[place]
    for way in ROUND:
        swipe(devtools, 206, y, turned(THUMB[:4], way))
    tab.shows(played(ROUND, **START))


def test_pinch_zooms_in_and_out_again_and_makes_no_move(visit):
    tab = visit(start=START, **PHONE)
    devtools = tab.page.context.new_cdp_session(tab.page)
    for spreads, zoom in ((range(30, 150, 6), "> 1.5"), (range(190, 10, -6), "< 1.01")):
        fingers = [((206 - spread, 480), (206 + spread, 480)) for spread in spreads]
        touch(devtools, "Start", *fingers[0])
        for pair in fingers[1:]:
            touch(devtools, "Move", *pair)
        touch(devtools, "End")
        wait_for(tab.page, f"visualViewport.scale {zoom}")
    assert tab.state["moves"] == 0
