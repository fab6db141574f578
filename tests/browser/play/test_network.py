"""Nothing is lost to delay, loss, a reload or a second tab."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import tiles_of, wait_for, wait_for_board
from harness.server import wait_until
from tests.browser.places import MOTION
from tests.grids import grid
from tests.playing import ROUND, played, random_keys

BIG = {"size": 6, "seed": "network"}
#: On a busy machine an answer may take the two seconds that make an outage, which drops keys.
PATIENT = """{
    const later = setTimeout;
    window.setTimeout = (act, delay) => later(act, delay === 2000 ? 60_000 : delay);
}"""


def idempotency_keys(relay):
    return [re.search(rb"(?i)idempotency-key: (\S+)", post)[1] for post, _ in relay.posts]


def distinct_posts(relay):
    """The path of each POST, without the repeats that the page sends when an answer is slow."""
    paths = [post.split()[1].decode() for post, _ in relay.posts]
    return list(dict(zip(idempotency_keys(relay), paths, strict=False)).values())


@pytest.mark.smoke
def test_slide_starts_before_the_server_answers(visit, relay):
    tab = visit(relay.url, start={"board": grid("0 2 0 2")}, **MOTION)
    relay.open.clear()
    tab.press("left")
    wait_for_board(tab.page, grid("4"))
    expect(tab.page.locator("#score")).to_have_text("4")


def test_only_transform_and_opacity_animate_and_a_key_ends_the_last_animation(visit):
    spy = """const animate = Element.prototype.animate; window.seen = new Set(); window.all = [];
        Element.prototype.animate = function (frames, timing) {
            for (const frame of frames) for (const name in frame) seen.add(name);
            all.push(animate.call(this, frames, { ...timing, duration: window.slow ?? 1 }));
            return all.at(-1);
        };"""
    tab = visit(start={"board": grid("0 2 0 2 / 4 4")}, script=spy, **MOTION)
    tab.page.evaluate("window.slow = 60000; all = []")
    tab.press("left")
    wait_for(tab.page, "document.querySelectorAll('.tile').length === 7")
    tab.page.evaluate("window.first = all.splice(0)")
    tab.press("down")
    assert tab.page.evaluate("first.length && first.every((one) => one.playState === 'idle')")
    assert set(tab.page.evaluate("[...seen]")) == {"transform", "opacity", "offset"}


def test_forty_keys_at_thirty_a_second_are_all_played(visit, relay):
    relay.round_trip = 0.05
    tab, keys = visit(relay.url, start=BIG, script=PATIENT, **MOTION), random_keys(40)
    for key in keys:
        tab.page.keyboard.press(f"Arrow{key.title()}", delay=33)
    tab.shows(played(keys, **BIG))


@pytest.mark.smoke
def test_held_key_leaves_no_ghost(visit):
    tab = visit(start=BIG, script=PATIENT, **MOTION)
    for key in ROUND:
        for _ in range(6):
            tab.page.keyboard.down(f"Arrow{key.title()}")
        tab.page.keyboard.up(f"Arrow{key.title()}")
    tab.shows(played([key for key in ROUND for _ in range(6)], **BIG))


def test_one_request_in_five_dropped_changes_nothing(visit, relay):
    tab, keys = visit(relay.url, start=BIG, script=PATIENT), random_keys(80)
    # A slow machine sends few requests, so chance alone might not bring both kinds of loss.
    relay.planned = ["before", "after"]
    relay.loss = 0.2
    for key in keys:
        tab.page.keyboard.press(f"Arrow{key.title()}", delay=20)
    tab.shows(played(keys, **BIG))
    assert {fate for _, fate in relay.posts} == {"pass", "before", "after"}


@pytest.mark.parametrize("first", ["pass", "before"])
@pytest.mark.parametrize("leave", ["reload", "close"])
def test_leaving_the_page_sends_what_is_queued(visit, relay, leave, first):
    tab, keys = visit(relay.url, start=BIG, script=PATIENT), ROUND * 3
    relay.open.clear()
    relay.round_trip = 2 if first == "before" else 0
    relay.planned = [first]
    tab.press(*keys)
    wait_until(lambda: relay.posts)
    relay.round_trip = 0
    game = played(keys, **BIG)
    if leave == "close":
        tab.page.close(run_before_unload=True)
        wait_until(lambda: tab.state["board"] == game.board.rows)
    else:
        tab.page.reload()
        relay.open.set()
        tab.shows(game)


def test_two_tabs_play_one_game_by_turns(visit):
    tabs = [visit(start=BIG)]
    tabs.append(tabs[0].another())
    for turn in range(6):
        tab = tabs[turn % 2]
        tab.page.evaluate("dispatchEvent(new Event('focus'))")
        tab.shows(played(ROUND * turn, **BIG))
        tab.press(*ROUND)
        tab.shows(played(ROUND * (turn + 1), **BIG))


@pytest.mark.smoke
def test_tab_that_is_behind_drops_its_keys_and_catches_up(visit, relay):
    tab = visit(relay.url, start=BIG, script=PATIENT)
    tab.api("moves", dirs=ROUND)
    relay.open.clear()
    tab.press(*ROUND)
    relay.open.set()
    expect(tab.notice).to_contain_text("another device. Your last 4 moves were not played")
    tab.shows(played(ROUND, **BIG))
    # Start goes behind any key that the page has kept.
    tab.page.click("#start")
    tab.reaches(lambda state: state["ranked"])
    assert distinct_posts(relay) == ["/moves", "/new"]


def test_start_works_in_a_tab_that_is_behind(visit):
    tab = visit(start=BIG)
    tab.api("moves", dirs=ROUND)
    tab.page.click("#start")
    tab.reaches(lambda state: state["ranked"])


def test_keys_queued_before_start_never_land_in_the_new_game(visit, relay):
    tab = visit(relay.url, start=BIG, script=PATIENT)
    relay.open.clear()
    tab.press(*ROUND * 3)
    tab.page.click("#start")
    relay.open.set()
    assert tab.reaches(lambda state: state["ranked"])["moves"] == 0
    assert distinct_posts(relay) == ["/moves", "/new"]


def test_blocked_cookies_get_a_message(visit, server):
    tab = visit()

    def without_cookies(route):
        tab.page.context.clear_cookies()
        response = route.fetch(headers={**route.request.headers, "cookie": ""})
        tab.page.context.clear_cookies()
        route.fulfill(status=response.status, body=response.body())

    tab.page.route(re.compile("/(new|state|moves)$"), without_cookies)
    tab.page.context.clear_cookies()
    tab.open(ready=False)
    expect(tab.notice).to_contain_text("Allow cookies")


def test_disabled_javascript_gets_a_message(visit):
    tab = visit(ready=False, java_script_enabled=False)
    assert "Turn on JavaScript" in tab.page.inner_text("main")


@pytest.mark.parametrize("noticed_by", ["key", "load"])
@pytest.mark.smoke
def test_expired_game_gets_a_note_and_a_new_game(visit, noticed_by):
    tab = visit(start={"board": grid("64")})
    tab.page.context.add_cookies([{"name": "twenty48", "value": "long-gone", "url": tab.url}])
    tab.press("right") if noticed_by == "key" else tab.open()
    expect(tab.notice).to_contain_text("no longer here")
    assert len(tiles_of(tab.reaches(lambda state: state.get("ranked"))["board"])) == 2


@pytest.mark.smoke
def test_page_rides_out_a_429_without_losing_keys(visit, relay):
    tab, keys = visit(relay.url, start=BIG, script=PATIENT), ["left", *ROUND]
    relay.planned = ["limited"]
    tab.press(keys[0])
    wait_until(lambda: relay.posts)
    tab.press(*keys[1:])
    tab.shows(played(keys, **BIG))
    assert [fate for _, fate in relay.posts[:2]] == ["limited", "pass"]
    assert len(set(idempotency_keys(relay)[:2])) == 1
