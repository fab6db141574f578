"""One player in several browsers: the private link, joining by it, and signing out."""

import re

import pytest
import segno
from playwright.sync_api import expect

from harness.chromium import wait_for_screens
from tests.browser.places import come_back, finish, go_to, load
from tests.browser.routes import lose_answer
from tests.playing import ROUND

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"
#: The drawn code, as rows of 1 for dark and 0 for light.
DRAWN_SQUARES = """(svg) => {
    const places = [...Array(svg.viewBox.baseVal.width).keys()];
    const dark = (x, y) => svg.lastChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
    return places.map((y) => places.map((x) => Number(dark(x, y))));
}"""


@pytest.fixture
def owner(visit):
    """A player with a game, whose page is not open yet."""
    tab = visit(start={}, opened=False)
    tab.api("moves", dirs=ROUND * 3)
    return tab


@pytest.fixture
def key(owner):
    return owner.api("link")["key"]


def works(visit, key):
    tab = visit(opened=False)
    return tab.page.request.post(tab.direct + "join", data={"key": key}).ok


def sign_out(tab, device):
    """Open the question about a device in the list."""
    tab.sheet.get_by_role("listitem").filter(has_text=device).get_by_role("button").click()


def shows_game_of(tab, owner):
    expected = owner.state
    assert tab.reaches(lambda state: state["id"] == expected["id"])["board"] == expected["board"]


@pytest.mark.smoke
def test_link_from_the_menu_makes_a_new_browser_the_same_player(visit, owner):
    go_to(owner.open(), "more")
    owner.click("Play on another device")
    owner.click("Make my link")
    url = owner.sheet.get_by_role("textbox").input_value()
    expect(owner.sheet).to_contain_text("brings back lost games")
    expect(owner.sheet).to_contain_text("Anyone with the link can play as you")
    phone = visit(url)
    expect(phone.sheet.get_by_role("button", name="Cancel")).to_be_focused()
    assert phone.state["id"] != owner.state["id"]
    phone.click("Join")
    expect(phone.sheet.locator(".outcome")).to_have_text("Your games are here")
    expect(owner.sheet).to_contain_text("Your other device has joined")
    expect(owner.sheet.get_by_role("listitem")).to_have_count(2)
    expect(owner.sheet.get_by_role("textbox")).to_have_value(url)
    phone.click("Play")
    shows_game_of(phone, owner)
    moves = owner.state["moves"]
    phone.press(*ROUND)
    phone.reaches(lambda _: owner.state["moves"] > moves)


def test_qr_code_is_the_link_in_black_on_white_with_a_quiet_zone(visit, look):
    tab = visit(start={}, opened=False, **look)
    tab.api("moves", dirs=ROUND)
    load(tab, "#devices")
    tab.sheet.locator(".primary").click()
    code = segno.make_qr(tab.sheet.get_by_role("textbox").input_value())
    drawn = tab.sheet.locator(".qr").evaluate(DRAWN_SQUARES)
    assert drawn == [list(row) for row in code.matrix_iter(border=4)]
    expect(tab.sheet.locator(".qr rect")).to_have_css("fill", "rgb(255, 255, 255)")
    expect(tab.sheet.locator(".qr path")).to_have_css("fill", "rgb(0, 0, 0)")
    tab.audit()


def test_link_is_copied_over_plain_http_too(visit):
    script = "window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    tab = visit(script=script, permissions=["clipboard-read"], start={}, opened=False)
    tab.api("moves", dirs=ROUND)
    load(tab, "#devices")
    tab.click("Make my link")
    tab.click("Copy")
    expect(tab.sheet).to_contain_text("Copied")
    expect(tab.sheet.get_by_role("textbox")).to_have_value(
        tab.page.evaluate("clipboard.readText()")
    )


def test_saved_link_is_replaced_only_after_a_question(visit, owner):
    load(owner, "#devices")
    expect(owner.sheet).to_contain_text("Make a private link here")
    key = owner.api("link")["key"]  # as another tab would
    owner.click("Make my link")
    owner.click("Cancel")
    assert works(visit, key)  # before the reload, or the screen would later announce this browser
    owner.page.reload()
    owner.click("Make a new link")
    expect(owner.sheet).to_contain_text("The old one stops working")
    owner.click("Make a new link")
    new_key = owner.sheet.get_by_role("textbox").input_value().rpartition("/")[2]
    expect(owner.sheet.locator(":focus")).to_contain_text("Scan this")
    assert (works(visit, key), works(visit, new_key)) == (False, True)


@pytest.mark.smoke
def test_signing_the_others_out_asks_first_and_ends_the_link(visit, owner, key):
    phone = visit(opened=False)
    phone.api("join", key=key)
    load(owner, "#devices")
    expect(owner.sheet).to_contain_text("Your devices")
    expect(owner.sheet.get_by_role("listitem")).to_have_count(2)
    owner.click("Play only here")
    expect(owner.sheet.get_by_role("button", name="Cancel")).to_be_focused()
    assert phone.state["id"] == owner.state["id"]
    owner.click("Play only here")
    expect(owner.sheet).to_contain_text("The old link no longer works")
    assert phone.state["error"] == "no_game"
    load(phone, f"#join/{key}")
    phone.click("Join")
    expect(phone.sheet).to_contain_text("This link does not work")


@pytest.mark.parametrize("fresh_page", [True, False])
def test_key_leaves_the_address_and_the_history(visit, owner, key, fresh_page):
    tab = visit()
    if fresh_page:
        tab.page.goto("about:blank")
    tab.page.goto(f"{tab.url}#join/{key}")
    expect(tab.sheet).to_contain_text("Bring your games here?")
    expect(tab.page).to_have_url(tab.url + "#join")
    assert key not in tab.page.evaluate(
        "JSON.stringify([history.state, navigation.entries().map((entry) => entry.url)])"
    )
    tab.page.reload()
    expect(tab.sheet).to_contain_text("Open your link again")
    tab.page.goto(f"{tab.url}#join/{key}")
    tab.click("Cancel")
    expect(tab.page).to_have_url(tab.url)
    assert tab.state["id"] != owner.state["id"]


def test_all_that_a_merge_did_is_told(visit, look):
    owner, phone = visit(opened=False), visit(opened=False, **look)
    for tab in (owner, phone):
        tab.api(f"games/{finish(tab, size=3)['id']}/submit", name="Twice")
        finish(tab, daily=True)
    load(phone, f"#join/{owner.api('link')['key']}")
    join = phone.sheet.locator(".primary")
    expect(join).to_be_visible()
    phone.audit()
    join.click()
    expect(phone.sheet.locator(".outcome p")).to_contain_text(
        ["2 ", re.compile("only one|只算一个")]
    )
    expect(phone.sheet.locator(".outcome")).to_be_focused()
    phone.audit()
    phone.press("Escape")
    shows_game_of(phone, owner)


def test_moves_on_their_way_stay_with_the_old_game(visit, owner, key):
    before, phone, held = owner.state, visit(), []
    old_id = phone.state["id"]
    phone.page.route("**/moves", lambda route: held.append(route))
    phone.press(*ROUND)
    phone.page.goto(f"{phone.url}#join/{key}")
    phone.click("Join")
    assert held
    assert phone.state["id"] == old_id
    phone.page.unroute("**/moves")
    expect(phone.sheet).to_contain_text("Added 1 game")
    shows_game_of(phone, owner)
    assert owner.state["moves"] == before["moves"]
    assert phone.page.request.get(f"{phone.direct}games/{old_id}").json()["moves"] > 0


def test_moves_in_another_tab_are_not_played_on_the_joined_game(visit, owner, key):
    before, phone = owner.state, visit()
    behind = phone.another()
    behind.page.route("**/{moves,state}", lambda route: route.abort())
    load(phone, f"#join/{key}")
    join = phone.sheet.get_by_role("button", name="Join")
    expect(join).to_be_visible()
    behind.press(*ROUND)
    join.click()
    expect(phone.sheet).to_contain_text("Your games are here")
    behind.page.unroute("**/{moves,state}")
    shows_game_of(behind, owner)
    assert owner.state["moves"] == before["moves"]


def test_join_whose_answer_was_lost_can_be_tried_again(visit, owner, key):
    phone = visit(start={}, opened=False)
    phone.api("moves", dirs=ROUND)
    load(phone, f"#join/{key}")
    phone.page.route("**/join", lose_answer, times=1)
    phone.click("Join")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    phone.page.get_by_role("button", name="Join", exact=True).click()
    expect(phone.sheet).to_contain_text("only one counts")
    shows_game_of(phone, owner)


def test_merge_is_told_even_if_the_screen_was_closed_before_the_answer(visit, owner, key):
    phone, held = visit(), []
    phone.api("moves", dirs=ROUND)
    load(phone, f"#join/{key}")
    phone.page.route("**/join", lambda route: held.append(route))
    with phone.page.expect_request("**/join"):
        phone.click("Join")
    phone.press("Escape")
    expect(phone.sheet).to_have_count(0)
    phone.page.unroute("**/join")
    expect(phone.notice).to_contain_text("Added 1 game")
    shows_game_of(phone, owner)


def test_link_that_could_not_be_made_says_why(owner):
    tab = owner
    load(tab, "#devices")
    limited = {"status": 429, "headers": {"Retry-After": "30"}}
    tab.page.route("**/link", lambda route: route.fulfill(**limited), times=1)
    tab.click("Make my link")
    expect(tab.sheet.get_by_role("alert").first).to_have_text("Too many tries. Wait 30 seconds.")
    tab.page.get_by_role("button", name="Make my link", exact=True).click()
    expect(tab.sheet.locator(".qr")).to_be_visible()


def test_new_phone_is_sent_to_the_old_device_and_takes_a_pasted_link(visit, owner, key):
    phone = visit(user_agent=IPHONE)
    go_to(phone, "more")
    phone.click("Play on another device")
    expect(phone.sheet).to_contain_text("Start on the device that has your games")
    expect(phone.sheet.get_by_role("button", name="Make my link")).to_have_count(0)
    field = phone.sheet.get_by_label("Paste your private link")
    field.fill(phone.url)
    field.press("Enter")
    expect(phone.sheet).to_contain_text("That is not a private link")
    phone.audit()
    field.fill(f" {phone.url}#join/{key} ")
    phone.click("Join")
    phone.click("Join")
    expect(phone.sheet).to_contain_text("Your games are here")
    phone.click("Back")
    expect(phone.sheet.get_by_role("listitem")).to_contain_text(["Safari on iPhone", "Chrome on"])
    phone.audit()
    shows_game_of(phone, owner)


def test_game_put_aside_by_joining_is_offered_back(visit, key):
    phone = visit(start={}, opened=False)
    own = phone.api("moves", dirs=ROUND * 4)
    load(phone, f"#join/{key}")
    phone.click("Join")
    expect(phone.sheet).to_contain_text(f"put aside, at {own['score']} points")
    phone.click("Go back to that game")
    assert phone.reaches(lambda state: state["id"] == own["id"])["board"] == own["board"]


def test_dead_browser_can_be_picked_out_after_cookies_are_cleared(visit, owner, key):
    game_id = owner.state["id"]
    owner.page.context.clear_cookies()
    load(owner, f"#join/{key}")
    owner.click("Join")
    expect(owner.sheet).to_contain_text("Your games are here")
    load(owner, "#devices")
    expect(owner.sheet.get_by_role("listitem")).to_contain_text(["This one", "Last used Jun 15"])
    sign_out(owner, "Last used")
    owner.click("Sign out")
    expect(owner.sheet.get_by_role("listitem")).to_contain_text(["This one"])
    expect(owner.sheet.get_by_role("listitem")).to_have_count(1)
    assert owner.state["id"] == game_id


def test_signing_out_here_says_what_would_still_lead_to_the_games(visit, owner):
    def warns(words):
        sign_out(owner, "This one")
        expect(owner.sheet).to_contain_text(words)

    load(owner, "#devices")
    warns("You will lose your games for good")
    owner.click("Cancel")
    key = owner.api("link")["key"]
    warns("You will lose your games for good")
    expect(owner.sheet).to_contain_text("stops working, even one you saved")
    owner.click("Cancel")
    phone = visit(opened=False)
    game_id = phone.api("join", key=key)["id"]
    warns("Only your other devices will have your games")
    owner.click("Sign out")
    expect(owner.notice).to_contain_text("This browser was signed out")
    owner.reaches(lambda state: state.get("moves") == 0)
    assert phone.state["id"] == game_id


@pytest.mark.parametrize("how", ["here", "here, with the answer lost", "on the phone"])
def test_link_that_a_sign_out_has_voided_is_no_longer_shown(visit, owner, how):
    load(owner, "#devices")
    phone = visit(user_agent=IPHONE, opened=False)
    phone.api("join", key=owner.api("link")["key"])
    owner.page.reload()
    owner.click("Make a new link")
    owner.click("Make a new link")
    url = owner.sheet.get_by_role("textbox").input_value()
    if how == "on the phone":
        own, _ = phone.page.request.get(f"{phone.direct}devices/list").json()["devices"]
        phone.api(f"devices/{own['id']}/sign-out")
        come_back(owner)
    else:
        sign_out(owner, "Safari on iPhone")
        expect(owner.sheet).to_contain_text("Any private link stops working too")
        if "lost" in how:
            owner.page.route("**/sign-out", lose_answer, times=1)
            owner.click("Sign out")
            expect(owner.sheet.get_by_role("alert")).to_contain_text("may have stopped working")
        owner.click("Sign out")
    expect(owner.sheet).to_contain_text("Your old link no longer works")
    expect(owner.sheet.get_by_role("button", name="Make my link")).to_be_visible()
    expect(owner.sheet.locator(".qr")).to_have_count(0)
    phone.page.goto(url)
    phone.click("Join")
    expect(phone.sheet).to_contain_text("or a device is signed out")


def test_browser_signed_out_from_elsewhere_is_told_and_cannot_seem_to_delete(visit, owner, key):
    phone = visit(user_agent=IPHONE, opened=False)
    game_id = phone.api("join", key=key)["id"]
    phone.open()
    load(owner, "#devices")
    sign_out(owner, "Safari on iPhone")
    owner.click("Sign out")
    expect(owner.sheet).to_contain_text("Your devices")
    phone.press(*ROUND)
    expect(phone.notice).to_contain_text("This browser was signed out")
    go_to(phone, "more")
    phone.click("Delete my data")
    phone.click("Delete everything")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("earlier games were not deleted")
    assert owner.state["id"] == game_id


def test_new_link_whose_answer_was_lost_does_not_vouch_for_the_old(visit, owner, key):
    load(owner, "#devices")
    owner.page.route("**/link", lose_answer, times=1)
    owner.click("Make a new link")
    owner.click("Make a new link")
    expect(owner.sheet.get_by_role("alert")).to_contain_text("old link may have stopped working")
    owner.click("Cancel")
    expect(owner.sheet).to_contain_text("Make the link again")
    assert not works(visit, key)
    owner.page.reload()
    expect(owner.sheet).to_contain_text("Only the newest one works")


@pytest.mark.parametrize("then", ["comes back", "opens a game"])
def test_browser_signed_out_with_its_games_open_is_told(visit, owner, key, then):
    phone = visit(opened=False)
    phone.api("join", key=key)
    load(phone, "#history")
    rows = phone.sheet.locator(".games .row")
    expect(rows).to_have_count(1)
    owner.api("unlink")
    come_back(phone) if then == "comes back" else rows.click()
    expect(phone.sheet).to_contain_text("This browser was signed out")
    expect(rows).to_have_count(0)


def test_advice_on_a_link_that_no_phone_can_open_can_be_followed(visit, owner):
    load(owner, "#devices")
    owner.click("Make my link")
    expect(owner.sheet).to_contain_text("Paste it there")
    local = owner.sheet.get_by_role("textbox").input_value()
    network = owner.url.replace("127.0.0.1", "nearby.test")
    tab = visit(f"{network}#devices")
    tab.sheet.get_by_label("Paste your private link").fill(local)
    for name in ("Join", "Join"):
        tab.click(name)
    expect(tab.sheet).to_contain_text("Your games are here")
    for name in ("Back", "Make a new link", "Make a new link"):
        tab.click(name)
    expect(tab.sheet.locator(".qr")).to_be_visible()
    assert tab.sheet.get_by_role("textbox").input_value().startswith(network)
    expect(tab.sheet).not_to_contain_text("Paste it there")


def test_saving_the_link_is_suggested_once_after_a_game_worth_keeping(visit):
    tab = visit()
    while max(map(max, finish(tab, size=5)["board"])) < 512:
        pass
    suggestion = tab.page.get_by_role("link", name="save a private link")
    tab.open()
    suggestion.click()
    expect(tab.sheet).to_contain_text("Make my link")
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    wait_for_screens(tab.open().page)
    expect(tab.result).to_be_visible()
    assert tab.url + "devices/list" not in asked
