"""Sending a finished game, or a win, to a friend."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.places import finish, load
from tests.browser.routes import lose_answer
from tests.playing import ROUND

SEND = "Send to a friend"
ADD = "Add to leaderboard"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHARE_SHEET = "navigator.share = async ({text}) => { window.sent = text }"


def on_share_screen(tab, **start):
    state = finish(tab, size=3, **start)
    tab.open().click("Share")
    return state


def sent(tab):
    """What the share sheet was given, in lines."""
    wait_for(tab.page, "window.sent")
    return tab.page.evaluate("window.sent").split("\n")


@pytest.mark.smoke
def test_one_tap_sends_a_line_the_board_and_a_link_that_opens(visit):
    tab = visit(script=SHARE_SHEET)
    state = on_share_screen(tab)
    expect(tab.sheet.locator(".tile")).to_have_count(9)
    assert not tab.page.request.get(f"{tab.url}games/{state['id']}").json()["shared"]
    tab.click(SEND)
    line, *rows, link = sent(tab)
    assert line == f"I scored {state['score']:,} in 2048. Can you beat it?"
    top = max(map(max, state["board"]))
    assert [[square == "🟨" for square in row] for row in rows] == [
        [value == top for value in row] for row in state["board"]
    ]
    tab.sheet.get_by_role("link", name="See what friends see").click()
    expect(tab.page).to_have_url(link)
    expect(tab.page.locator("h2")).to_have_text(f"Someone scored {state['score']:,}")


def test_link_shows_the_remembered_name_unless_it_is_taken_out(visit):
    def share(offered, typed):
        on_share_screen(tab)
        field = tab.page.get_by_label("Your name")
        expect(field).to_have_value(offered)
        field.fill(typed)
        field.press("Enter")
        return tab.page.request.get(f"{sent(tab)[-1]}/results").json()["name"]

    tab = visit(script=SHARE_SHEET)
    assert share(offered="", typed="Ann") == "Ann"
    assert share(offered="Ann", typed="") is None


def test_name_for_the_leaderboard_does_not_rename_the_link(visit):
    tab = visit(script=SHARE_SHEET)
    on_share_screen(tab)
    field = tab.page.get_by_label("Your name")
    field.fill("Home")
    tab.click(SEND)
    link = sent(tab)[-1]
    field.fill("Public")
    tab.click(ADD)
    expect(field).to_have_value("Home")
    assert tab.page.request.get(f"{link}/results").json()["name"] == "Home"


def test_message_is_copied_where_there_is_no_share_sheet(visit):
    tab = visit(permissions=CLIPBOARD)
    on_share_screen(tab)
    tab.page.route("**/share", lambda route: route.abort(), times=1)
    tab.click(SEND)
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.press("Enter")
    expect(tab.sheet).to_contain_text("Copied")
    assert f"\n{tab.url}replays/" in tab.page.evaluate("navigator.clipboard.readText()")


def test_message_can_be_copied_by_hand_where_the_clipboard_is_refused(visit):
    tab = visit(script="delete Navigator.prototype.clipboard; document.execCommand = () => false")
    on_share_screen(tab)
    tab.click(SEND)
    tab.click("Copy")
    expect(tab.sheet.get_by_label("Your message")).to_be_focused()
    assert "/replays/" in tab.page.evaluate("getSelection().toString()")


def test_leaderboard_is_offered_only_for_a_game_that_it_takes(visit):
    tab = visit()
    on_share_screen(tab, seed="known")
    expect(tab.sheet.locator("form button")).to_have_text([SEND])
    on_share_screen(tab)
    expect(tab.sheet.locator("form button")).to_have_text([SEND, ADD])
    tab.click(ADD)
    expect(tab.page.get_by_label("Your name")).to_be_focused()
    tab.api("new")
    load(tab, f"#share/{tab.api('moves', dirs=ROUND)['id']}")
    expect(tab.sheet).to_contain_text("Finish this game to share it")


def test_retry_under_another_name_after_a_lost_answer_shows_the_entry(visit):
    tab = visit()
    on_share_screen(tab)
    tab.page.route("**/submit", lose_answer, times=1)
    tab.page.get_by_label("Name").fill("Anm")
    tab.click(ADD)
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.page.get_by_label("Name").fill("Ann")
    tab.click(ADD)
    expect(tab.sheet.locator(".text-button:focus")).to_contain_text(
        re.compile(r"You are \d|Only you")
    )
    expect(tab.sheet.locator("form button")).to_have_text([SEND])
    tab.sheet.locator(".text-button").click()
    expect(tab.sheet.locator(".own bdi")).to_have_text("Anm")


def test_win_is_sent_with_the_home_page_and_makes_no_link(visit):
    board = [[1024, 1024, 0, 0], [0] * 4, [0] * 4, [0] * 4]
    tab = visit(start={"board": board}, script=SHARE_SHEET)
    tab.press("left")
    tab.click("Share")
    line, *rows, link = sent(tab)
    assert (line, link) == ("I made 2048, with 2,048 points!", tab.url)
    assert rows[0][0] == "🟨" and "".join(rows).count("⬜") == 14
    assert not tab.page.request.get(f"{tab.url}games/{tab.state['id']}").json()["shared"]
    expect(tab.result).to_be_visible()
