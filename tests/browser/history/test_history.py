"""A player's history and progress."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish, go_to, load
from tests.playing import ROUND, played

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


def change_history(tab, change):
    """Have `change` alter the server's answer for History before the page sees it."""

    def answer(route):
        history = route.fetch().json()
        change(history)
        route.fulfill(json=history)

    tab.page.route("**/games?*", answer)


@pytest.mark.smoke
def test_row_opens_with_one_tap_and_its_other_action_stays_reachable(visit):
    tab = visit()
    unfinished = tab.api("moves", dirs=ROUND)
    finished = finish(tab, **START)
    tab.api("new")
    go_to(tab.open(), "history")
    tab.sheet.get_by_text(f"{WHOLE.score:,} points").click()
    expect(tab.sheet).to_contain_text("accuracy")
    tab.press("Escape")
    tab.sheet.get_by_text("Unfinished").click()
    expect(tab.sheet).to_contain_text("This game still counts")
    expect(tab.page.get_by_text("Play from here")).to_have_count(0)
    tab.press("Escape")
    tab.click("Share")
    expect(tab.page).to_have_url(f"{tab.url}#share/{finished['id']}")
    tab.press("Escape")
    tab.click("Continue")
    tab.reaches(lambda state: state["id"] == unfinished["id"])


@pytest.mark.parametrize(
    ("address", "name"), [("#history", "Continue"), ("#menu", "Previous game")]
)
def test_game_is_resumed_after_the_game_in_play_changed_elsewhere(visit, address, name):
    tab = visit()
    unfinished = tab.api("moves", dirs=ROUND * 5)
    tab.api("new")
    load(tab, address)
    expect(tab.sheet.get_by_role("button", name=name)).to_be_visible()
    tab.api("moves", dirs=ROUND)
    tab.click(name)
    tab.reaches(lambda state: state["id"] == unfinished["id"])


def test_games_are_labelled_and_only_dealt_unaided_ones_show_progress(visit):
    friend, tab = visit(), visit()
    link = friend.api(f"games/{finish(friend)['id']}/share")["url"]
    finish(tab, **START)
    tab.api("new")
    tab.api("hint")
    tab.api("moves", dirs=ROUND * 64)
    tab.api(f"replays/{link.rpartition('/')[2]}/challenge")
    tab.api("moves", dirs=ROUND)
    load(tab, "#history")
    expect(tab.sheet.locator(".improvement")).to_contain_text("Play a game to its end")
    finish(tab, daily=True)
    tab.page.reload()
    expect(tab.sheet.locator(".games .tag:not(:text('Unfinished'))")).to_have_text(
        ["Daily", "Challenge", "Unranked: coach used", "Practice"]
    )
    expect(tab.sheet.locator(".trend")).to_have_text("Finish 5 more games to find out.")


def test_history_leads_with_lately_against_before_at_one_size_and_rule(visit, look):
    tab = visit(**look)
    finish(tab, size=3, spawn="classic")
    games = [finish(tab) for _ in range(6)]
    load(tab, "#history")
    rows = tab.sheet.locator(".comparison tbody tr")
    periods = games[:3], games[3:]
    means = [round(sum(game["score"] for game in period) / 3) for period in periods]
    expect(rows.last.locator("td")).to_have_text([f"{mean:,}" for mean in means])
    expect(rows.last).to_be_in_viewport()
    tiles = [int(title.split()[-1]) for title in rows.locator("th").all_inner_texts()[:-1]]
    assert tiles[-3:] == [512, 1024, 2048]
    for index, tile in enumerate(tiles):
        counts = [sum(max(map(max, game["board"])) >= tile for game in one) for one in periods]
        shares = [re.compile(rf"^{count} \D+ 3$") for count in counts]
        expect(rows.nth(index).locator("td")).to_have_text(shares)
    expect(tab.sheet.locator(".chart li")).to_have_count(6)
    tab.audit()
    tab.sheet.get_by_role("combobox").select_option(index=1)
    expect(rows.last.locator("td")).to_have_count(1)
    expect(tab.sheet.locator(".chart")).to_have_count(0)


@pytest.mark.parametrize(
    ("trend", "words"), [("up", "going up"), ("down", "dropped"), ("unclear", "could be luck")]
)
def test_servers_verdict_is_put_in_words(visit, trend, words):
    tab = visit()
    finish(tab, size=3)
    change_history(tab, lambda history: history["improvement"][0].update(trend=trend))
    go_to(tab, "history")
    expect(tab.sheet.locator(".trend")).to_contain_text(words)


def test_history_is_paged(visit):
    tab = visit()
    for _ in range(21):
        finish(tab, size=3)
    load(tab, "#history")
    tab.click("Older")
    expect(tab.sheet.locator(".games li")).to_have_count(1)
    tab.click("Newer")
    expect(tab.sheet.locator(".games li")).to_have_count(20)


@pytest.mark.smoke
def test_deleting_removes_games_and_name_and_keeps_theme_and_language(visit):
    tab = visit(locale="zh-CN")
    finish(tab, size=3)
    tab.page.evaluate("document.cookie = 'twenty48_preferences=theme=dark&language=en&name=Ann'")
    load(tab, "#history")
    tab.click("Delete my data")
    expect(tab.sheet).to_contain_text("Your theme, language and other settings stay")
    with tab.page.expect_event("load"):
        tab.click("Delete everything")
    assert tab.reaches(lambda state: state.get("rev") == 1)["best"] == 0
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert "Ann" not in tab.page.evaluate("document.cookie")
    go_to(tab, "history")
    expect(tab.sheet).to_contain_text("No games yet")


def test_rare_win_is_not_rounded_away(visit):
    tab = visit()
    tab.api("moves", dirs=ROUND)
    change_history(tab, lambda history: history["totals"].update(games=216, won=1))
    go_to(tab, "history")
    expect(tab.sheet.locator(".figures")).to_contain_text("0.5%")
