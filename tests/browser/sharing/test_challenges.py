"""The verdict of a challenge, and its link's table of results."""

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import PHONE, finish, go_to, load
from tests.browser.routes import lose_answer
from tests.playing import ROUND, played

START = {"seed": "challenge", "size": 3}
WHOLE = played(ROUND * 128, **START)
TARGET = WHOLE.score
BETTER_OPENING = ["move/up"]
LONG_NAME = "W" * 24


@pytest.fixture
def owner(visit):
    return visit(viewport=PHONE)


@pytest.fixture
def link(owner):
    """Relative to the server's root."""
    return owner.api(f"games/{finish(owner, **START)['id']}/share")["url"].removeprefix(owner.url)


def take_up(tab, link, opening=(), name=None):
    """Finish the challenge. With no `opening` of requests, that is the shared game's own moves."""
    state = tab.api(f"{link}/challenge")
    for path in opening:
        tab.api(path)
    while not state["over"]:
        state = tab.api("moves", dirs=ROUND * 64)
    if name:
        tab.api(f"games/{state['id']}/result", name=name)
    return state


def on_verdict(tab, link, opening=()):
    state = take_up(tab, link, opening)
    load(tab, f"#challenge/{state['id']}")
    expect(tab.sheet.locator(".challengers")).to_be_visible()
    return state


def change_answer(tab, pattern, **fields):
    tab.page.route(pattern, lambda route: route.fulfill(json=route.fetch().json() | fields))


def names(tab):
    return tab.page.locator(".challengers tr:not(.sender) bdi")


@pytest.mark.parametrize(
    ("lead", "verdict"),
    [(1200, "You won by 1,200!"), (0, "a tie"), (-4, "They won by 4")],
)
def test_verdict_compares_the_two_scores(visit, link, lead, verdict):
    tab = visit()
    change_answer(tab, "**/games/*", score=TARGET + lead)
    on_verdict(tab, link)
    expect(tab.sheet.locator(".headline")).to_contain_text(verdict)
    expect(tab.sheet).to_contain_text(f"Your {TARGET + lead:,} against their {TARGET:,}")


def test_name_is_added_as_text_and_remembered_and_the_game_can_be_played_again(visit, link):
    tab = visit()
    on_verdict(tab, link)
    expect(tab.sheet).to_contain_text("No challengers yet")
    field = tab.sheet.get_by_label("Your name")
    field.fill("W" * 25)
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("1 to 24")
    held = []
    tab.page.route("**/result", lambda route: held.append(route), times=1)
    field.fill("<b>Bo")
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("Checking your game")
    held.pop().continue_()
    for _ in range(2):
        expect(tab.sheet).to_contain_text("Your score is in the table")
        expect(names(tab)).to_have_text(["<b>Bo"])
        expect(tab.sheet.locator(".own small")).to_have_text(["· you"])
        expect(field).to_be_hidden()
        tab.page.reload()
    tab.click("Remove the score of <b>Bo")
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
    expect(tab.page.locator(".challengers")).to_contain_text("No challengers yet")
    tab.click("Beat it")
    tab.page.wait_for_url(owner.url)
    tab.shows(played([], **START))
    keys = {key[0].upper(): key for key in ROUND}
    tab.press(*(keys[letter] for letter in WHOLE.record.moves))
    tab.click("See all scores")
    tab.sheet.get_by_label("Your name").fill("Bo")
    tab.click("Add my score")
    expect(names(tab)).to_have_text(["Bo"])
    tab.sheet.get_by_role("link", name="Watch their game").click()
    expect(tab.page.locator(".landing .own bdi")).to_have_text("Bo")


def test_link_resumes_its_challenge_and_afterwards_leads_to_the_table(visit, owner, link):
    tab = visit()
    tab.api(f"{link}/challenge")
    begun = tab.api("moves", dirs=ROUND)
    tab.api("new")
    load(tab, link)
    tab.click("Continue")
    tab.page.wait_for_url(owner.url)
    tab.shows(played(ROUND, **START))
    assert tab.api("moves", dirs=ROUND * 64)["id"] == begun["id"]
    load(tab, link)
    expect(tab.page.locator("#invitation")).to_contain_text("a tie")
    tab.page.get_by_role("link", name="Add my score").click()
    tab.sheet.get_by_label("Your name").fill("Bo")
    tab.click("Add my score")
    expect(names(tab)).to_have_text(["Bo"])
    load(tab, link)
    expect(tab.page.locator("#table-first bdi")).to_have_text(["Someone", "Bo"])
    expect(tab.page.locator("#add")).to_be_hidden()
    tab.click("Play again")
    tab.page.wait_for_url(owner.url)
    tab.shows(played([], **START))
    go_to(tab, "history")
    tab.sheet.locator(".friends .row").click()
    expect(names(tab)).to_have_text(["Bo"])


def test_sender_hears_of_a_better_score_once_and_sends_the_same_link_again(visit):
    owner = visit(script="navigator.share = async ({text}) => { window.sent = text }")
    ended = finish(owner, **START)
    url = owner.api(f"games/{ended['id']}/share", name="Home")["url"]
    link = url.removeprefix(owner.url)
    take_up(visit(), link, name="Twin")
    take_up(visit(), link, BETTER_OPENING, name="Winner")
    owner.page.evaluate("document.cookie = 'twenty48_preferences=name=Elsewhere'")
    news = f"A friend beat your {TARGET:,}"
    load(owner, "#menu")
    owner.sheet.locator(".row", has_text=news).click()
    row = owner.sheet.locator(".friends .row")
    expect(row).to_have_text(f"{news} 2 friends played it")
    owner.audit()
    row.click()
    expect(owner.sheet.locator(".challengers bdi")).to_have_text(["Winner", "Home", "Twin"])
    expect(owner.sheet.locator(".challengers td:first-child")).to_have_text(["1", "2", "2"])
    owner.click("Send again")
    wait_for(owner.page, "window.sent")
    assert owner.page.evaluate("window.sent").endswith(url)
    assert owner.page.request.get(f"{url}/results").json()["name"] == "Home"
    load(owner, "#history")
    expect(row).to_have_text(f"You shared {TARGET:,} 2 friends played it")


def test_lost_answer_is_mended_by_sending_again(visit, link):
    tab = visit()
    on_verdict(tab, link)
    tab.page.route("**/result", lose_answer, times=1)
    tab.sheet.get_by_label("Your name").fill("Bo")
    tab.click("Add my score")
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.press("Enter")
    expect(names(tab)).to_have_text(["Bo"])


def test_worse_try_is_told_that_the_better_result_stays(visit, link):
    tab = visit()
    take_up(tab, link, name="Bo")
    change_answer(tab, "**/games/*", score=4)
    on_verdict(tab, link)
    expect(tab.sheet).to_contain_text("Your better score stays")
    expect(tab.sheet.locator("form")).to_be_hidden()


def test_table_marks_help_and_only_the_owner_removes_others_after_asking(visit, owner, link):
    friend = visit()
    take_up(friend, link, ["hint", "move/up", "move/down", "undo"], name="Helped")
    take_up(visit(), link, name="Plain")
    friend.page.goto(friend.url + link)
    expect(friend.page.locator(".own small")).to_have_text(["· you", "· With undo", "· With hints"])
    expect(friend.page.locator(".challengers button")).to_have_count(1)
    owner.page.goto(owner.url + link)
    owner.click("Remove the score of Plain")
    owner.press("Enter")
    expect(owner.page.locator(".question")).to_have_count(0)
    expect(names(owner)).to_have_count(2)
    owner.click("Remove the score of Plain")
    owner.click("Remove")
    expect(names(owner)).to_have_text(["Helped"])
    for tab in (friend, owner):  # by the owner's turn, it has gone already
        tab.click("Remove the score of Helped")
        tab.click("Remove")
        expect(tab.page.locator(".challengers")).to_contain_text("No challengers yet")


def test_escape_declines_a_removal_and_leaves_the_screen_open(visit, link):
    tab = visit()
    take_up(tab, link, name="Bo")
    on_verdict(tab, link)
    tab.click("Remove the score of Bo")
    tab.press("Escape")
    expect(tab.sheet.locator(".question")).to_have_count(0)
    expect(tab.sheet.get_by_label("Remove the score of Bo")).to_be_focused()


def test_full_table_says_so_and_asks_for_no_name(visit, link):
    take_up(visit(), link, name="First")
    tab = visit()
    change_answer(tab, "**/results", full=True)
    on_verdict(tab, link)
    expect(tab.sheet).to_contain_text("This table is full")
    expect(tab.sheet.locator("form")).to_be_hidden()


def test_verdict_outlasts_a_failed_table_and_a_deleted_link(visit, owner, link):
    tab = visit()
    on_verdict(tab, link)
    tab.page.route("**/results", lambda route: route.abort(), times=1)
    tab.page.reload()
    expect(tab.sheet).to_contain_text("cannot be reached")
    owner.api("forget")
    tab.click("Try again")
    expect(tab.sheet).to_contain_text("has been deleted")
    expect(tab.sheet.locator(".headline")).to_contain_text("a tie")


def test_game_that_has_no_verdict_says_why(visit, link):
    tab = visit()
    for game, why in (
        (finish(tab)["id"], "not a challenge"),
        ("unknown", "not one of yours"),
        (tab.api(f"{link}/challenge")["id"], "Still playing"),
    ):
        load(tab, f"#challenge/{game}")
        expect(tab.sheet).to_contain_text(why)
    expect(tab.sheet.locator(".challengers")).to_be_visible()
    expect(tab.sheet.locator("form")).to_be_hidden()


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


def test_axe_finds_nothing(visit, owner, link, look):
    tab = visit(**look)
    for _ in each_place(tab, owner, link):
        tab.audit()


@pytest.mark.parametrize(("width", "font"), [(240, 16), (360, 16), (360, 32)])
def test_longest_name_is_whole_on_a_phone(visit, owner, link, width, font):
    spills = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    tab = visit(viewport={"width": width, "height": 640}, reduced_motion="reduce")
    for _ in each_place(tab, owner, link):
        tab.fits(font)
        assert tab.page.eval_on_selector_all(".challengers td", spills) == 0
    expect(names(tab)).to_have_text([LONG_NAME])
