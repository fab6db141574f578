import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.grids import ABOUT_TO_LOSE
from tests.playing import ROUND

#: Notes each POST as the page makes it, so that a test need not wait for it to arrive.
RECORD_POSTS = """const send = fetch; window.posts = [];
    window.fetch = (path, options) => {
        if (options.method === "POST") posts.push(path);
        return send(path, options);
    };"""


def finished(visit, **look):
    tab = visit(start={"seed": "review"}, **look)
    assert tab.api("moves", dirs=ROUND * 64)["over"]
    return tab.open()


def test_first_hint_says_once_what_it_costs(visit):
    tab = visit()
    tab.page.click("#hint")
    expect(tab.sheet).to_contain_text("will not count toward your best scores")
    tab.press("Enter")
    expect(tab.sheet).to_have_count(0)
    assert tab.state["ranked"]
    tab.press("t")
    tab.click("Use the coach")
    arrow = tab.page.locator(".advice .arrow")
    expect(arrow).to_be_visible()
    way = tab.api("hint")["hint"]["dir"]
    expect(arrow).to_have_attribute("data-dir", way)
    expect(tab.notice).to_contain_text("best")
    expect(tab.page.get_by_role("status")).to_contain_text(f"Hint: {way.title()} best")
    tab.press(way)
    expect(arrow).to_have_count(0)
    tab.press("?")
    expect(arrow).to_be_visible()


@pytest.mark.parametrize("stop", ["key", "button", "hidden"])
def test_autoplay_plays_until_it_is_stopped(visit, stop):
    tab = visit(start={"seed": "auto"}, script=RECORD_POSTS)
    tab.page.clock.install()
    tab.press("p")
    tab.page.get_by_label("Speed").fill("5")
    wait_for(tab.page, "+document.getElementById('score').textContent > 60")
    if stop == "key":
        tab.press("x")
    elif stop == "button":
        tab.click("Stop")
    else:
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.get_by_label("Speed")).to_have_count(0)
    # The player's own undo goes behind anything in flight. Autoplay, if it were still running,
    # would follow it with a request, at once or on a timer.
    tab.press("u")
    tab.reaches(lambda state: state["can_redo"])
    tab.page.clock.run_for(60_000)
    posts = tab.page.evaluate("posts")
    assert set(posts[posts.index("/undo") :]) == {"/undo"}


def test_autoplay_stops_at_game_over(visit):
    tab = visit(start={"board": [[2, 4, 8], [16, 32, 64], [128, 512, 0]]})
    tab.click("Menu")
    tab.click("Autoplay")
    expect(tab.result).to_contain_text("Game over")
    expect(tab.notice).to_be_empty()


def test_review_shows_a_costly_move_and_starts_practice_there(visit):
    tab = finished(visit)
    tab.click("Review")
    expect(tab.sheet).to_contain_text("estimated accuracy")
    second = tab.page.request.get(f"{tab.url}games/{tab.state['id']}/review").json()["mistakes"][1]
    tab.sheet.locator(".moves button").nth(1).click()
    expect(tab.sheet.locator(".verdict")).to_have_text(
        f"Played: {second['played'].title()}Better: {second['better'].title()}"
    )
    expect(tab.sheet.locator(".chart > p")).to_contain_text(f"Move {second['move']}:")
    tab.click("Try from here")
    assert not tab.reaches(lambda state: state["board"] == second["board"])["ranked"]
    expect(tab.result).to_be_hidden()


def test_chart_works_by_keyboard_and_touch_and_as_text(visit):
    tab = finished(visit, has_touch=True)
    tab.click("Review")
    slider, readout = tab.page.get_by_label("Prospects"), tab.sheet.locator(".chart > p")
    slider.press("Home")
    slider.press("ArrowRight")
    expect(readout).to_contain_text("Move 2:")
    slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 30})
    expect(readout).to_contain_text(f"Move {tab.state['moves']}:")
    tab.page.get_by_text("Show as text").click()
    expect(tab.sheet.locator("li").last).to_have_text(readout.inner_text())


def test_review_shows_progress_and_recovers_from_a_failure(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    tab.press("left")
    held = []
    tab.page.route("**/review", lambda route: held.append(route), times=2)
    with tab.page.expect_request("**/review"):
        tab.click("Review")
    expect(tab.sheet.locator("progress")).to_be_visible()
    with tab.page.expect_request("**/review"):
        held.pop().fulfill(status=202, json={"done": False, "progress": 0.5})
    expect(tab.sheet.locator("progress")).to_have_js_property("value", 0.5)
    held.pop().abort()
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.audit()
    tab.click("Try again")
    expect(tab.sheet).to_contain_text("estimated accuracy")


def test_axe_finds_nothing_in_the_coachs_screens(visit, look):
    tab = visit(**look)
    for step, shown in (
        (lambda: tab.press("t"), ".sheet"),
        (tab.sheet.locator(".primary").click, ".advice"),
    ):
        step()
        expect(tab.page.locator(shown)).to_be_visible()
        tab.audit()
    tab.press("p")
    tab.page.locator(".speed input").fill("0")
    tab.audit()
    tab = finished(visit, **look)
    tab.result.locator("button").nth(2).click()
    expect(tab.sheet.locator(".verdict")).to_be_visible()
    tab.audit()


def test_hint_asked_behind_a_start_still_warns(visit, relay):
    tab = visit(relay.url, start={"seed": "nothing to lose"})
    tab.press("t")
    expect(tab.page.locator(".advice")).to_be_visible()
    relay.open.clear()
    tab.page.click("#start")
    tab.press("t")
    relay.open.set()
    expect(tab.sheet).to_contain_text("will not count")
    assert tab.state["ranked"]
