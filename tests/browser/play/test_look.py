from itertools import pairwise

import pytest
from coloraide import Color
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import MOTION, go_to
from tests.grids import ABOUT_TO_LOSE, VALUES, filled, grid

SCREENS = [(320, 568), (390, 844), (844, 390), (768, 1024), (1366, 650), (1920, 1080)]
#: Keeps the points that rise from a merge in the page, for a test to look at.
KEEP_REWARDS = "addEventListener('animationend', (event) => event.stopPropagation(), true)"
LAYOUT = """() => {
    const box = (one) => one.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const [[page], [bar], [board]] = ["html", ".bar", "#board"].map(all);
    const buttons = all("button").filter((one) => one.checkVisibility({visibilityProperty: true}));
    const inside = ({left, top, right, bottom, width}) =>
        width && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return {
        page: [page.scrollWidth, page.scrollHeight],
        barFits: bar.scrollWidth <= bar.clientWidth,
        outside: all("#board, #score, #start").filter((one) => !inside(box(one))).map(({id}) => id),
        smallestButton: Math.min(...buttons.map(box).flatMap(({width, height}) => [width, height])),
        board: box(board).width,
    };
}"""


def resize(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


@pytest.mark.parametrize(("locale", "pad"), [("en-US", ""), ("zh-CN", "on")])
@pytest.mark.smoke
def test_everything_fits_and_the_board_uses_the_room(visit, locale, pad):
    tab = visit(start={"board": grid("0 2")}, locale=locale)
    tab.page.evaluate("(pad) => { document.documentElement.dataset.pad = pad }", pad)
    tab.press("left", "u")
    expect(tab.page.locator("#redo")).to_be_visible()
    for width, height in SCREENS:
        resize(tab, width, height)
        found = tab.page.evaluate(LAYOUT)
        assert found["page"] == [width, height] and found["barFits"]
        assert found["outside"] == [] and found["smallestButton"] >= 44
        assert found["board"] >= (0.7 if pad else 0.75) * min(width, height)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
@pytest.mark.parametrize(
    ("width", "height", "font"), [(240, 480, 16), (280, 650, 16), (360, 640, 32), (640, 360, 32)]
)
def test_nothing_is_cut_off_in_a_narrow_window_or_with_large_text(
    visit, locale, width, height, font
):
    fill = """(font) => {
        document.documentElement.style.fontSize = `${font}px`;
        document.querySelector("#mode").textContent = "5×5 Mostly 2s · With hints";
        document.querySelector("#best-label").textContent = "Best 5×5 Mostly 2s";
        document.querySelector("#redo").hidden = false;
    }"""
    spilling = """(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1)
        .map((one) => one.outerHTML)"""
    tab = visit(start={"board": grid("1024 1024 512 512")}, locale=locale, opened=False)
    tab.api("moves", dirs=["left"])
    tab.api("new")
    tab.open()
    resize(tab, width, height)
    board = tab.page.locator("#board")
    tab.page.evaluate(fill, font)
    expect(tab.notice.get_by_role("button")).to_be_visible()
    assert tab.notice.get_by_role("button").bounding_box()["height"] >= 44
    parts = tab.page.locator("h1, .scores div, .bar, .bar button, #board, .notice")
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert parts.evaluate_all(spilling) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == width
    assert board.bounding_box()["width"] >= 0.75 * min(width, height)


@pytest.mark.parametrize("cause", ["zoom", "short window"])
def test_browser_gets_touches_back_when_the_page_must_pan(visit, cause):
    tab = visit(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    devtools = tab.page.context.new_cdp_session(tab.page)
    for must_pan in (False, True, False):
        if cause == "zoom":
            devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2 if must_pan else 1})
        else:
            resize(tab, 260, 260 if must_pan else 640)
        touches = "auto" if must_pan else "pinch-zoom"
        expect(tab.page.locator("html")).to_have_css("touch-action", touches)
        expect(tab.page.locator("#board")).to_have_css("touch-action", "pinch-zoom")


def test_browser_without_container_queries_is_told_that_it_is_too_old(visit):
    def with_unknown_feature(route):
        page = route.fetch().text().replace("(container-type:", "(unknown-feature:")
        route.fulfill(content_type="text/html", body=page)

    tab = visit()
    expect(tab.page.locator("#too-old")).to_be_hidden()
    tab.page.route(tab.url, with_unknown_feature)
    tab.open(ready=False)
    expect(tab.page.get_by_text("This browser is too old")).to_be_visible()
    expect(tab.page.locator("#start")).to_be_hidden()


def test_nothing_shifts_as_the_score_grows(visit):
    board = grid("1048576 1048576 524288 524288 / 262144 262144 131072 131072")
    tab = visit(start={"board": board}, viewport={"width": 320, "height": 568})
    parts = tab.page.locator("#board, #start, #score, #best, h1")
    boxes = [part.bounding_box() for part in parts.all()]
    tab.press("left")
    expect(tab.page.locator("#score")).to_have_text("3,932,160")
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
    tab = visit(opened=False)
    for first in range(0, len(VALUES), size**2 - 1):
        tab.api("new", board=filled(size, VALUES[first:][: size**2 - 1]))
        tab.open()
        for screen in SCREENS:
            resize(tab, *screen)
            assert tab.page.evaluate(misfits) == [], screen


@pytest.mark.smoke
def test_palettes_are_readable_and_distinct(visit):
    tab = visit(start={"board": filled(5, VALUES)})
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        check_palette(tab)


def check_palette(tab):
    """Differences are CIEDE2000; about 2 is the least that an eye notices."""
    colours = tab.page.eval_on_selector_all(
        ".tile, .cell:first-child",
        "(all) => all.map(getComputedStyle).map((style) => [style.backgroundColor, style.color])",
    )
    (empty, _), *tiles = [(Color(back), Color(text)) for back, text in colours]
    backs = [back for back, _ in tiles]
    assert min(back.contrast(text) for back, text in tiles) >= 4.5
    assert min(a.delta_e(b, method="2000") for a, b in pairwise(backs)) >= 9.6
    assert min(empty.delta_e(back, method="2000") for back in backs) >= 4.9
    for kind in ("protan", "deutan", "tritan"):
        seen = [back.filter(kind).fit() for back in backs]
        assert min(a.delta_e(b, method="2000") for a, b in pairwise(seen)) >= 4.9, kind


def test_value_keeps_its_hue_in_both_themes(visit):
    tab, hues = visit(start={"board": filled(5, VALUES[1:])}), []  # a 2 has next to no hue
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        colours = tab.page.eval_on_selector_all(
            ".tile", "(all) => all.map((one) => getComputedStyle(one).backgroundColor)"
        )
        hues.append([Color(colour).get("oklch.h") for colour in colours])
    assert hues[0] != hues[1]
    assert hues[0] == pytest.approx(hues[1], abs=10)


def test_light_theme_is_not_darkened_by_the_browser_and_paper_is_always_light(visit):
    tab = visit(color_scheme="dark")
    root = tab.page.locator("html")
    tab.page.emulate_media(media="print")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(tab.page.locator("h1")).to_have_css("color", "rgb(43, 29, 20)")
    tab.page.emulate_media(media="screen")
    root.evaluate("(root) => { root.dataset.theme = 'light' }")
    expect(root).to_have_css("color-scheme", "light only")


@pytest.mark.smoke
def test_points_rise_from_a_merge_and_a_larger_merge_is_larger(visit):
    tab = visit(start={"board": grid("2 2 / 0 0 0 256 / 0 0 256")}, script=KEEP_REWARDS, **MOTION)
    tab.press("left", "up")
    small, large = tab.page.locator(".reward").first, tab.page.locator(".reward.large")
    expect(small).to_have_attribute("data-points", "+4")
    size = "(one) => parseFloat(getComputedStyle(one, '::after').fontSize)"
    assert large.evaluate(size) > small.evaluate(size)
    expect(large).to_have_css("pointer-events", "none")


def test_slides_take_the_time_that_the_player_chose(visit):
    spy = """const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (frames[1]?.transform === "none") window.slide = timing.duration;
            return animate.call(this, frames, timing);
        }"""
    tab = visit(script=spy, **MOTION)
    for speed, milliseconds in (("Slow", 200), ("Fast", 50), ("Normal", 100)):
        tab.api("new", board=grid("0 2"))
        go_to(tab.open(), "settings")
        tab.page.get_by_label(speed).check()
        tab.open().press("left")
        wait_for(tab.page, f"window.slide === {milliseconds}")


@pytest.mark.parametrize(("chosen", "other"), [("light", "dark"), ("dark", "light")])
def test_chosen_theme_has_the_same_colours_as_the_system_one(visit, chosen, other):
    colours = """() => [
        ...[...document.querySelectorAll("body, button, dt, .board, .cell, .tile")]
            .map(getComputedStyle).map((style) => style.color + style.backgroundColor),
    ]"""
    page = visit(start={"board": filled(5, VALUES)}, color_scheme=chosen).page
    from_system = page.evaluate(colours)
    page = visit(start={"board": filled(5, VALUES)}, color_scheme=other).page
    page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", chosen)
    assert page.evaluate(colours) == from_system


def test_theme_follows_the_system_and_an_override_needs_no_script(visit):
    def is_dark(page):
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return Color(colour).luminance() < 0.1

    assert is_dark(visit(color_scheme="dark").page)
    tab = visit(color_scheme="light")
    assert not is_dark(tab.page)
    go_to(tab, "settings")
    tab.page.get_by_label("Dark").check()
    assert is_dark(tab.page)
    tab.page.route("**/*.js", lambda route: route.abort())
    assert is_dark(tab.open(ready=False).page)


def test_reduced_motion_animates_nothing(visit):
    spy = "Element.prototype.animate = () => { throw new Error('animated'); }"
    tab = visit(
        start={"board": grid("2 2")}, reduced_motion="reduce", script=spy + ";" + KEEP_REWARDS
    )
    tab.press("up", "left", "u", "y")
    tab.reaches(lambda state: state["rev"] == 4)
    assert tab.page.evaluate("document.querySelector('.reward') ?? document.getAnimations()") == []


def test_forced_colours_outline_the_tiles(visit):
    tab = visit(forced_colors="active")
    expect(tab.page.locator(".tile").first).to_have_css("border-top-width", "3px")


@pytest.mark.smoke
def test_language_follows_the_browser_and_can_be_switched(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE}, locale="zh-CN")
    expect(tab.page.locator("#start")).to_have_text("开始游戏")
    tab.press("left")
    expect(tab.result).to_contain_text("游戏结束")
    tab.click("再来一局")
    go_to(tab, "settings")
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
