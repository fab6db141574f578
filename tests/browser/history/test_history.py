"""A player's progress, and the list of their games."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.places import PHONE, come_back, finish, go_to, load, play_out
from tests.playing import ROUND, played, sqlite_only

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


def change_history(tab, change):
    """Have `change` alter the server's list of games before the page sees it."""

    def answer(route):
        history = route.fetch().json()
        change(history)
        route.fulfill(json=history)

    tab.page.route(re.compile(r"/games(\?|$)"), answer)


def top_tile(state):
    return max(map(max, state["board"]))


def test_newcomer_is_sent_to_play(visit):
    tab = visit()
    go_to(tab, "history")
    expect(tab.sheet.locator(".headline")).to_contain_text("Finish a new game")
    tab.audit()
    tab.click("Play")
    expect(tab.sheet).to_have_count(0)


@pytest.mark.smoke
def test_row_shows_its_board_opens_with_one_tap_and_has_one_more_action(visit):
    tab = visit(start={}, opened=False)
    unfinished = tab.api("moves", dirs=ROUND)
    finished = finish(tab, **START)
    tab.api("new")
    go_to(tab.open(), "history")
    rows = tab.sheet.locator(".games .row")
    expect(rows.locator("strong")).to_have_text([f"{WHOLE.score:,}", f"{unfinished['score']}"])
    cells = rows.first.locator("i").evaluate_all("(all) => all.map((one) => +one.dataset.value)")
    assert cells == [value for row in WHOLE.board.rows for value in row]
    for row, address in (
        (rows.first, f"review/{finished['id']}"),
        (rows.last, f"replay/{unfinished['id']}"),
        (tab.sheet.get_by_role("button", name="Share"), f"share/{finished['id']}"),
    ):
        row.click()
        expect(tab.page).to_have_url(f"{tab.url}#{address}")
        tab.press("Escape")
        expect(tab.page).to_have_url(f"{tab.url}#history")
    tab.click("Continue")
    tab.reaches(lambda state: state["id"] == unfinished["id"])


def test_game_is_resumed_after_the_game_in_play_changed_elsewhere(visit):
    tab = visit(start={}, opened=False)
    unfinished = tab.api("moves", dirs=ROUND * 5)
    tab.api("new")
    load(tab, "#history")
    expect(tab.sheet.get_by_role("button", name="Continue")).to_be_visible()
    tab.api("moves", dirs=ROUND)
    tab.click("Continue")
    tab.reaches(lambda state: state["id"] == unfinished["id"])


def test_games_are_labelled_and_practice_shows_no_progress(visit):
    friend, tab = visit(), visit()
    link = friend.api(f"games/{finish(friend)['id']}/share")["url"]
    finish(tab, **START)
    tab.api("new", size=8)
    tab.api("hint")
    tab.api("moves", dirs=ROUND * 8)
    tab.api(f"replays/{link.rpartition('/')[2]}/challenge")
    tab.api("moves", dirs=ROUND)
    load(tab, "#history")
    expect(tab.sheet.locator(".headline")).to_contain_text("Finish a new game")
    daily = finish(tab, daily=True)
    tab.page.reload()
    labels = ["Your best · Daily board", "Challenge", "Your best · 8×8 · With hints", "Practice"]
    expect(tab.sheet.locator(".games small")).to_contain_text(labels)
    expect(tab.sheet.locator(".headline h3")).to_have_text(f"You reached {top_tile(daily)}")
    expect(tab.sheet).to_contain_text("Finish 5 more to see if you are improving.")


def test_days_are_named_by_the_players_own_calendar(visit):
    days = {  # it is five in the morning of Monday 15 June there
        "2026-06-15T07:00:00Z": "Today",
        "2026-06-15T06:59:00Z": "Yesterday",
        "2026-06-09T07:00:00Z": "Tuesday",
        "2026-06-09T06:59:00Z": "Jun 8",
        "2026-01-01T07:00:00Z": "Dec 31, 2025",
    }

    def spread_over_days(history):
        games = [history["games"][0] | {"played": time, "seconds": None} for time in days]
        history.update(games=games, best_ids=[])

    tab = visit(timezone_id="America/Los_Angeles")
    tab.api("moves", dirs=ROUND)
    change_history(tab, spread_over_days)
    load(tab, "#history")
    expect(tab.sheet.locator(".games small")).to_have_text([*days.values()])


def test_progress_leads_in_the_menu_and_the_screen_at_one_size_and_rule(visit, look):
    tab = visit(**look)
    finish(tab, size=3, spawn="classic")
    games = [finish(tab) for _ in range(6)]
    tops = sorted(map(top_tile, games))
    tab.open().page.click("#menu")
    place = tab.sheet.locator(".places .row").nth(2)
    expect(place).to_contain_text(f"{tops[2]}")
    news = place.locator("small").inner_text()
    place.click()
    expect(tab.sheet.locator(".headline h3")).to_have_text(news)
    meters = tab.sheet.locator(".meter")
    tiles = [int(tile) for tile in meters.locator(".chip").all_inner_texts()]
    assert (tiles[0], tiles[-1]) == (tops[2] // 2, tops[-1] * 2)
    counts = [f"{sum(top >= tile for top in tops)}" for tile in tiles[:-1]]
    labels = [re.compile(f"^{count} (games?|局)$") for count in counts]
    expect(meters.locator("> :last-child")).to_have_text([*labels, re.compile("not yet|还没有")])
    expect(meters.last).to_be_in_viewport()

    for period in games[:3], games[3:]:
        mean = round(sum(game["score"] for game in period) / 3)
        expect(tab.sheet).to_contain_text(f"{mean:,}")
    tab.sheet.get_by_role("slider").press("Home")
    expect(tab.sheet.locator(".chart")).to_contain_text(f"{games[0]['score']:,}")
    tab.audit()
    tab.fits()
    tab.sheet.get_by_role("radio").last.check()
    expect(meters).to_have_count(3)
    expect(tab.sheet.locator(".chart")).to_have_count(0)


@pytest.mark.parametrize(
    ("trend", "words"),
    [("up", "getting better"), ("down", "dipped"), ("unclear", "No clear change")],
)
def test_servers_verdict_is_in_view_on_a_phone(visit, trend, words):
    tab = visit(viewport=PHONE)
    finish(tab)
    for _ in range(6):
        finish(tab, size=3)
    change_history(tab, lambda history: history["improvement"][0].update(trend=trend))
    load(tab, "#history")
    expect(tab.sheet.get_by_text(words)).to_be_in_viewport(ratio=1)


def test_games_are_paged_and_an_address_past_the_end_shows_the_last_page(visit):
    tab = visit()
    for _ in range(21):
        finish(tab, size=3)
    load(tab, "#history/3")
    expect(tab.page).to_have_url(f"{tab.url}#history/2")
    tab.click("Newer")
    expect(tab.sheet.locator(".games li")).to_have_count(20)
    tab.click("Older")
    expect(tab.sheet.locator(".games li")).to_have_count(1)


def test_long_career_keeps_its_rare_win(visit):
    tab = visit()
    tab.api("moves", dirs=ROUND)
    change_history(tab, lambda history: history["totals"].update(games=216, won=3, own_won=1))
    load(tab, "#history")
    expect(tab.sheet.locator(".figures")).to_contain_text("0.5%")


def test_list_is_fresh_on_coming_back_and_names_a_best_that_was_undone(visit):
    tab = visit(start={}, opened=False)
    best = tab.api("moves", dirs=ROUND * 8)["score"]
    load(tab, "#history")
    row = tab.sheet.locator(".games .row")
    expect(row.locator("strong")).to_have_text(f"{best}")
    while (score := tab.api("undo")["score"]) == best:
        pass
    come_back(tab)
    expect(row.locator("strong")).to_have_text(f"{score}")
    expect(row).to_contain_text(f"Your best, {best}, before an undo")


@sqlite_only
def test_time_is_shown_at_the_ending_in_the_list_and_by_tile_in_the_replay(visit, serve, pass_days):
    tab = visit(url := serve())
    tab.direct = url
    tab.api("new", size=5, seed="timed")
    for _ in range(4):
        tab.api("moves", dirs=ROUND * 8)
        pass_days(1)  # a pause, which counts as 30 seconds
    ended = play_out(tab)
    assert round(ended["seconds"]) >= 120
    time = f"2m {int(ended['seconds'] + 0.5) - 120}s"
    expect(tab.open().result).to_contain_text(f"Time: {time}.")
    go_to(tab, "history")
    tab.sheet.get_by_text(f"Today · {time} · 5×5").click()
    tiles = [*ended["splits"], "Whole game:"]
    assert tiles[:2] == ["128", "256"]
    expect(tab.sheet.locator(".splits dt")).to_have_text(tiles)
    expect(tab.sheet.locator(".splits dd").last).to_have_text(time)
    tab.audit()
