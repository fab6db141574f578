"""Wins, losses and new bests: each is told once, and none is in the way."""

from itertools import cycle, permutations

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND, played

SHARES_IN_VIEW = """(all) => new Promise((done) => {
    const observer = new IntersectionObserver((seen) => {
        observer.disconnect();
        done(seen.map((one) => one.intersectionRatio));
    });
    requestAnimationFrame(() => setTimeout(() => all.forEach((one) => observer.observe(one))));
})"""


@pytest.mark.smoke
def test_win_and_loss_in_one_move_tells_both(visit):
    board = grid("1024 1024 8 16 / 32 64 128 256 / 8 16 32 64 / 32 64 128 256")
    tab = visit(start={"board": board})
    tab.press("left")
    expect(tab.result).to_contain_text("You made 2048!")
    expect(tab.result).to_contain_text("No moves are left")
    expect(tab.result.get_by_text("Start again")).to_be_focused()


@pytest.mark.smoke
def test_game_pauses_at_the_win_however_late_the_answers(visit, relay):
    tab = visit(relay.url, start={"board": ABOUT_TO_WIN})
    relay.open.clear()
    tab.press("left", *["down", "right"] * 4)
    relay.open.set()
    tab.click("Keep playing")
    assert tab.reaches(lambda state: state["moves"] == 1)["board"][0][0] == 2048


def test_win_that_arrived_during_a_reload_is_told_once(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.api("move/left")
    expect(tab.open().result).to_contain_text("You made 2048!")
    expect(tab.open().result).to_be_hidden()


@pytest.mark.smoke
def test_each_games_win_is_told_once(visit):
    tab, ids = visit(opened=False), []
    for _ in range(2):
        ids.append(tab.api("new", board=ABOUT_TO_WIN)["id"])
        tab.open().press("left")
        expect(tab.result).to_be_visible()
    rev = tab.api("restore", id=ids[0])["rev"]
    tab.open().press("u", "y")
    tab.reaches(lambda state: state["rev"] == rev + 2)
    expect(tab.result).to_be_hidden()


def test_win_in_a_practice_copy_leaves_the_players_own_to_be_told(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.api("new", **{"from": {"id": tab.state["id"]}})
    tab.open().press("left")
    expect(tab.result).to_contain_text("You made 2048!")
    tab.click("Keep playing")
    tab.click("Back to my game")
    tab.reaches(lambda state: not state["continues"])
    tab.press("left")
    expect(tab.result).to_contain_text("You made 2048!")


def test_board_that_was_given_a_2048_has_no_win_to_tell(visit):
    tab = visit(start={"board": grid("2048")})
    tab.press("right")
    tab.reaches(lambda state: state["moves"] == 1)
    expect(tab.result).to_be_hidden()


def test_win_by_hand_after_autoplay_is_told(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.page.route("**/hint", lambda route: route.abort())
    tab.press("p")
    tab.click("Stop")
    tab.page.unroute("**/hint")
    tab.press("left")
    expect(tab.result).to_contain_text("You made 2048!")


@pytest.mark.parametrize("board", [ABOUT_TO_WIN, ABOUT_TO_LOSE], ids=["win", "loss"])
@pytest.mark.smoke
def test_result_leaves_the_board_in_view_and_all_in_reach(visit, board):
    tab = visit(start={"board": board})
    tab.press("left")
    expect(tab.result.locator(".primary")).to_have_count(1)
    expect(tab.result.locator("button")).to_have_count(3)
    sizes = [(240, 480, 16), (375, 553, 32), (640, 360, 16), (640, 360, 32), (1280, 800, 16)]
    for width, height, font in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.set_text_size(font)
        parts = tab.page.locator("#board, #result, #result button, #start, #menu")
        assert min(parts.evaluate_all(SHARES_IN_VIEW)) >= 0.99, (width, height, font)
        ours, its = tab.page.locator("#board").bounding_box(), tab.result.bounding_box()
        assert its["y"] + its["height"] <= ours["y"] or its["x"] >= ours["x"] + ours["width"]


def test_result_steps_aside_for_a_screen_and_can_be_put_away_and_opened_again(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    tab.press("left")
    tab.click("Share")
    expect(tab.sheet).to_be_visible()
    expect(tab.page.locator("dialog[open]")).to_have_count(1)
    tab.click("Close")
    expect(tab.result.get_by_text("Share")).to_be_focused()
    tab.page.focus("#board")
    tab.press("Escape")
    expect(tab.result).to_be_hidden()
    tab.click("See result")
    expect(tab.result).to_contain_text("Game over")


def test_note_does_not_hide_the_offer_of_the_previous_game(visit):
    tab = visit(start={"board": grid("32 32")})
    tab.api("move/left")
    tab.api("new")
    tab.open().page.goto(f"{tab.url}#nothing")
    expect(tab.notice).to_contain_text("nothing at that address")
    tab.click("Bring it back")
    tab.reaches(lambda state: state["score"] == 64)


def test_goal_moves_on_after_a_win(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    expect(tab.page.locator("#how")).to_have_text("Next goal 2048")
    tab.press("left")
    tab.click("Keep playing")
    expect(tab.page.locator("#how")).to_have_text("Next goal 4096")


def test_new_best_is_marked_and_rises_with_the_score_after_an_undo(visit, relay):
    tab = visit(relay.url, start={"size": 8})
    best = tab.api("moves", dirs=ROUND * 6)["best"]
    tab.api("new", size=8)
    tab.api("moves", dirs=["left", "right"])
    state = tab.api("undo")
    tab.open()
    while True:
        way = max(ROUND, key=lambda way: (state["next"][way] or {"gained": -1})["gained"])
        score = state["score"] + state["next"][way]["gained"]
        if score > best:
            break
        tab.press(way)
        state = tab.reaches(lambda now, state=state: now["rev"] > state["rev"])
    relay.open.clear()
    tab.press(way)
    expect(tab.page.locator("#best")).to_have_text(f"{score:,}")
    relay.open.set()
    expect(tab.page.locator("#best-label")).to_have_text("New best!")


@pytest.mark.smoke
def test_first_128_is_a_moment_that_takes_no_key(visit):
    tab = visit(start={"size": 8})
    expect(tab.page.locator("#how")).to_contain_text("join equal tiles")
    state, ways = tab.state, cycle(ROUND)
    while True:
        way = next(ways)
        if any(value == 128 for _, value in (state["next"][way] or {"merges": []})["merges"]):
            break
        state = tab.api(f"move/{way}")
    expect(tab.open().page.locator("#how")).to_have_text("Next goal 128")
    tab.press(way, *ROUND)
    expect(tab.notice).to_have_text("Your first 128!")
    expect(tab.result).to_be_hidden()
    tab.reaches(lambda now: now["moves"] >= state["moves"] + 4)


@pytest.mark.parametrize(
    ("start", "then", "label"),
    [
        ({}, None, ""),
        ({"daily": True}, None, "Daily · Jun 15"),
        ({"seed": "known"}, None, "Practice"),
        ({"size": 5, "spawn": "classic"}, "undo", "5×5 Mostly 2s"),
        ({"daily": True}, "hint", "Daily · Jun 15"),
        ({"daily": True, "day": "2026-06-01"}, None, "Daily · Jun 1 · Practice"),
    ],
)
def test_text_by_the_board_names_what_is_unusual_about_the_game(visit, start, then, label):
    tab = visit(start=start, opened=False)
    tab.api("moves", dirs=ROUND)
    if then:
        tab.api(then)
    expect(tab.open().page.locator("#mode")).to_have_text(label)


def take_up_challenge(visit, **start):
    """A new player's tab, in the game that a friend has shared, and the friend's score."""
    friend, tab = visit(opened=False), visit(start={}, opened=False)
    ended = finish(friend, **start)
    token = friend.api(f"games/{ended['id']}/share")["url"].rpartition("/")[2]
    tab.api(f"replays/{token}/challenge")
    return tab.open(), ended["score"]


@pytest.mark.parametrize("outcome", ["beaten", "level", "short"])
def test_challenge_shows_its_target_and_ends_with_a_verdict(visit, outcome):
    start = {"size": 3, "seed": "verdict"}
    tab, target = take_up_challenge(visit, **start)
    how = "Use the arrow keys to join equal tiles."  # a friend's link may be a first visit
    expect(tab.page.locator("#how")).to_have_text(how)
    expect(tab.page.locator("#best-box")).to_have_text(f"To beat{target:,}")
    gaps = {order: played(order * 64, **start).score - target for order in permutations(ROUND)}
    order = {
        "beaten": max(gaps, key=gaps.get),
        "level": tuple(ROUND),
        "short": min(gaps, key=gaps.get),
    }[outcome]
    tab.api("moves", dirs=order * 64)
    verdict = {
        "beaten": f"You won by {gaps[order]:,}!",
        "level": "a tie",
        "short": f"They won by {-gaps[order]:,}",
    }[outcome]
    expect(tab.open().result).to_contain_text(verdict)
    expect(tab.result.get_by_text("Send my score")).to_be_focused()
    tab.click("Send my score")
    expect(tab.page).to_have_url(f"{tab.url}#challenge/{tab.state['id']}")


@pytest.mark.parametrize(
    "clicks", [["#start"], ["#menu", ".menu .text-button", ".wide .primary"]], ids=["Start", "menu"]
)
def test_start_after_a_friends_game_deals_ones_own_rules(visit, clicks):
    tab, _ = take_up_challenge(visit, size=5, spawn="classic")
    for control in clicks:
        tab.page.click(control)
    rules = tab.reaches(lambda state: not state["challenge"])["rules"]
    assert (rules["size"], rules["spawn"]) == (4, "even")
