"""Wins, losses and new bests: each is told once, and none is in the way."""

from itertools import permutations

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from game.store.tables import players
from game.web import Settings
from harness.server import Server
from tests.browser.places import finish
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND, played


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
    tab, ids = visit(), []
    for _ in range(2):
        ids.append(tab.api("new", board=ABOUT_TO_WIN)["id"])
        tab.open().press("left")
        expect(tab.result).to_be_visible()
    rev = tab.api("restore", id=ids[0])["rev"]
    tab.open().press("u", "y")
    tab.reaches(lambda state: state["rev"] == rev + 2)
    expect(tab.result).to_be_hidden()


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


@pytest.mark.parametrize(("width", "height"), [(240, 480), (360, 640), (844, 390), (1280, 800)])
def test_result_covers_no_control_and_can_be_put_away_and_opened_again(visit, width, height):
    tab = visit(start={"board": ABOUT_TO_LOSE}, viewport={"width": width, "height": height})
    tab.press("left")
    expect(tab.result).to_be_visible()
    for control in ("#menu", "#start", "#best"):
        tab.page.click(control, trial=True)
    tab.click("Close")
    expect(tab.result).to_be_hidden()
    expect(tab.notice).to_contain_text("This game is over")
    tab.click("See result")
    expect(tab.result).to_contain_text("Game over")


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
    expect(tab.notice).to_have_text("A new best score!")


def test_first_4096_is_marked_without_stopping_play(visit, tmp_path):
    with Server(tmp_path, GAME_WORKERS="1") as server:
        tab = visit(server.url)
        tab.direct = server.url
        tab.api("new", board=grid("0 0 0 2048 / 2048"))
        database = Settings(data_dir=tmp_path).open_database()
        with database.connect() as connection:  # as if the server had dealt it
            data = connection.scalar(select(players.c.data))
            dealt = data.replace(b'"type":"practice","opening":"won_board"', b'"type":"dealt"')
            connection.execute(players.update(), {"data": dealt})
        database.close()
        tab.api("move/left")
        tab.open().press("up")
        expect(tab.notice).to_have_text("Your first 4096!")
        expect(tab.result).to_be_hidden()


@pytest.mark.parametrize(
    ("start", "then", "label"),
    [
        ({}, None, ""),
        ({"daily": True}, None, "Daily"),
        ({"seed": "known"}, None, "Practice"),
        ({"size": 5, "spawn": "classic"}, "undo", "5×5 Classic · Unranked: undo used"),
        ({"daily": True}, "hint", "Daily · Unranked: coach used"),
    ],
)
def test_header_names_what_is_unusual_about_the_game(visit, start, then, label):
    tab = visit(start=start)
    tab.api("moves", dirs=ROUND)
    if then:
        tab.api(then)
    expect(tab.open().page.locator("#mode")).to_have_text(label)


def take_up_challenge(visit, **start):
    """A new player's tab, in the game that a friend has shared, and the friend's score."""
    friend, tab = visit(), visit()
    ended = finish(friend, **start)
    token = friend.api(f"games/{ended['id']}/share")["url"].rpartition("/")[2]
    tab.api(f"replays/{token}/challenge")
    return tab.open(), ended["score"]


@pytest.mark.parametrize("outcome", ["beaten", "level", "short"])
def test_challenge_shows_its_target_and_ends_with_a_verdict(visit, outcome):
    start = {"size": 3, "seed": "verdict"}
    tab, target = take_up_challenge(visit, **start)
    expect(tab.page.locator("#mode")).to_have_text(f"3×3 · Score to beat: {target:,}")
    gaps = {order: played(order * 64, **start).score - target for order in permutations(ROUND)}
    order = {
        "beaten": max(gaps, key=gaps.get),
        "level": tuple(ROUND),
        "short": min(gaps, key=gaps.get),
    }[outcome]
    tab.api("moves", dirs=order * 64)
    verdict = {
        "beaten": f"You beat {target:,} by {gaps[order]:,}!",
        "level": f"You are level with {target:,}.",
        "short": f"You are {-gaps[order]:,} short of {target:,}.",
    }[outcome]
    expect(tab.open().result).to_contain_text(verdict)
    expect(tab.result.get_by_text("New game")).to_be_focused()
    tab.click("Challenge results")
    expect(tab.page).to_have_url(f"{tab.url}#challenge/{tab.state['id']}")


@pytest.mark.parametrize("clicks", [["#start"], ["#menu", ".menu .primary"]], ids=["Start", "menu"])
def test_start_after_a_friends_game_deals_ones_own_rules(visit, clicks):
    tab, _ = take_up_challenge(visit, size=5, spawn="classic")
    for control in clicks:
        tab.page.click(control)
    rules = tab.reaches(lambda state: not state["challenge"])["rules"]
    assert (rules["size"], rules["spawn"]) == (4, "even")
