from itertools import combinations, pairwise

import pytest
from coloraide import Color
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.grids import ABOUT_TO_LOSE, VALUES, filled, grid

SCREENS = [(320, 568), (390, 844), (844, 390), (768, 1024), (1366, 650), (1920, 1080)]


def resize(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


@pytest.mark.parametrize(("locale", "pad"), [("en-US", ""), ("zh-CN", "on")])
def test_everything_fits_and_the_board_uses_the_room(visit, locale, pad):
    tab = visit(start={"board": grid("0 2")}, locale=locale)
    tab.page.evaluate("(pad) => { document.documentElement.dataset.pad = pad }", pad)
    tab.press("left", "u")
    expect(tab.page.locator("#redo")).to_be_visible()
    for width, height in SCREENS:
        resize(tab, width, height)
        page = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert tab.page.evaluate(page) == [width, height]
        assert tab.page.eval_on_selector(".bar", "(bar) => bar.scrollWidth <= bar.clientWidth")
        for name in ("#board", "#score", "#start"):
            expect(tab.page.locator(name)).to_be_in_viewport(ratio=1)
        side = tab.page.locator("#board").bounding_box()["width"]
        assert side >= (0.7 if pad else 0.75) * min(width, height)


def test_game_over_leaves_the_whole_board_in_view(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE}, reduced_motion="reduce")
    tab.press("left")
    expect(tab.result).to_be_visible()
    for screen in SCREENS:
        resize(tab, *screen)
        expect(tab.result).to_be_in_viewport(ratio=0.99)
        dialog, tile = tab.result.bounding_box(), tab.page.locator(".cell").first.bounding_box()
        assert (
            dialog["y"] + dialog["height"] <= tile["y"] or dialog["x"] + dialog["width"] < tile["x"]
        )


def test_nothing_shifts_as_the_score_grows(visit):
    board = grid("1048576 1048576 524288 524288 / 262144 262144 131072 131072")
    tab = visit(start={"board": board}, viewport={"width": 320, "height": 568})
    parts = tab.page.locator("#board, #start, #score, #best, h1")
    boxes = [part.bounding_box() for part in parts.all()]
    tab.press("left")
    expect(tab.page.locator("#score")).to_have_text("3932160")
    assert [part.bounding_box() for part in parts.all()] == boxes
    assert tab.page.eval_on_selector("#score", "(one) => one.scrollWidth <= one.clientWidth")


@pytest.mark.parametrize("size", range(3, 9))
def test_every_value_fits_its_tile_on_one_readable_line(visit, size):
    misfits = """[...document.querySelectorAll(".tile")].filter((tile) => {
        const text = document.createRange();
        text.selectNodeContents(tile);
        return text.getClientRects().length !== 1
            || text.getBoundingClientRect().width > tile.clientWidth * 0.95
            || parseFloat(getComputedStyle(tile).fontSize) < 10;
    }).map((tile) => tile.dataset.value)"""
    tab = visit(reduced_motion="reduce")
    for first in range(0, len(VALUES), size**2 - 1):
        tab.api("new", board=filled(size, VALUES[first:][: size**2 - 1]))
        tab.open()
        for screen in SCREENS:
            resize(tab, *screen)
            assert tab.page.evaluate(misfits) == [], screen


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_palette_is_readable_and_distinct(visit, scheme):
    """Differences are CIEDE2000; about 2 is the least that an eye notices."""
    tab = visit(start={"board": filled(5, VALUES)}, color_scheme=scheme)
    colours = tab.page.eval_on_selector_all(
        ".tile, .cell:first-child",
        "(all) => all.map(getComputedStyle).map((style) => [style.backgroundColor, style.color])",
    )
    (empty, _), *tiles = [(Color(back), Color(text)) for back, text in colours]
    backs = [back for back, _ in tiles]
    assert len({text.to_string() for _, text in tiles}) == len(VALUES)
    assert min(back.contrast(text) for back, text in tiles) >= 4.5
    assert min(a.delta_e(b, method="2000") for a, b in combinations([empty, *backs], 2)) >= 10
    for kind in ("protan", "deutan", "tritan"):
        seen = [back.filter(kind).fit() for back in backs]
        assert min(a.delta_e(b, method="2000") for a, b in pairwise(seen)) >= 10, kind


def test_theme_follows_the_system_and_an_override_needs_no_script(visit):
    def is_dark(page):
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return Color(colour).luminance() < 0.1

    assert is_dark(visit(color_scheme="dark").page)
    tab = visit(color_scheme="light")
    assert not is_dark(tab.page)
    tab.click("Menu")
    tab.page.get_by_label("Dark").check()
    assert is_dark(tab.page)
    tab.page.route("**/*.js", lambda route: route.abort())
    assert is_dark(tab.open(ready=False).page)


def test_reduced_motion_animates_nothing(visit):
    spy = "Element.prototype.animate = () => { throw new Error('animated'); }"
    tab = visit(start={"board": grid("2 2")}, reduced_motion="reduce", script=spy)
    tab.press("up", "left", "u", "y")
    tab.reaches(lambda state: state["rev"] == 4)


def test_forced_colours_outline_the_tiles(visit):
    tab = visit(forced_colors="active")
    expect(tab.page.locator(".tile").first).to_have_css("border-top-width", "3px")


def test_language_follows_the_browser_and_can_be_switched(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE}, locale="zh-CN")
    expect(tab.page.locator("#start")).to_have_text("开始游戏")
    tab.press("left")
    expect(tab.result).to_contain_text("游戏结束")
    tab.click("再来一局")
    tab.click("菜单")
    tab.click("English")
    expect(tab.page.locator("#start")).to_have_text("Start")
    expect(tab.open().page.locator("html")).to_have_attribute("lang", "en")


def test_manifest_starts_at_the_game_and_its_icons_load(visit):
    tab = visit()
    devtools = tab.page.context.new_cdp_session(tab.page)
    found = devtools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], tab.url)
    for icon in found["manifest"]["icons"]:
        tab.page.evaluate(
            "(src) => { window.icon = Object.assign(new Image(), { src }) }", icon["url"]
        )
        wait_for(
            tab.page, f"`${{icon.naturalWidth}}x${{icon.naturalHeight}}` === '{icon['sizes']}'"
        )
