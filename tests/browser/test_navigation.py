"""Finding one's way between screens: addresses, Back, closing, and room to read them."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import PHONE, finish, go_to, load


def is_at(tab, address, title=None):
    expect(tab.page).to_have_url(tab.url + address)
    expect(tab.sheet.locator("h2")).to_have_text([title] if title else [])


@pytest.mark.smoke
def test_back_and_forward_go_one_screen_and_a_reload_stays_put(visit):
    tab = visit()
    go_to(tab, "leaderboard")
    board = tab.sheet.get_by_role("combobox", name="Board")
    board.select_option(label="5×5")
    filtered = "#leaderboard?size=5&spawn=even"
    is_at(tab, filtered, "Leaderboard")
    tab.page.reload()
    expect(board.locator(":checked")).to_have_text("5×5")
    tab.page.go_back()
    is_at(tab, "#menu", "Menu")
    tab.page.go_back()
    is_at(tab, "")
    tab.page.go_forward()
    is_at(tab, "#menu", "Menu")
    tab.page.go_forward()
    is_at(tab, filtered, "Leaderboard")


def test_closing_returns_to_the_same_page_scroll_and_focus(visit):
    tab = visit(viewport=PHONE)
    for _ in range(35):
        finish(tab, size=3)
    tab.api("new")
    go_to(tab.open(), "history")
    tab.click("Older")
    is_at(tab, "#history/2", "Your games")
    replay = tab.page.locator(".games .row").nth(10)
    replay.scroll_into_view_if_needed()
    scroll = tab.sheet.evaluate("(sheet) => sheet.scrollTop")
    assert scroll > 0
    for close in (
        lambda: tab.click("Back"),
        lambda: tab.press("Escape"),
        tab.page.go_back,
    ):
        replay.press("Enter")
        expect(tab.page.locator(".where")).to_be_visible()
        close()
        is_at(tab, "#history/2", "Your games")
        expect(replay).to_be_focused()
        expect(tab.sheet).to_have_js_property("scrollTop", scroll)


def test_back_shows_what_the_later_screen_changed(visit):
    tab = visit(script="navigator.share = async () => {}", opened=False)
    score = finish(tab, size=3)["score"]
    go_to(tab.open(), "settings")
    tab.page.get_by_label("5×5").check()
    tab.page.go_back()
    expect(tab.sheet.locator(".text-button").first).to_have_text("Board and settings 5×5")
    tab.sheet.get_by_role("button", name="Your games").click()
    tab.click("Share")
    tab.click("Send to a friend")
    expect(tab.sheet.get_by_text("See what friends see")).to_be_visible()
    tab.page.go_back()
    expect(tab.sheet.locator(".friends .row")).to_contain_text(f"You shared {score:,}")
    expect(tab.sheet.get_by_role("button", name="Share", exact=True)).to_be_focused()


@pytest.mark.parametrize(("address", "title"), [("#menu", "Menu"), ("#history/9", "Your games")])
def test_address_opened_directly_closes_to_the_board(visit, address, title):
    tab = visit()
    tab.page.context.clear_cookies()
    load(tab, address)
    is_at(tab, address.partition("/")[0], title)
    tab.press("Escape")
    is_at(tab, "")
    expect(tab.page.locator("#menu:focus, #board:focus")).to_be_visible()


@pytest.mark.parametrize("address", ["#nothing", "#hint", "#replay/../state", "#constructor"])
def test_bad_address_leads_to_the_board(visit, address):
    tab = visit()
    for arrive in (lambda: tab.page.goto(tab.url + address), lambda: load(tab, address)):
        arrive()
        expect(tab.notice).to_contain_text("nothing at that address")
        is_at(tab, "")


def test_refusal_is_in_the_pages_language(visit):
    tab = visit(locale="zh-CN")
    for screen in ("review", "share"):
        load(tab, f"#{screen}/unknown")
        expect(tab.sheet.get_by_role("alert")).to_have_text("这一局不是你的，或已被删除。")  # noqa: RUF001


def test_leaving_for_the_board_leaves_no_screens_in_back(visit):
    tab = visit()
    go_to(tab, "daily")
    tab.click("Play today’s board")
    is_at(tab, "")
    go_to(tab, "learn")
    tab.page.get_by_role("button", name="Watch the coach").click()
    expect(tab.sheet).to_contain_text("Use the coach?")
    wait_for(tab.page, "!location.hash && history.state")
    tab.page.go_back()
    is_at(tab, "")
    assert tab.state["ranked"]
    tab.page.go_back()
    expect(tab.page).to_have_url("about:blank")


def test_back_or_a_reload_declines_a_question(visit):
    tab = visit()
    go_to(tab, "more")
    for decline in (tab.page.go_back, tab.page.reload):
        # By key, since a second click that comes this soon is ignored.
        tab.page.get_by_role("button", name="Delete my data").press("Enter")
        expect(tab.page.get_by_role("button", name="Cancel")).to_be_focused()
        decline()
        is_at(tab, "#more", "More")
    tab.press("Escape")
    is_at(tab, "#menu", "Menu")


def test_screen_opened_twice_opens_once(visit):
    tab = visit()
    tab.page.evaluate("for (const _ of 'ab') document.getElementById('menu').click()")
    is_at(tab, "#menu", "Menu")
    tab.page.go_back()
    is_at(tab, "")


def test_click_outside_closes_but_a_drag_that_began_inside_does_not(visit):
    tab = visit()
    tab.click("Menu")
    tab.sheet.locator("h2").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(2, 2)
    tab.page.mouse.up()
    is_at(tab, "#menu", "Menu")
    tab.page.mouse.click(2, 2)
    is_at(tab, "")


def test_language_comes_back_to_the_same_place(visit):
    tab = visit()
    go_to(tab, "settings")
    tab.click("简体中文")
    is_at(tab, "#settings", "棋盘与设置")
    expect(tab.page.get_by_role("button", name="简体中文")).to_be_focused()
    tab.press("Escape")
    is_at(tab, "#menu", "菜单")


def test_second_press_sends_nothing_while_a_request_is_on_its_way(visit):
    tab, held = visit(), []
    load(tab, f"#share/{finish(tab, size=3)['id']}")
    tab.page.route(re.compile(r"/games/.*/submit$"), lambda route: held.append(route))
    tab.page.get_by_label("Your name").fill("Twice")
    for _ in range(2):
        tab.page.get_by_text("Add to leaderboard").press("Enter")
    tab.page.evaluate("fetch('healthz').then(() => {})")  # sent after any second request
    assert len(held) == 1


def test_changing_language_in_an_outage_leaves_the_game_in_place(visit):
    tab = visit()
    go_to(tab, "settings")
    tab.page.context.set_offline(True)
    tab.click("简体中文")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    tab.page.context.set_offline(False)
    expect(tab.open().page.locator("#start")).to_have_text("Start")


@pytest.mark.smoke
def test_menu_fits_a_phone_and_each_place_has_its_news(visit):
    tab = visit(viewport=PHONE)
    tab.click("Menu")
    expect(tab.sheet.locator(".row small")).to_have_text([re.compile(r"\w")] * 4)
    assert tab.sheet.evaluate("(sheet) => sheet.scrollHeight <= sheet.clientHeight")


@pytest.mark.parametrize(("width", "font"), [(240, 16), (360, 32)])
def test_nothing_is_cut_off_on_a_narrow_screen_or_with_large_text(visit, width, font):
    def check(selector):
        expect(tab.page.locator(selector).first).to_be_visible()
        for fold in tab.page.locator("summary").all():
            fold.click()
        tab.fits(font)

    tab = visit(viewport={"width": width, "height": 640})
    listed = finish(tab)["id"]
    link = tab.api(f"games/{listed}/submit", name="W" * 24)["replay"]
    daily = finish(tab, daily=True)["id"]
    for size in (3, 4, 4, 4, 4):
        finish(tab, size=size)
    tab.api("new")
    for address, selector in (
        ("#menu", ".places"),
        ("#settings", ".toggle"),
        ("#learn", ".sheet .row"),
        ("#daily", ".sheet input"),
        ("#leaderboard", ".ranking"),
        ("#leaderboard?daily=", "[type=date]"),
        (f"#replay/{listed}", ".sheet .tile"),
        (f"#review/{listed}", ".reviewed .plot"),
        ("#puzzles", ".sheet .tile"),
        ("#setup", ".cells"),
        (f"#share/{daily}", ".sheet .primary"),
        (link.removeprefix(tab.url), ".tile"),
        ("nothing", ".button"),
        ("#join/key", ".sheet .actions"),
        ("#history", ".meter"),
        ("#more", ".keys"),
    ):
        load(tab, address)
        check(selector)
    tab.click("Delete my data")
    check(".small")
    load(tab, "#devices")
    tab.click("Make my link")
    check(".qr")


def test_server_writes_each_choice_again_and_an_older_answer_undoes_none(visit):
    """Safari keeps a cookie for only a week unless the server sets it."""
    tab, held = visit(), []
    go_to(tab, "settings")
    tab.page.route(tab.url, lambda route: held.append(route), times=1)
    with tab.page.expect_request(tab.url):
        tab.sheet.get_by_label("Dark").check()
    older = held[0].fetch()
    tab.sheet.get_by_label("Fast").check()
    with tab.page.expect_response(lambda answer: "speed=fast" in str(answer.all_headers())):
        held[0].fulfill(response=older)
    (cookie,) = (one for one in tab.page.context.cookies() if "preferences" in one["name"])
    assert cookie["value"] == "theme=dark&speed=fast"
