"""The daily board: the way in, the result, Undo, and the turn of the day."""

import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from harness import clock
from harness.chromium import wait_for_screens
from tests.browser.places import finish, go_to, load, play_out
from tests.playing import ROUND, sqlite_only

pytestmark = sqlite_only

HOUR = 1 / 24
CLIPBOARD = ["clipboard-read", "clipboard-write"]
PLAY = "Play today\u2019s board"
ADD = "Add to leaderboard"


@pytest.fixture
def player(visit, serve):
    """Opens a new player's tab on a server of this test's own, whose clock `pass_days` moves."""
    url = serve()

    def player(address="", **options):
        tab = visit(url + address, **options)
        tab.url = tab.direct = url
        return tab

    return player


def finish_with(tab, dirs):
    while not (state := tab.api("moves", dirs=dirs * 32))["over"]:
        pass
    return state


def figures(tab):
    return tab.sheet.locator(".figures dd")


def headline(tab):
    return tab.sheet.locator(".headline")


def see_result(tab):
    tab.open().click("See how you did")
    return tab


def copied(tab, button="Share"):
    tab.click(button)
    expect(tab.sheet).to_contain_text("Copied")
    return tab.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.smoke
def test_copied_result_leads_a_newcomer_into_the_same_board_with_one_tap(player):
    tab = player(permissions=CLIPBOARD)
    opening = tab.api("new", daily=True)["board"]
    state = finish(tab, daily=True)
    facts, *rows, link = copied(see_result(tab)).split("\n")
    assert facts == f"2048, Jun 15: {state['score']:,} points"
    assert [len(row) for row in rows] == [4] * 4
    assert link == tab.url + "#daily/2026-06-15"
    friend = player(link.removeprefix(tab.url))
    friend.click(PLAY)
    assert friend.reaches(lambda now: now["daily"])["board"] == opening
    expect(friend.page.locator("#mode")).to_have_text("Daily · Jun 15")
    expect(friend.page).to_have_url(friend.url)


def test_tap_counts_while_a_newcomers_first_game_is_still_being_dealt(player):
    tab, held = player(), []
    tab.page.goto("about:blank")
    tab.page.context.clear_cookies()
    tab.page.route("**/new", lambda route: held.append(route), times=1)
    tab.page.goto(tab.url + "#daily")
    tab.click(PLAY)
    held[0].continue_()
    expect(tab.page.locator("#mode")).to_have_text("Daily · Jun 15")


@pytest.mark.smoke
def test_result_has_a_place_and_a_streak_and_remembers_the_name(player, pass_days):
    tab, rival = player(), player()
    rival.api("new", daily=True)
    theirs = finish_with(rival, ROUND[::-1])
    rival.api(f"games/{theirs['id']}/submit", name="Rival")
    mine = finish(tab, daily=True)
    place = "2nd" if theirs["score"] > mine["score"] else "1st"
    expect(headline(see_result(tab))).to_have_text(
        f"You scored {mine['score']:,}That would be {place} of 2"
    )
    expect(figures(tab)).to_have_text(["1", re.compile("^1[12]h ")])
    tab.sheet.get_by_label("Name").press_sequentially("wasd u y p")
    tab.press("Enter")
    expect(headline(tab)).to_contain_text(f"You are {place} of 2")
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".own bdi")).to_have_text("wasd u y p")
    pass_days(1)
    finish(tab, daily=True)
    expect(see_result(tab).sheet.get_by_label("Name")).to_have_value("wasd u y p")


def test_menu_tells_how_today_stands(player, pass_days):
    def expect_news(text):
        load(tab, "#menu")
        expect(tab.sheet.locator(".row small").first).to_have_text(text)

    tab = player()
    expect_news("Not played yet")
    expect_news(f"You scored {finish(tab, daily=True)['score']:,}")
    pass_days(1)
    tab.api("new", daily=True)
    expect_news(f"{tab.api('moves', dirs=ROUND)['score']} points so far · 2 days in a row")
    pass_days(1)
    expect_news("Not played yet · 2 days in a row")


def test_only_player_gets_no_rank_and_the_result_follows_an_entry_made_elsewhere(player):
    tab = player()
    score = finish(tab, daily=True)["score"]
    tab.page.route("**/standing?*", lambda route: route.abort(), times=1)
    see_result(tab).click("Try again")
    expect(headline(tab)).to_have_text(f"You scored {score:,}")
    tab.click("Leaderboard")
    tab.page.locator(".leaderboard").get_by_label("Name").fill("Ann")
    tab.press("Enter")
    expect(tab.sheet.locator(".own bdi")).to_have_text("Ann")
    tab.click("Back")
    expect(headline(tab)).to_have_text(f"You scored {score:,}Only you so far")
    expect(tab.sheet.locator("form")).to_have_count(0)


@pytest.mark.smoke
def test_undo_in_the_middle_asks_once(player):
    tab = player()
    tab.api("new", daily=True)
    moves = tab.api("moves", dirs=ROUND * 2)["moves"]
    tab.open().page.click("#undo")
    expect(tab.sheet.get_by_text("Cancel")).to_be_focused()
    tab.audit()
    tab.press("u", "Enter")
    expect(tab.sheet).to_have_count(0)
    assert (tab.state["moves"], tab.state["ranked"]) == (moves, True)
    tab.press("u")
    tab.click("Undo anyway")
    tab.reaches(lambda state: state["moves"] == moves - 1)
    tab.press("u")
    tab.reaches(lambda state: state["moves"] == moves - 2)
    expect(tab.sheet).to_have_count(0)
    finish(tab, daily=True)
    go_to(tab.open(), "daily")
    expect(headline(tab)).to_contain_text("With undo, so not on the leaderboard.")
    expect(tab.sheet.locator("form")).to_have_count(0)


def test_undo_behind_the_first_unanswered_move_asks_too(player):
    tab, held = player(), []
    tab.api("new", daily=True)
    tab.open().page.route("**/moves", lambda route: held.append(route))
    wait_for_screens(tab.page)
    tab.press("left", "right", "u", "u")
    tab.page.unroute("**/moves")
    tab.click("Cancel")
    assert tab.state["ranked"]


def test_todays_board_is_about_today_and_leads_to_yesterdays_attempt(player, pass_days):
    tab = player()
    tab.api("new", daily=True)
    left = tab.api("moves", dirs=ROUND)
    pass_days(13 * HOUR)
    todays = finish(tab, daily=True)
    load(tab, "#daily")
    row = tab.sheet.locator(".row")
    expect(row).to_have_text(re.compile("^Finish yesterday.s game Closes in 1[67]h "))
    tab.audit()
    row.click()
    tab.reaches(lambda state: state["id"] == left["id"])
    tab.page.click("#hint")
    expect(tab.sheet).to_contain_text("Board of Jun 15")
    tab.click("Cancel")
    yesterdays = play_out(tab)
    expect(see_result(tab).sheet.locator("h2")).to_have_text("Board of Jun 15")
    load(tab, "#daily")
    expect(headline(tab)).to_have_text(f"You scored {todays['score']:,}")
    expect(figures(tab)).to_have_text(["2", re.compile("^2[23]h ")])
    row.filter(has_text="Add yesterday").click()
    expect(headline(tab)).to_have_text(f"You scored {yesterdays['score']:,}")
    tab.sheet.get_by_label("Name").fill("Late")
    pass_days(18 * HOUR)
    tab.click(ADD)
    expect(headline(tab)).to_contain_text("has closed")
    tab.click("Leaderboard")
    expect(headline(tab)).to_have_text(re.compile("No scores yet.*has closed"))


def test_missed_day_is_played_as_practice_and_an_unfinished_one_is_not_called_finished(
    player, pass_days
):
    tab = player()
    tab.api("new", daily=True)
    left = tab.api("moves", dirs=ROUND)
    pass_days(3)
    load(tab, "#history")
    expect(tab.sheet.locator("li", has_text="Continue")).to_contain_text("Not finished in time")
    load(tab, "#daily/2026-06-15")
    expect(headline(tab)).to_contain_text(f"{left['score']} points so far")
    expect(tab.sheet.locator(".primary")).to_have_text("Continue")
    load(tab, "#daily")
    for day in ("Jun 17", "Jun 16"):
        tab.click(f"The day before {day}")
    tab.click("Play as practice")
    expect(tab.page.locator("#mode")).to_have_text("Daily · Jun 16 · Practice")
    begun = tab.api("moves", dirs=ROUND)
    load(tab, "#daily/2026-06-16")
    tab.click("Continue")
    assert tab.reaches(lambda state: state["daily"])["id"] == begun["id"]


def test_day_has_one_message_and_its_link_always_plays(player, pass_days):
    def message():
        load(tab, "#daily/2026-06-15")
        from_its_board = copied(tab)
        load(tab, f"#share/{copy['id']}")
        assert copied(tab, "Send to a friend") == from_its_board
        facts, *_, link = from_its_board.split("\n")
        assert link == tab.url + "#daily/2026-06-15"
        return facts

    tab = player(permissions=CLIPBOARD)
    finish(tab, daily=True, day="2026-06-14")
    opening = tab.api("new", daily=True)["board"]
    facts = f"2048, Jun 15: {play_out(tab)['score']:,} points"
    for _ in range(20):  # what follows an undo from the ending is not the day's result
        tab.api("undo")
    copy = finish_with(tab, ROUND[::-1])
    assert message() == f"{facts} · 2 days in a row"
    pass_days(2)
    assert message() == facts
    tab.page.context.clear_cookies()
    load(tab, "#daily/2026-06-15")
    tab.click("Play as practice")
    assert tab.reaches(lambda state: state["daily"])["board"] == opening
    expect(tab.page.locator("#best")).to_have_text("\u2013")  # a newcomer's practice earns none


def test_day_with_no_board_is_not_taken_for_another(player):
    tab = player()
    for day in ("2026-02-31", "2026-06-30"):
        load(tab, f"#daily/{day}")
        expect(headline(tab)).to_contain_text("There is no board for that day")
        expect(tab.sheet.locator("h2")).to_have_text("Today\u2019s board")


LOS_ANGELES, TOKYO, KIRITIMATI = "America/Los_Angeles", "Asia/Tokyo", "Pacific/Kiritimati"


def set_local_time(zone, local):
    clock.set_to(datetime.fromisoformat(f"2026-{local}").replace(tzinfo=ZoneInfo(zone)).timestamp())


def play_today(tab):
    load(tab, "#daily")
    before = tab.state["id"]
    tab.click(PLAY)
    tab.reaches(lambda state: state["id"] != before)
    return tab.api("moves", dirs=ROUND)["daily"]


@pytest.mark.parametrize(
    ("zone", "local"), [(LOS_ANGELES, "11-01 23:30"), (KIRITIMATI, "06-15 00:00")]
)
def test_board_is_that_of_the_players_own_date(player, zone, local):
    set_local_time(zone, local)
    assert play_today(player(timezone_id=zone)) == f"2026-{local[:5]}"


@pytest.mark.parametrize(("day", "left"), [("03-08", "22h"), ("11-01", "24h")])
def test_next_board_comes_at_midnight_when_summer_time_changes(player, day, left):
    set_local_time(LOS_ANGELES, f"{day} 00:30")
    expect(figures(player("#daily", timezone_id=LOS_ANGELES)).last).to_contain_text(left)


def test_device_with_a_wrong_clock_gets_the_board_of_its_true_date(player):
    set_local_time(TOKYO, "06-16 08:30")
    tab = player(timezone_id=TOKYO)
    tab.page.clock.set_system_time("2026-06-17 03:00")
    load(tab, "#daily")
    expect(figures(tab).last).to_contain_text("15h")
    assert play_today(tab) == "2026-06-16"


@pytest.mark.parametrize("address", ["#daily/2026-06-15", "#menu"])
def test_page_left_open_over_the_players_midnight_shows_the_new_day(player, address):
    set_local_time(TOKYO, "06-15 23:50")
    tab = player(timezone_id=TOKYO)
    finish(tab, daily=True)
    tab.page.clock.install(time=time.time())
    load(tab, address)
    expect(tab.sheet).to_contain_text("You scored")
    set_local_time(TOKYO, "06-16 00:01")
    tab.page.clock.fast_forward("11:00")
    if address == "#menu":
        tab.sheet.get_by_text("Not played yet").click()
    tab.click(PLAY)
    tab.reaches(lambda state: state["daily"] == "2026-06-16")


def test_link_names_its_day_to_a_friend_whose_date_is_another(player):
    set_local_time(TOKYO, "06-16 08:00")
    sender = player(timezone_id=TOKYO, permissions=CLIPBOARD)
    sent = finish(sender, daily=True, day="2026-06-16")
    sender.api(f"games/{sent['id']}/submit", name="Aki")
    address = copied(see_result(sender)).split("\n")[-1].removeprefix(sender.url)
    friend = player(address, timezone_id=LOS_ANGELES)
    expect(friend.sheet.locator("h2")).to_have_text("Board of Jun 16")
    friend.click("Leaderboard")
    expect(friend.sheet.locator("bdi")).to_have_text("Aki")
    friend.click("Back")
    friend.click("Play")
    friend.reaches(lambda state: state["daily"] == "2026-06-16")
    friend.api("moves", dirs=ROUND)
    load(friend, address)
    expect(friend.sheet.locator(".primary")).to_have_text("Continue")
    friend.sheet.get_by_role("button", name="Today\u2019s board").click()
    friend.click(PLAY)
    friend.reaches(lambda state: state["daily"] == "2026-06-15")
