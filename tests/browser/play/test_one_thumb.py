"""On an upright phone the thumb reaches what it needs, and the board stays where it is."""

import pytest
from playwright.sync_api import expect

from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN

#: Width, height and text size.
PHONES = [(320, 520, 16), (375, 553, 16), (360, 640, 24), (390, 664, 32), (430, 932, 16)]
WITH_PAD = "if (location.host) document.cookie = 'twenty48_preferences=pad=on'"
LONG_NOTICE = """async () => {
    const { notify } = await import("/sources/ui/notice.js");
    const text = "The server is out of reach. ".repeat(4);
    notify("trouble", { text, action: ["Play on offline", () => {}] });
}"""


def on_each_phone(tab):
    for width, height, text_size in PHONES:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.set_text_size(text_size)
        yield width, height


def box(tab, selector):
    return tab.page.locator(selector).bounding_box()


def places(tab):
    return [(box(tab, "#board"), box(tab, "#undo")) for _ in on_each_phone(tab)]


@pytest.mark.smoke
def test_board_is_low_with_its_buttons_under_it_and_start_far_from_them(visit):
    tab = visit()
    for width, height in on_each_phone(tab):
        board = box(tab, "#board")
        assert board["y"] + board["height"] / 2 > height / 2
        assert board["width"] > 0.8 * width
        assert box(tab, "#start")["y"] < board["y"]
        for button in ("#undo", "#hint", "#menu"):
            assert box(tab, button)["y"] > board["y"] + board["height"]


@pytest.mark.parametrize("board", [ABOUT_TO_WIN, ABOUT_TO_LOSE], ids=["win", "loss"])
def test_ending_moves_nothing_and_leaves_no_button_where_the_pad_was(visit, board):
    tab = visit(start={"board": board}, script=WITH_PAD)
    before = places(tab)
    arrows = [[one.bounding_box() for one in tab.page.locator(".pad button").all()]
              for _ in on_each_phone(tab)]  # fmt: skip
    tab.click("Left")
    expect(tab.result).to_be_visible()
    if board is ABOUT_TO_LOSE:
        expect(tab.page.locator(".suggestion")).to_be_visible()
    assert places(tab) == before
    hits = """(boxes) => boxes.filter(({x, y, width, height}) =>
        document.elementFromPoint(x + width / 2, y + height / 2).closest("a, button"))"""
    for _, boxes in zip(on_each_phone(tab), arrows, strict=True):
        assert tab.page.evaluate(hits, boxes) == []
        expect(tab.result).to_be_in_viewport(ratio=1)


def test_long_notice_is_all_in_view_and_moves_nothing(visit):
    tab = visit(script=WITH_PAD).serve_sources()
    before = places(tab)
    tab.page.evaluate(LONG_NOTICE)
    assert places(tab) == before
    for _ in on_each_phone(tab):
        expect(tab.notice).to_be_in_viewport(ratio=1)
        assert box(tab, "#notice")["y"] + box(tab, "#notice")["height"] <= box(tab, "#board")["y"]


def test_best_names_its_rules_in_full(visit):
    tab = visit(start={"size": 5, "spawn": "classic"})
    label = tab.page.locator("#best-label")
    expect(label).to_have_text("Best 5×5 Mostly 2s")
    for _ in on_each_phone(tab):
        expect(label).to_be_in_viewport(ratio=1)
        assert label.evaluate("(one) => one.scrollWidth <= one.clientWidth")
