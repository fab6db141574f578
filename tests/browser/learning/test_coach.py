import time

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import finish, go_to, load, score_a_little
from tests.grids import filled, grid
from tests.playing import ROUND

#: Notes each POST as the page makes it, so that a test need not wait for it to arrive.
RECORD_POSTS = """const send = fetch; window.posts = [];
    window.fetch = (path, options) => {
        if (options.method === "POST") posts.push(path);
        return send(path, options);
    };"""


@pytest.mark.smoke
def test_hint_is_shown_and_spoken_until_the_next_move(visit):
    tab = visit(start={}, opened=False)
    score_a_little(tab)
    tab.page.click("#hint")
    arrow = tab.page.locator(".advice .arrow")
    expect(arrow).to_be_visible()
    hint = tab.api("hint")["hint"]
    way = hint["suggested"]
    expect(arrow).to_have_attribute("data-dir", way)
    expect(tab.notice).to_contain_text(hint["reason"])
    expect(tab.page.get_by_role("status")).to_contain_text(f"Hint: {hint['reason']}")
    tab.press(way)
    expect(arrow).to_have_count(0)
    tab.press("?")
    expect(arrow).to_be_visible()


@pytest.mark.smoke
def test_coach_asks_first_and_plays_a_copy_while_the_players_game_waits(visit):
    tab = visit(start={}, opened=False)
    score_a_little(tab)
    own = tab.state
    tab.press("p")
    expect(tab.sheet).to_contain_text("takes your game off the leaderboard")
    tab.press("w", "a", "s", "d", "p", "Space")
    expect(tab.sheet).to_have_count(0)
    assert tab.state == own
    tab.press("p")
    tab.click("Use the coach")
    copy = tab.reaches(lambda state: state["moves"] > own["moves"])
    assert (copy["standing"], copy["continues"]) == ("practice", own["id"])
    tab.open().press("p")
    later = tab.reaches(lambda state: state["moves"] > copy["moves"] + 2)
    assert later["id"] == copy["id"]
    tab.click("Back to my game")
    back = tab.reaches(lambda state: state["id"] == own["id"])
    expect(tab.notice).not_to_contain_text("The coach is playing")
    assert (back["board"], back["best"]) == (own["board"], own["best"])


def test_way_back_from_a_finished_games_position_leads_to_the_game_that_was_in_play(visit):
    tab = visit(opened=False)
    lost = finish(tab)
    tab.api("new")
    own = tab.api("moves", dirs=ROUND * 5)
    load(tab, f"#replay/{lost['id']}/31")
    tab.page.get_by_text("Play from here").click()
    assert tab.reaches(lambda state: state["continues"] == lost["id"])["moves"] == 30
    tab.open().click("Back to my game")
    assert tab.reaches(lambda state: state["id"] == own["id"])["ranked"]


def test_hint_rings_the_tiles_that_it_speaks_of(visit):
    tab = visit(start={"board": grid("0 4 0 2 / 0 0 0 8 / 32 8 8 2 / 512 64 16 4")})
    tab.press("t")
    expect(tab.notice).to_contain_text("your 512")
    ring, tile = (tab.page.locator(one) for one in (".marked", "#board [data-value='512']"))
    assert ring.bounding_box() == tile.bounding_box()


@pytest.mark.parametrize("stop", ["key", "button", "hidden"])
def test_autoplay_plays_until_it_is_stopped(visit, stop):
    tab = visit(start={"seed": "auto"}, script=RECORD_POSTS)
    tab.page.clock.install(time=time.time())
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
    go_to(tab, "learn")
    tab.sheet.get_by_role("button", name="Watch the coach").click()
    expect(tab.result).to_be_visible()
    expect(tab.notice).to_be_empty()
    tab.click("Back to my game")
    tab.reaches(lambda state: state["moves"] == 0)


def test_watching_the_coach_after_a_loss_plays_a_copy_from_its_start(visit):
    tab = visit(opened=False)
    lost = finish(tab, size=3)
    go_to(tab.open(), "learn")
    tab.sheet.get_by_role("button", name="Watch the coach").click()
    expect(tab.notice).to_contain_text("The coach is playing")
    assert tab.state["continues"] == lost["id"]


def test_autoplays_speed_works_by_keyboard_and_stopping_leaves_no_hint(visit):
    tab, held = visit(start={"seed": "auto"}), []
    tab.press("t")
    expect(tab.page.locator(".advice")).to_be_visible()
    tab.page.route("**/hint", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/hint"):
        tab.press("p")
    expect(tab.notice.get_by_text("The coach is playing")).to_be_in_viewport(ratio=1)
    tab.press("Tab", "right")
    expect(tab.page.get_by_label("Speed")).to_have_value("3")
    tab.press("x")
    held.pop().continue_()
    expect(tab.page.locator(".advice")).to_have_count(0)
    expect(tab.notice.locator("p")).to_contain_text(["Practice copy"])
    expect(tab.notice.locator("p")).to_have_count(1)


def test_consent_is_for_one_game_and_names_the_days_only_attempt(visit):
    tab = visit(start={}, opened=False)
    score_a_little(tab)
    tab.press("p")
    expect(tab.sheet).to_contain_text("Use the coach?")
    tab.api("new", daily=True)
    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.page.locator("#mode")).to_contain_text("Daily")
    tab.click("Use the coach")
    expect(tab.sheet).to_contain_text("you lose your place")
    assert tab.state["ranked"]


def test_coach_says_why_it_has_nothing_for_a_finished_or_small_game(visit):
    tab = visit(start={"size": 3, "seed": "small"})
    assert tab.api("moves", dirs=ROUND * 64)["over"]
    for key in "tp":
        tab.open().press(key)
        expect(tab.notice).to_contain_text("No moves are left")
    load(tab, f"#review/{tab.state['id']}")
    expect(tab.sheet).to_contain_text("only 4×4 games")
    expect(tab.page.get_by_text("Play from here")).to_be_visible()


@pytest.mark.parametrize("size", [4, 5, 8])
def test_hint_hides_no_number_and_fits_under_the_board(visit, size):
    covered = """() => {
        const arrow = document.querySelector(".advice .arrow").getBoundingClientRect();
        const [x, y] = [arrow.x + arrow.width / 2, arrow.y + arrow.height / 2];
        return [...document.querySelectorAll(".tile")].filter((tile) => {
            const text = document.createRange();
            text.selectNodeContents(tile);
            const {left, right, top, bottom} = text.getBoundingClientRect();
            const away = [Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)];
            return Math.hypot(...away) < arrow.width / 2;
        }).length;
    }"""
    board = filled(size, [128] * size**2)
    tab = visit(start={"board": board}, viewport={"width": 360, "height": 640})
    tab.press("t")
    expect(tab.notice.locator(".hinted")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate(covered) == 0


def test_axe_finds_nothing_in_the_coachs_screens(visit, look):
    tab = visit(**look)
    score_a_little(tab)
    for step, shown in (
        (lambda: tab.press("p"), ".sheet"),
        (tab.sheet.locator(".primary").click, ".speed"),
        (lambda: tab.press("x", "t"), ".advice"),
    ):
        step()
        expect(tab.page.locator(shown)).to_be_visible()
        if shown == ".speed":
            tab.page.locator(".speed input").fill("0")
        tab.audit()


def test_coach_called_behind_a_start_still_asks(visit, relay):
    tab = visit(relay.url, start={"seed": "nothing to lose"})
    tab.press("t")
    expect(tab.page.locator(".advice")).to_be_visible()
    relay.open.clear()
    tab.page.click("#start")
    tab.press(*ROUND * 5, "p")
    relay.open.set()
    expect(tab.sheet).to_contain_text("Use the coach?")
    assert tab.state["ranked"]
