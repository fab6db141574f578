"""Nothing is lost to delay, loss, an absent server, a reload or a second tab."""

import json
import random
import re
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from game.web import Settings, create_app
from harness.chromium import tiles_of, wait_for, wait_for_board
from harness.server import Server, wait_until
from tests.browser.tab import Tab
from tests.grids import grid
from tests.playing import ROUND, played, random_keys

BIG = {"size": 6, "seed": "network"}


def idempotency_keys(relay):
    return [re.search(rb"(?i)idempotency-key: (\S+)", post)[1] for post, _ in relay.posts]


def distinct_posts(relay):
    """The path of each POST, without the repeats that the page sends when an answer is slow."""
    paths = [post.split()[1].decode() for post, _ in relay.posts]
    return list(dict(zip(idempotency_keys(relay), paths, strict=False)).values())


@pytest.mark.smoke
def test_slide_starts_before_the_server_answers(visit, relay):
    tab = visit(relay.url, start={"board": grid("0 2 0 2")})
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
    tab = visit(start={"board": grid("0 2 0 2 / 4 4")}, script=spy)
    tab.page.evaluate("window.slow = 60000; all = []")
    tab.press("left")
    wait_for(tab.page, "document.querySelectorAll('.tile').length === 7")
    tab.page.evaluate("window.first = all.splice(0)")
    tab.press("down")
    assert tab.page.evaluate("first.length && first.every((one) => one.playState === 'idle')")
    assert set(tab.page.evaluate("[...seen]")) == {"transform", "opacity", "offset"}


def test_forty_keys_at_thirty_a_second_are_all_played(visit, relay):
    relay.round_trip = 0.05
    tab, keys = visit(relay.url, start=BIG), random_keys(40)
    for key in keys:
        tab.page.keyboard.press(f"Arrow{key.title()}", delay=33)
    tab.shows(played(keys, **BIG))


@pytest.mark.smoke
def test_held_key_leaves_no_ghost(visit):
    tab = visit(start=BIG)
    for key in ROUND:
        for _ in range(25):
            tab.page.keyboard.down(f"Arrow{key.title()}")
        tab.page.keyboard.up(f"Arrow{key.title()}")
    tab.shows(played([key for key in ROUND for _ in range(25)], **BIG))


def test_one_request_in_five_dropped_changes_nothing(visit, relay):
    tab, keys = visit(relay.url, start=BIG), random_keys(150)
    # A slow machine sends few requests, so chance alone might not bring both kinds of loss.
    relay.planned = ["before", "after"]
    relay.loss = 0.2
    for key in keys:
        tab.page.keyboard.press(f"Arrow{key.title()}", delay=20)
    tab.shows(played(keys, **BIG))
    assert {fate for _, fate in relay.posts} == {"pass", "before", "after"}


def test_unanswered_request_times_out_and_is_retried_under_its_key(visit, relay):
    tab, keys = visit(relay.url, start=BIG), ["left"]
    relay.planned = ["silent", "before"]
    tab.press(*keys)
    tab.shows(played(keys, **BIG))
    assert len(set(idempotency_keys(relay)[:3])) == 1


def test_page_waits_for_an_absent_server_with_a_bounded_queue(visit, tmp_path):
    with Server(tmp_path, GAME_WORKERS="1") as server:
        tab = visit(server.url)
        tab.direct = server.url
        tab.api("new", **BIG)
        tab.open()
        server.kill()
        keys = ROUND * 25
        tab.press(*keys[:4])
        expect(tab.notice).to_contain_text("Your moves are kept")
        tab.press(*keys[4:])
        expect(tab.notice).to_contain_text("Play on when it is back")
        server.start()
        tab.shows(played(keys[:64], **BIG))
        expect(tab.notice).to_be_empty()


@pytest.mark.parametrize("first", ["pass", "before"])
@pytest.mark.parametrize("leave", ["reload", "close"])
def test_leaving_the_page_sends_what_is_queued(visit, relay, leave, first):
    tab, keys = visit(relay.url, start=BIG), ROUND * 3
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


@pytest.mark.parametrize("leave", ["reload", "close"])
def test_kept_moves_outlive_the_page_and_a_long_outage(visit, tmp_path, leave):
    with Server(tmp_path, GAME_WORKERS="1") as server:
        tab, keys = visit(server.url), random_keys(20)
        tab.direct = server.url
        tab.api("new", **BIG)
        tab.open()
        server.kill()
        tab.press(*keys)
        expect(tab.notice).to_contain_text("Your moves are kept")
        context = tab.page.context
        if leave == "reload":
            with pytest.raises(Error, match="CONNECTION_REFUSED"):
                tab.page.reload()
        else:
            with tab.page.expect_event("close"):
                tab.page.close(run_before_unload=True)
        context.add_init_script("{ const now = Date.now; Date.now = () => now() + 86_400_000; }")
        server.start()
        Tab(context.new_page(), server.url, server.url).open().shows(played(keys, **BIG))


def test_start_during_an_outage_says_that_it_waits_and_starts_one_game(visit, relay):
    tab = visit(relay.url, start=BIG)
    relay.loss, rev = 1, tab.state["rev"]
    tab.page.click("#start")
    expect(tab.notice).to_have_text("Waiting for the server.")
    tab.page.click("#start")
    tab.press(*ROUND)
    relay.loss = 0
    state = tab.reaches(lambda state: state["moves"])
    expect(tab.notice).to_be_empty()
    assert distinct_posts(relay) == ["/new", "/moves"] and state["rev"] == rev + 2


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
    tab = visit(relay.url, start=BIG)
    tab.api("moves", dirs=ROUND)
    relay.open.clear()
    tab.press(*ROUND)
    relay.open.set()
    expect(tab.notice).to_contain_text("another tab, so 4 moves made here were not played")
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
    tab = visit(relay.url, start=BIG)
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


@pytest.mark.parametrize("seed", range(3))
def test_page_equals_server_after_random_use(visit, relay, server, seed):
    """Every key since the last Start counts once, through reloads, delay and loss."""
    chance, tab = random.Random(seed), visit(relay.url, start={"size": 8})
    keys, starts = [], 0
    for _ in range(40):
        match chance.choices(["keys", "start", "reload", "network"], [8, 1, 1, 2])[0]:
            case "keys":
                keys += (burst := chance.choices(ROUND, k=chance.randint(1, 4)))
                tab.press(*burst)
            case "start":
                keys, starts = [], starts + 1
                tab.page.evaluate("document.getElementById('start').click()")
            case "reload":
                tab.page.reload()
            case "network":
                relay.round_trip = chance.choice([0, 0.03, 0.12])
                relay.loss = chance.choice([0, 0.2, 0.4])
    assert starts
    cookie = next(one for one in tab.page.context.cookies() if one["name"] == "twenty48")

    def expected():
        game = stored_player(server.folder, cookie["value"]).game
        return played(keys, size=game.size, seed=game.seed)

    tab.reaches(lambda state: state["board"] == expected().board.rows)
    tab.shows(expected())


def stored_player(folder, sid):
    app = create_app(Settings(data_dir=folder))
    client = app.test_client()
    client.set_cookie("twenty48", sid)
    with closing(app.extensions["twenty48"].database), client.session_transaction() as session:
        return session["player"]


@pytest.mark.smoke
def test_page_rides_out_a_429_without_losing_keys(visit, relay):
    tab, keys = visit(relay.url, start=BIG), ["left", *random_keys(80)]
    relay.planned = ["limited"] * 3
    relay.open.clear()  # holds the answer that follows the refusals
    tab.press(keys[0])
    wait_until(lambda: len(relay.posts) > 3)
    # Had the page counted the refusals as failures, it would now take only 64 keys.
    tab.press(*keys[1:])
    relay.open.set()
    tab.shows(played(keys, **BIG))
    assert [fate for _, fate in relay.posts[:4]] == ["limited", "limited", "limited", "pass"]
    assert len(set(idempotency_keys(relay)[:4])) == 1


def saved_queues(tab):
    return tab.page.evaluate("Object.keys(localStorage).filter((name) => name.includes('queue'))")


def type_in_an_outage(tab, keys):
    tab.press(*keys)
    expect(tab.notice).to_contain_text("Waiting for the server")


@pytest.mark.smoke
def test_open_tab_plays_the_moves_that_a_closed_tab_kept(visit, relay):
    other = visit(relay.url)
    other.api("new", **BIG)  # which leaves this tab a whole game behind
    tab, keys = other.another(), random_keys(10)
    relay.planned = ["before"] * 1000
    type_in_an_outage(tab, keys)
    tab.page.close()
    expect(other.notice).to_contain_text("Waiting for the server")
    relay.planned = []
    other.shows(played(keys, **BIG))
    expect(other.notice).to_be_empty()


def test_kept_moves_that_arrived_raise_no_alarm_once_the_game_has_gone_on(visit, relay):
    start = {"seed": "arrived"}
    tab, keys = visit(relay.url, start=start), ["right"] * 8 + ROUND
    relay.planned = ["after"] * 1000
    type_in_an_outage(tab, keys)
    tab.page.goto("about:blank")
    wait_until(lambda: tab.state["board"] == played(keys, **start).board.rows)
    assert tab.state["moves"] < len(keys)  # some of them moved nothing
    tab.api("moves", dirs=ROUND)
    relay.planned = []
    with tab.page.expect_response(re.compile("/replay")) as replay:
        tab.open()
    replay.value.finished()
    tab.press("left", "down")
    tab.shows(played([*keys, *ROUND, "left", "down"], **start))
    assert not tab.notice.inner_text() and not saved_queues(tab)


@pytest.mark.parametrize("closed", [1, 2])
def test_moves_that_two_tabs_lose_are_added_up(visit, relay, closed):
    first = visit(relay.url, start=BIG)
    second = first.another()
    relay.planned = ["before"] * 1000
    type_in_an_outage(first, ROUND)
    type_in_an_outage(second, ROUND[:3])
    first.page.close()
    if closed == 2:
        second.page.goto("about:blank")
    second.api("moves", dirs=["up", "left"])
    relay.planned = []
    if closed == 2:
        second.open()
    expect(second.notice).to_contain_text("7 moves")
    second.shows(played(["up", "left"], **BIG))


@pytest.mark.parametrize(
    ("board", "to_win"), [("1024 1024", ["left"]), ("512 512 1024", ["left", "left"])]
)
def test_moves_behind_a_winning_one_are_dropped_and_never_called_kept(visit, relay, board, to_win):
    tab = visit(relay.url, start={"board": grid(board)})
    relay.planned = ["before"] * 1000
    type_in_an_outage(tab, [*to_win, *ROUND])
    assert "kept" not in tab.notice.inner_text() and "after a win" in tab.notice.inner_text()
    relay.planned = []
    expect(tab.result).to_be_visible()
    assert tab.state["moves"] == len(to_win) and not saved_queues(tab)


@pytest.mark.parametrize("moved_on", [False, True])
def test_queue_that_a_released_page_saved_is_taken_over(visit, moved_on):
    tab = visit(start=BIG)
    rev, game_id = tab.state["rev"], tab.state["id"]
    body = {"rev": rev, "dirs": ROUND, "extend": True, "until_won": True}
    call = {"path": "moves", "key": "1-2-3-4", "body": body}
    saved = {"call": call, "confirmed": 0, "confirmedRev": rev, "gameId": game_id, "waiting": []}
    tab.page.evaluate(
        "(text) => { localStorage['twenty48.queue / 1 1'] = text }", json.dumps(saved)
    )
    if moved_on:
        tab.api("moves", dirs=["down"])
        expect(tab.open().notice).to_contain_text("4 moves")
    else:
        tab.open().shows(played(ROUND, **BIG))
