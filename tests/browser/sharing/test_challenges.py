"""The verdict of a challenge, and its link's table of results."""

import re
from itertools import permutations

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import PHONE, finish, load, play_out
from tests.browser.routes import lose_answer
from tests.playing import ROUND, played

START = {"seed": "challenge", "size": 3}
WHOLE = played(ROUND * 128, **START)
TARGET = WHOLE.score
SCORES = {order: played(order * 64, **START).score for order in permutations(ROUND)}
WORST, BEST = min(SCORES, key=SCORES.get), max(SCORES, key=SCORES.get)
WON = f"You won by {SCORES[BEST] - TARGET:,}!"
SEND = "Send my score"
LONG_NAME = "W" * 24


@pytest.fixture
def owner(visit):
    return visit(viewport=PHONE)


@pytest.fixture
def link(owner):
    """Relative to the server's root."""
    return owner.api(f"games/{finish(owner, **START)['id']}/share")["url"].removeprefix(owner.url)


def take_up(tab, link, opening=(), name=None, order=ROUND):
    """Finish the challenge. By default that is with the shared game's own moves."""
    state = tab.api(f"{link}/challenge")
    for path in opening:
        tab.api(path)
    while not state["over"]:
        state = tab.api("moves", dirs=order * 64)
    if name:
        tab.api(f"games/{state['id']}/result", name=name)
    return state


def on_verdict(tab, link, opening=()):
    state = take_up(tab, link, opening)
    load(tab, f"#challenge/{state['id']}")
    expect(tab.sheet.locator(".challengers")).to_be_visible()
    return state


def names(tab):
    return tab.page.locator(".challengers tr:not(.sender) bdi")


def test_name_is_added_as_text_and_remembered_and_the_game_can_be_played_again(visit, link):
    tab = visit()
    on_verdict(tab, link)
    field = tab.sheet.get_by_label("Your name")
    field.fill("W" * 25)
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("1 to 24")
    tab.page.route("**/result", lose_answer, times=1)
    field.fill("<b>Bo")
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("cannot be reached")
    held = []
    tab.page.route("**/result", lambda route: held.append(route), times=1)
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("Checking your game")
    held.pop().continue_()
    expect(tab.sheet).to_contain_text("Your score was sent")
    expect(names(tab)).to_have_text(["<b>Bo"])
    expect(field).to_be_hidden()
    tab.click("Remove <b>Bo")
    tab.press("Escape")
    expect(tab.sheet.locator(".question")).to_have_count(0)
    expect(tab.sheet.get_by_label("Remove <b>Bo")).to_be_focused()
    tab.click("Remove <b>Bo")
    tab.click("Remove")
    expect(tab.sheet).to_contain_text("The score was removed")
    tab.click("Play again")
    assert tab.reaches(lambda state: not state["moves"])["challenge"]["score"] == TARGET
    expect(tab.sheet).to_have_count(0)
    on_verdict(tab, link)
    expect(field).to_have_value("<b>Bo")


@pytest.mark.smoke
def test_stranger_goes_from_the_link_to_its_table(visit, owner, link):
    tab = visit(owner.url + link, ready=False, viewport=PHONE)
    tab.click("Beat it")
    tab.page.wait_for_url(owner.url)
    tab.shows(played([], **START))
    keys = {key[0].upper(): key for key in ROUND}
    tab.press(*(keys[letter] for letter in WHOLE.record.moves))
    expect(tab.result).to_contain_text("a tie")
    expect(tab.page.locator("#best-box")).to_have_text(f"To beat{TARGET:,}")
    expect(tab.result.locator(".primary")).to_have_text(SEND)
    tab.click(SEND)
    expect(tab.sheet.locator(".sender")).to_be_in_viewport(ratio=1)
    tab.sheet.get_by_label("Your name").fill("Bo")
    tab.click(SEND)
    expect(tab.sheet.locator(".own")).to_be_in_viewport(ratio=1)
    tab.click("Close")
    tab.click("See all scores")
    tab.sheet.get_by_role("link", name="Watch their game").click()
    expect(tab.page.locator("#table-first .own bdi")).to_have_text("Bo")


def test_every_screen_goes_by_the_best_attempt(visit, owner, link):
    tab = visit(viewport=PHONE)
    for order in (BEST, WORST):
        take_up(tab, link, order=order)
    best_try = f"Your best try: {SCORES[BEST]:,} against their {TARGET:,}"
    expect(tab.open().result).to_contain_text(re.compile(rf"{WON}\s*{best_try}"))
    tab.api(f"{link}/challenge")
    tab.api("moves", dirs=ROUND)
    tab.api("new")
    load(tab, "#history")
    row = tab.sheet.locator(".friends .row")
    expect(row).to_contain_text(f"{WON} · Not sent yet")
    row.click()
    expect(tab.sheet.locator(".headline")).to_have_text(WON + best_try)
    tab.click("Continue")
    tab.shows(played(ROUND, **START))
    load(tab, link)
    expect(tab.page.locator("#invitation")).to_have_text(WON)
    tab.page.get_by_role("link", name=SEND).click()
    tab.sheet.get_by_label("Your name").fill("Bo")
    tab.click(SEND)
    expect(tab.sheet.locator(".own")).to_contain_text(f"{SCORES[BEST]:,}")
    tab.api("new")
    load(tab, link)
    expect(tab.page.locator("#table-first bdi")).to_have_text(["Bo", "Someone"])
    expect(tab.page.locator("#add")).to_be_hidden()
    tab.click("Continue")
    tab.page.wait_for_url(owner.url)
    tab.shows(played(ROUND, **START))


def test_sender_hears_of_a_tie_and_a_better_score_and_sends_the_same_link_again(visit):
    owner = visit(script="navigator.share = async ({text}) => { window.sent = text }")
    ended = finish(owner, **START)
    url = owner.api(f"games/{ended['id']}/share", name="Home")["url"]
    link = url.removeprefix(owner.url)
    take_up(visit(), link, name="Twin")
    load(owner, "#history")
    row = owner.sheet.locator(".friends .row")
    expect(row).to_have_text(f"A friend tied with your {TARGET:,} 1 friend played it")
    take_up(visit(), link, name="Winner", order=BEST)
    owner.page.evaluate("document.cookie = 'twenty48_preferences=name=Elsewhere'")
    news = f"A friend beat your {TARGET:,}"
    load(owner, "#menu")
    owner.sheet.locator(".row", has_text=news).click()
    expect(row).to_have_text(f"{news} 2 friends played it")
    owner.audit()
    row.click()
    expect(owner.sheet.locator(".challengers bdi")).to_have_text(["Winner", "Home", "Twin"])
    expect(owner.sheet.locator(".challengers td:first-child")).to_have_text(["1", "2", "2"])
    owner.click("Send to a friend")
    wait_for(owner.page, "window.sent")
    assert owner.page.evaluate("window.sent").endswith(url)
    assert owner.page.request.get(f"{url}/results").json()["name"] == "Home"
    load(owner, "#history")
    expect(row).to_have_text(f"You shared {TARGET:,} 2 friends played it")


def test_sender_who_plays_their_own_link_is_listed_once_with_their_help(visit):
    tab = visit(start=START)
    tab.api("hint")
    link = tab.api(f"games/{play_out(tab)['id']}/share")["url"].removeprefix(tab.url)
    take_up(tab, link)
    tab.open().click("See all scores")
    expect(tab.sheet.locator("tbody small")).to_have_text(["· you", "· With hints"])
    expect(tab.sheet.locator("form")).to_have_count(0)
    load(tab, "#history")
    expect(tab.sheet.locator(".friends .row")).to_have_count(1)


def test_table_marks_help_and_only_the_owner_removes_others_after_asking(visit, owner, link):
    friend = visit()
    take_up(friend, link, ["hint", "move/up", "move/down", "undo"], name="Helped")
    take_up(visit(), link, name="Plain")
    friend.page.goto(friend.url + link)
    expect(friend.page.locator(".own small")).to_have_text(["· you", "· With undo", "· With hints"])
    expect(friend.page.locator(".challengers button")).to_have_count(1)
    owner.page.goto(owner.url + link)
    owner.click("Remove Plain")
    owner.press("Enter")
    expect(owner.page.locator(".question")).to_have_count(0)
    expect(names(owner)).to_have_count(2)
    owner.click("Remove Plain")
    owner.click("Remove")
    expect(names(owner)).to_have_text(["Helped"])
    for tab in (friend, owner):  # by the owner's turn, it has gone already
        tab.click("Remove Helped")
        tab.click("Remove")
        expect(names(tab)).to_have_count(0)


def test_screen_says_why_there_is_nothing_to_send(visit, owner, link):
    tab = visit()
    load(tab, f"#challenge/{tab.state['id']}")
    expect(tab.sheet).to_contain_text("nothing at this address")
    load(tab, f"#challenge/{tab.api(f'{link}/challenge')['id']}")
    expect(tab.sheet.locator(".headline")).to_contain_text("Still playing")
    full = {"full": True, "to_send": None}
    tab.page.route("**/results", lambda route: route.fulfill(json=route.fetch().json() | full))
    on_verdict(tab, link)
    expect(tab.sheet).to_contain_text("This table is full")
    expect(tab.sheet.locator("form")).to_have_count(0)
    tab.page.unroute_all(behavior="wait")
    owner.api("forget")
    tab.page.reload()
    expect(tab.sheet).to_contain_text("has been deleted")
    expect(tab.sheet.locator(".headline")).to_contain_text("a tie")


def each_place(tab, owner, link):
    """Show the name form, then the table with its question, on the screen and the link's page."""
    owner.api(f"games/{owner.state['id']}/share", name=LONG_NAME)
    on_verdict(tab, link, ["hint", "move/up", "move/down", "undo"])
    yield
    tab.sheet.locator("input").fill(LONG_NAME)
    tab.press("Enter")
    tab.page.locator(".own button").click()
    yield
    tab.page.goto(tab.url + link)
    tab.page.locator(".own button").click()
    yield


def test_axe_finds_nothing_and_the_longest_name_is_whole(visit, owner, link, look):
    spills = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    tab = visit(**look)
    for _ in each_place(tab, owner, link):
        tab.audit()
        for width, font in ((360, 32), (240, 16)):
            tab.page.set_viewport_size({"width": width, "height": 640})
            tab.fits(font)
            assert tab.page.eval_on_selector_all(".challengers td", spills) == 0
        tab.page.set_viewport_size(look["viewport"])
    expect(names(tab)).to_have_text([LONG_NAME])
