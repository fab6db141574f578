"""A player's history and progress."""

from playwright.sync_api import expect

from tests.browser.places import finish, go_to
from tests.playing import ROUND, played

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


def test_history_leads_to_replay_review_and_unfinished_games(visit):
    tab = visit()
    unfinished = tab.api("moves", dirs=ROUND)
    finish(tab, **START)
    tab.api("new")
    go_to(tab.open(), "history")
    expect(tab.sheet.locator(".games li").first).to_contain_text(f"{WHOLE.score:,} points")
    tab.click("Replay")
    expect(tab.sheet).to_contain_text("This game still counts")
    expect(tab.page.get_by_text("Play from here")).to_have_count(0)
    tab.press("Escape")
    tab.click("Review")
    expect(tab.sheet).to_contain_text("accuracy")
    tab.press("Escape")
    tab.click("Continue")
    tab.reaches(lambda state: state["id"] == unfinished["id"])


def test_history_is_paged_and_can_be_deleted(visit):
    tab = visit()
    for _ in range(21):
        finish(tab, size=3)
    tab.api("new")
    go_to(tab.open(), "history")
    tab.click("Older")
    expect(tab.sheet.locator(".games li")).to_have_count(1)
    tab.click("Delete my data")
    with tab.page.expect_event("load"):
        tab.click("Delete everything")
    assert tab.reaches(lambda state: state.get("rev") == 1)["best"] == 0
    go_to(tab, "history")
    expect(tab.sheet).to_contain_text("No games yet")


def test_rare_win_is_not_rounded_away(visit):
    def with_totals(route):
        history = route.fetch().json()
        route.fulfill(json=history | {"totals": history["totals"] | {"games": 216, "won": 1}})

    tab = visit()
    tab.api("moves", dirs=ROUND)
    tab.page.route("**/games?*", with_totals)
    go_to(tab, "history")
    expect(tab.sheet.locator(".figures")).to_contain_text("0.5%")
