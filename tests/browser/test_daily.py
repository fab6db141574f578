"""The daily board: the way in, the card that it ends on, Undo, and the turn of the day."""

import re
import threading
import time

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from harness.chromium import wait_for_screens
from tests.browser.places import finish, go_to
from tests.playing import ROUND, sqlite_only

pytestmark = sqlite_only

HOUR = 1 / 24
CLIPBOARD = ["clipboard-read", "clipboard-write"]
STANDING = "**/games/*/standing"


@pytest.fixture
def player(visit, pass_days, make_app):
    """Opens a new player's tab on a server of this test's own, whose clock `pass_days` moves."""
    server = make_server("127.0.0.1", 0, make_app(), threaded=True)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    url = f"http://127.0.0.1:{server.port}/"

    def player(address="", **options):
        tab = visit(url + address, **options)
        tab.url = tab.direct = url
        return tab

    yield player
    server.shutdown()
    thread.join()
    server.server_close()


def finish_with(tab, dirs):
    state = tab.api("new", daily=True)
    while not state["over"]:
        state = tab.api("moves", dirs=dirs * 32)
    return state


def figures(place):
    return place.locator(".figures dd")


def copied(tab, place):
    place.get_by_role("button", name="Copy").click()
    expect(place).to_contain_text("Copied")
    return tab.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.smoke
def test_copied_result_leads_a_newcomer_into_the_same_board_with_one_tap(player):
    tab = player(permissions=CLIPBOARD)
    opening = tab.api("new", daily=True)["board"]
    state = finish(tab, daily=True)
    *lines, link = copied(tab.open(), tab.result).split("\n")
    assert lines == [
        f"2048 · Daily {state['daily']}",
        f"{state['score']:,} points in {state['moves']} moves",
        f"Top tile {max(map(max, state['board']))} · 1 day in a row",
    ]
    assert link == tab.url + "#daily"
    friend = player("#daily")
    friend.click("Play today's board")
    assert friend.reaches(lambda now: now["daily"])["board"] == opening
    expect(friend.page.locator("#mode")).to_have_text("Daily")
    expect(friend.page).to_have_url(friend.url)


def test_tap_counts_while_a_newcomers_first_game_is_still_being_dealt(player):
    tab, held = player(), []
    tab.page.goto("about:blank")
    tab.page.context.clear_cookies()
    tab.page.route("**/new", lambda route: held.append(route), times=1)
    tab.page.goto(tab.url + "#daily")
    tab.click("Play today's board")
    held[0].continue_()
    expect(tab.page.locator("#mode")).to_have_text("Daily")


def test_daily_is_taken_up_again_where_it_was_left(player):
    tab = player()
    tab.api("new", daily=True)
    left = tab.api("moves", dirs=ROUND)
    tab.api("new")
    go_to(tab.open(), "daily")
    tab.click("Continue today's game")
    assert tab.reaches(lambda state: state["id"] == left["id"])["board"] == left["board"]


@pytest.mark.smoke
def test_it_ends_on_one_card_which_remembers_the_name(player, pass_days):
    tab, rival = player(), player()
    theirs = finish_with(rival, ROUND[::-1])
    rival.api(f"games/{theirs['id']}/submit", name="Rival")
    mine = finish(tab, daily=True)
    rank = 2 if theirs["score"] > mine["score"] else 1
    expect(tab.open().result).to_contain_text(f"{mine['score']:,} points")
    expect(figures(tab.result)).to_have_text([f"{rank} of 2", "1 day", re.compile("^1[12]h ")])
    tab.result.get_by_label("Name").press_sequentially("wasd u y p")
    tab.press("Enter")
    expect(tab.result).to_contain_text(f"Your rank is {rank}, as “wasd u y p”.")
    expect(figures(tab.result).first).to_have_text(f"{rank} of 2")
    expect(tab.open().result).to_contain_text("Submitted.")
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".own bdi")).to_have_text("wasd u y p")
    pass_days(1)
    finish(tab, daily=True)
    expect(tab.open().result.get_by_label("Name")).to_have_value("wasd u y p")
    expect(figures(tab.result).nth(1)).to_have_text("2 days")
    expect(tab.result.get_by_text("New game")).to_be_focused()


def test_card_follows_an_entry_that_is_made_on_the_leaderboard(player):
    tab = player()
    finish(tab, daily=True)
    tab.open().click("Leaderboard")
    tab.sheet.get_by_label("Name").fill("Ann")
    tab.press("Enter")
    expect(tab.sheet.locator(".own bdi")).to_have_text("Ann")
    tab.press("Escape")
    expect(tab.result).to_contain_text("Your rank is 1, as “Ann”.")


def test_result_can_be_copied_by_hand_where_the_clipboard_is_refused(player):
    tab = player(script="delete Navigator.prototype.clipboard")
    finish(tab, daily=True)
    tab.open().click("Copy")
    expect(tab.result.get_by_label("Daily result")).to_be_focused()
    assert tab.page.evaluate("getSelection().toString()").endswith("#daily")


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_no_button_moves_when_the_rest_of_the_card_arrives(player, locale):
    def answer_as_a_crowded_board(route):
        route.fulfill(json=route.fetch().json() | {"rank": 1234, "entries": 2345})

    tab, held = player(locale=locale, reduced_motion="reduce"), []
    finish(tab, daily=True)
    tab.page.route(STANDING, lambda route: held.append(route))
    controls = tab.page.locator("#result-actions button, #result-close, #start")
    for width, height, font in [
        (1280, 800, 16),
        (360, 640, 16),
        (320, 568, 16),
        (240, 480, 16),
        (844, 390, 16),
        (360, 640, 32),
    ]:
        tab.page.set_viewport_size({"width": width, "height": height})
        with tab.page.expect_request(STANDING):
            tab.open()
        tab.page.evaluate(f"document.documentElement.style.fontSize = '{font}px'")
        places = [control.bounding_box() for control in controls.all()]
        answer_as_a_crowded_board(held.pop())
        expect(tab.result.locator("form")).to_be_visible()
        assert [control.bounding_box() for control in controls.all()] == places, (width, font)
        row = tab.result.locator(".figures")
        assert row.evaluate("(row) => row.scrollWidth <= row.clientWidth"), (width, font)
        expect(tab.result).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("lost", "said"), [("**/screens.js*", "could not be loaded"), (STANDING, "cannot be reached")]
)
def test_plain_ending_works_when_the_rest_does_not_load(player, lost, said):
    tab = player()
    finish(tab, daily=True)
    tab.page.route(lost, lambda route: route.abort())
    expect(tab.open().result).to_contain_text(said)
    tab.click("New game")
    tab.reaches(lambda state: not state["daily"])


def test_card_and_question_pass_axe(player, look):
    tab = player(**look)
    tab.api("new", daily=True)
    tab.api("moves", dirs=ROUND)
    tab.open().press("u")
    expect(tab.sheet).to_be_visible()
    tab.audit()
    tab.press("Escape")
    expect(tab.page).to_have_url(tab.url)
    finish(tab, daily=True)
    tab.open().result.locator("input").fill("W" * 24)
    tab.audit()
    tab.press("Enter")
    expect(tab.result.locator("form")).to_have_count(0)
    tab.audit()


def test_ordinary_ending_mentions_the_daily_until_it_is_played(player):
    tab = player()
    finish(tab, size=3)
    tab.open().click("Try today's daily board")
    tab.click("Play today's board")
    tab.reaches(lambda state: state["daily"])
    tab.api("moves", dirs=ROUND)
    finish(tab, size=3)
    expect(tab.open().result).to_contain_text("Game over")
    expect(tab.result).not_to_contain_text("daily")


@pytest.mark.parametrize("by", ["button", "key"])
@pytest.mark.smoke
def test_undo_in_the_middle_asks_once(player, by):
    def undo():
        tab.page.click("#undo") if by == "button" else tab.press("u")

    tab = player()
    tab.api("new", daily=True)
    moves = tab.api("moves", dirs=ROUND * 2)["moves"]
    tab.open()
    undo()
    expect(tab.sheet.get_by_text("Keep my move")).to_be_focused()
    tab.press("u", "Enter")
    expect(tab.sheet).to_have_count(0)
    assert (tab.state["moves"], tab.state["ranked"]) == (moves, True)
    undo()
    tab.click("Undo anyway")
    tab.reaches(lambda state: state["moves"] == moves - 1)
    undo()
    tab.reaches(lambda state: state["moves"] == moves - 2)
    expect(tab.sheet).to_have_count(0)
    finish(tab, daily=True)
    expect(tab.open().result).to_contain_text("undo used. This score cannot go on the leaderboard")
    expect(figures(tab.result).first).to_have_text("–")  # noqa: RUF001


def test_undo_behind_the_first_unanswered_move_asks_too(player):
    tab, held = player(), []
    tab.api("new", daily=True)
    tab.open().page.route("**/moves", lambda route: held.append(route))
    wait_for_screens(tab.page)
    tab.press("left", "right", "u", "u")
    tab.page.unroute("**/moves")
    tab.click("Keep my move")
    assert tab.state["ranked"]


@pytest.mark.parametrize("keys", [["u"], ["u", "y"]], ids=["undo", "undo and redo"])
def test_finished_attempt_can_be_submitted_after_undo(player, keys):
    tab = player()
    ended = finish(tab, daily=True)
    tab.open().press(*keys)
    tab.reaches(lambda state: state["rev"] == ended["rev"] + len(keys))
    if "y" not in keys:
        expect(tab.notice).to_contain_text("result is kept")
        go_to(tab, "daily")
    tab.page.get_by_label("Name").fill("Ann")
    tab.click("Submit")
    tab.page.get_by_text("Your rank is 1, as “Ann”.").wait_for()
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".own")).to_contain_text(f"{ended['score']:,}")


def test_submitted_attempt_stays_the_days_result_after_undo(player):
    tab = player()
    ended = finish(tab, daily=True)
    tab.api(f"games/{ended['id']}/submit", name="Ann")
    tab.open().press("u")
    tab.reaches(lambda state: not state["over"])
    go_to(tab, "daily")
    expect(tab.sheet).to_contain_text(f"{ended['score']:,} points in {ended['moves']} moves")
    expect(figures(tab.sheet).first).to_have_text("1 of 1")


def test_yesterdays_attempt_is_offered_while_it_counts(player, pass_days, look):
    tab = player(**look | {"locale": "en-US"})
    tab.api("new", daily=True)
    left = tab.api("moves", dirs=ROUND)
    tab.api("new")
    pass_days(13 * HOUR)
    go_to(tab.open(), "daily")
    expect(figures(tab.sheet).last).to_have_text(re.compile("^[45]h "))
    tab.audit()
    tab.click("Continue yesterday's game")
    state = tab.reaches(lambda state: state["id"] == left["id"])
    while not state["over"]:
        state = tab.api("moves", dirs=ROUND * 64)
    expect(tab.open().result.get_by_label("Name")).to_be_visible()
    tab.click("Try today's daily board")
    tab.click("Submit yesterday's score")
    tab.sheet.get_by_label("Name").fill("Owl")
    tab.press("Enter")
    expect(tab.sheet.locator(".own bdi")).to_have_text("Owl")


def test_closed_board_takes_no_entry_and_says_so(player, pass_days):
    tab, unfinished = player(), player()
    unfinished.api("new", daily=True)
    unfinished.api("moves", dirs=ROUND)
    finish(tab, daily=True)
    tab.open().result.get_by_label("Name").fill("Late")
    pass_days(19 * HOUR)
    tab.click("Submit")
    expect(tab.result).to_contain_text("has closed")
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".empty")).to_have_text(
        "This day's board is closed. It has no scores."
    )
    expect(unfinished.open().page.locator("#mode")).to_contain_text("board closed")
    go_to(unfinished, "daily")
    expect(unfinished.sheet).to_contain_text("Play today's board")
    expect(unfinished.sheet).not_to_contain_text("esterday")


def test_replays_are_linked_once_the_board_has_closed(player, pass_days):
    tab, ann = player(), player()
    ann.api(f"games/{finish(ann, daily=True)['id']}/submit", name="Ann")
    tab.api("new", daily=True)  # and no move is ever made
    go_to(tab.open(), "leaderboard")
    expect(tab.sheet).to_contain_text("Replays open when this board closes")
    expect(tab.sheet.locator("a")).to_have_count(0)
    pass_days(19 * HOUR)
    tab.page.reload()
    expect(tab.sheet).to_contain_text("closed and takes no more scores")
    tab.sheet.get_by_label("Watch Ann").click()
    expect(tab.page.locator(".viewer .tile").first).to_be_visible()


def test_earlier_days_result_does_not_carry_todays_streak(player, pass_days):
    tab = player(permissions=CLIPBOARD)
    state = finish(tab, daily=True)
    pass_days(3)
    from_card = copied(tab.open(), tab.result)
    expect(tab.result).not_to_contain_text("Streak")
    tab.page.goto(f"{tab.url}#share/{state['id']}")
    assert copied(tab, tab.sheet) == from_card
    assert state["daily"] in from_card and "in a row" not in from_card


def test_time_runs_down_and_the_next_board_is_then_offered(player, pass_days):
    tab = player()
    finish(tab, daily=True)
    tab.api("new")
    tab.page.clock.install(time=time.time())
    go_to(tab.open(), "daily")
    left = figures(tab.sheet).nth(2)
    expect(left).to_contain_text("h ")
    tab.page.clock.fast_forward("11:30:00")
    expect(left).to_have_text(re.compile(r"^(29|30) min$"))
    pass_days(12 * HOUR)
    tab.page.clock.fast_forward("31:00")
    tab.click("Play today's board")
    tab.reaches(lambda state: state["daily"] and not state["moves"])
