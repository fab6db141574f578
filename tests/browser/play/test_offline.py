"""Play with no connection, as a player sees it. tests/page has the logic behind it."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import tiles_of, wait_for
from tests.grids import grid
from tests.playing import ROUND

REQUESTS = re.compile("/(moves|new|state|undo|redo|hint)$")
SHOWN = "JSON.parse(localStorage['twenty48.shown /'])"


def ready(tab):
    """The page has its own rules."""
    wait_for(tab.page, "'twenty48.moves1 /' in localStorage")
    return tab


def go_offline(tab):
    ready(tab).page.context.set_offline(True)


def arrives(tab):
    """The server comes to have the game in view, and the page is online again."""
    tiles = tab.tiles
    tab.page.context.set_offline(False)
    wait_for(tab.page, f"!{SHOWN}.journal")
    state = tab.reaches(lambda state: tiles_of(state["board"]) == tiles)
    expect(tab.notice).not_to_contain_text("ffline")
    return state


def settle(tab):
    wait_for(tab.page, "!document.getAnimations().length")
    return tab.page.evaluate(SHOWN)


@pytest.mark.smoke
def test_ranked_game_asks_then_plays_on_and_arrives(visit):
    tab = visit(start={"size": 6})
    first = next(way for way in ROUND if tab.state["next"][way])
    go_offline(tab)
    tab.press(first)
    expect(tab.notice).to_contain_text("off the leaderboard")
    tab.press(*ROUND * 3)  # which nobody sees
    tab.page.click("#play-offline")
    expect(tab.notice).to_contain_text("saved on this device")
    assert settle(tab)["moves"] == 1
    tab.press(*ROUND * 5, "Backspace", "t")
    expect(tab.notice).to_contain_text("needs a connection")
    shown = settle(tab)
    state = arrives(tab)
    assert (state["moves"], state["standing"]) == (shown["moves"], "casual")
    assert state["best"] == shown["best"] > 0


def test_player_who_waits_stays_ranked_and_no_unseen_key_is_played(visit):
    tab = visit(start={})
    first = next(way for way in ROUND if tab.state["next"][way])
    ready(tab).page.route(REQUESTS, lambda route: route.abort())
    tab.press(first, *ROUND * 25)
    expect(tab.page.locator("#play-offline")).to_be_visible()
    tab.page.unroute(REQUESTS)
    state = tab.reaches(lambda state: state["moves"])
    expect(tab.notice).to_be_empty()
    assert (state["moves"], state["ranked"]) == (1, True)


def test_a_win_and_a_new_game_offline_are_drawn_in_the_keys_own_frame(visit):
    tab = visit(start={"board": grid("1024 1024 / 2")})
    go_offline(tab)
    tab.press("down")
    expect(tab.notice).to_contain_text("Offline")
    tab.press("Backspace")
    drawn = tab.page.evaluate("""() => {
        dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
        return Boolean(document.querySelector(".tile[data-value='2048']"));
    }""")
    assert drawn
    expect(tab.result).to_contain_text("You made 2048")
    tab.click("Start again")
    tab.press(*ROUND * 3)
    settle(tab)
    assert arrives(tab)["unranked_because"] == "offline"
    games = tab.page.request.get(tab.direct + "games").json()["games"]
    assert [game["top_tile"] == 2048 for game in games] == [False, True]


def test_two_tabs_play_one_game_offline_and_a_later_page_sends_it(visit):
    first = ready(visit(start={"size": 6, "seed": "tabs"}))
    second = first.another()
    context = first.page.context
    context.route(REQUESTS, lambda route: route.abort())
    first.press(*ROUND)
    for tab, other in (first, second), (second, first):
        expect(tab.notice).to_contain_text("Offline")
        tab.press(*ROUND)
        other.page.bring_to_front()
        wait_for(other.page, f"{SHOWN}.moves === {settle(tab)['moves']}")
    shown = settle(first)
    second.page.close()
    first.page.goto("about:blank")
    context.unroute(REQUESTS)
    first.open().reaches(lambda state: state["board"] == shown["board"])
    assert first.state["id"] == shown["id"] and shown["moves"] > 6


def test_blocked_storage_is_admitted_and_the_moves_still_arrive(visit):
    blocked = """Object.defineProperty(window, "localStorage", {get() { throw new Error("no") }})"""
    tab = visit(start={"size": 6, "seed": "blocked"}, script=blocked)
    tab.page.route(REQUESTS, lambda route: route.abort())
    tab.press(*ROUND)
    expect(tab.notice).to_contain_text("keep this page open")
    tab.press(*ROUND)
    tab.page.unroute(REQUESTS)
    tab.reaches(lambda state: state["moves"] > 1)


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 401, "json": {"error": "unauthorized"}},
        {"status": 401, "json": {"message": "Unauthorized"}},
        {"status": 302, "headers": {"Location": "/login"}},
        {"status": 200, "content_type": "text/html", "body": "<h1>Sign in</h1>"},
    ],
    ids=["error", "message", "redirect", "page"],
)
def test_login_proxys_answer_is_an_outage_with_an_offer_to_reload(visit, answer):
    tab = ready(visit(start={"board": grid("0 2 0 2")}))
    tab.page.route(REQUESTS, lambda route: route.fulfill(**answer))
    tab.press("left")
    expect(tab.notice).to_contain_text("sign in")
    expect(tab.notice.get_by_role("button", name="Reload")).to_be_visible()
    tab.page.unroute(REQUESTS)
    assert tab.reaches(lambda state: state["moves"])["score"] == 4
