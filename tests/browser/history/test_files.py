"""Downloading one's games from More, opening a file there, and deleting one's data."""

import json
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish, go_to, load
from tests.playing import ROUND, played

GAME = played(ROUND * 128, seed="files")
RECORD = GAME.record.to_json()
REVIEW = re.compile("#review/")


@pytest.fixture
def tab(visit):
    tab = visit()
    load(tab, "#more")
    return tab


def open_file(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "game.json", "mimeType": "text/plain", "buffer": content})


@pytest.mark.smoke
def test_downloaded_games_open_in_another_browser_once(visit, tab):
    source = visit()
    scores = [finish(source, size=3)["score"] for _ in range(2)]
    source.api("new")
    source.api("moves", dirs=ROUND)
    load(source, "#more")
    with source.page.expect_download() as download:
        source.click("Download my games")
    assert download.value.suggested_filename == "2048-games.json"
    content = download.value.path().read_bytes()
    assert json.loads(content) == source.page.request.get(source.direct + "export").json()
    expect(source.sheet).to_contain_text("Downloaded 2 games. Left out 1 that was unfinished")
    expect(source.sheet).to_contain_text("To keep your totals and Best too")

    open_file(tab, content)
    outcome = tab.sheet.get_by_role("status")
    expect(outcome).to_have_text(
        "Added 2 games. Left out 1 that was unfinished, or a recent daily board."
    )
    expect(outcome).to_be_in_viewport()
    tab.audit()
    open_file(tab, content)
    expect(outcome).to_contain_text("You had 2 games already.")
    load(tab, "#history")
    rows = tab.sheet.locator(".games li")
    expect(rows.locator("strong")).to_have_text([f"{score:,}" for score in scores[::-1]])
    expect(rows.locator("small")).to_have_text(["Today · 3×3 · from a file"] * 2)

    tab.api("join", key=source.api("link")["key"])
    load(tab, "#history")
    expect(rows).to_have_count(3)
    expect(tab.sheet).not_to_contain_text("from a file")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_record_opens_in_the_analysis_screen(tab, encoding):
    open_file(tab, f"{RECORD}\r\n".encode(encoding))
    expect(tab.page).to_have_url(REVIEW)
    tab.press("Escape")
    expect(tab.sheet.get_by_role("status")).to_have_text("Added 1 game.")
    load(tab, "#history")
    expect(tab.sheet.locator(".games strong")).to_have_text([f"{GAME.score:,}"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECORD[:-9].encode(), "That file is damaged"),
        (RECORD.replace('"even"', '"<b>odd</b>"').encode(), "That file is damaged"),
        (b"\x89PNG", "not a file of games"),
        (b'{"gameState": "{}", "bestScore": "512"}', "a save from the original 2048"),
        (b'{"games": [{"record": null}]}', "its games were unfinished"),
        (b" " * (4 * 2**20 + 1), "too large"),
    ],
    ids=["cut short", "markup", "picture", "original", "unfinished", "too large"],
)
def test_refused_file_says_the_cause_and_changes_nothing(tab, content, cause):
    open_file(tab, content)
    expect(tab.sheet.get_by_role("alert")).to_contain_text(cause)
    assert tab.page.request.get(tab.direct + "games").json()["games"] == []


def test_wrong_file_is_refused_in_the_players_language(visit):
    tab = visit(locale="zh-CN")
    load(tab, "#more")
    file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"milk, eggs"}
    tab.sheet.locator("input[type=file]").set_input_files(file)
    expect(tab.sheet.get_by_role("alert")).to_contain_text("这不是对局文件")


def test_download_too_large_for_one_request_gives_its_newest_games(tab):
    games = [
        {
            "started": f"{date(2026, 6, 1) - timedelta(days=age)}T12:00:00Z",
            "record": json.loads(played(ROUND, seed=str(age)).record.to_json()),
        }
        for age in range(3100)
    ]
    games.insert(0, games[0])
    open_file(tab, json.dumps({"games": [*games, {"record": None}]}).encode().ljust(5 * 2**20))
    expect(tab.sheet.get_by_role("status")).to_contain_text(
        "Added 1,000 games. You had 1 game already. There was no room for 2,100 older games."
        " Left out 1",
        timeout=60_000,
    )
    kept = tab.page.request.get(tab.direct + "export").json()["games"]
    assert [game["started"] for game in kept] == [game["started"] for game in games[1:1001]]


def test_counts_of_all_parts_are_added_up(tab):
    older = {"started": "2026-01-01T12:00:00Z", "record": json.loads(RECORD)}
    newer = {"record": json.loads(played(ROUND, seed="newer").record.to_json())}
    open_file(tab, json.dumps({"games": [newer] * 1500 + [older]}).encode().ljust(5 * 2**20))
    expect(tab.sheet.get_by_role("status")).to_contain_text("Added 2 games. You had 1,499 games")


def test_file_of_exactly_the_stated_size_opens(tab):
    open_file(tab, RECORD.encode().ljust(4 * 2**20))
    expect(tab.page).to_have_url(REVIEW)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"status": 413, "body": "<html>A proxy's page</html>"}, "too large for this server"),
        ({"status": 429, "headers": {"Retry-After": "30"}}, "Wait 30 seconds"),
        ({"status": 502}, "cannot be reached"),
    ],
)
def test_file_can_be_chosen_again_after_a_failure(tab, answer, words):
    tab.page.route("**/import", lambda route: route.fulfill(**answer), times=1)
    open_file(tab, RECORD.encode())
    expect(tab.sheet.get_by_role("alert")).to_contain_text(words)
    open_file(tab, RECORD.encode())
    expect(tab.page).to_have_url(REVIEW)


def test_download_says_why_there_is_no_file(tab):
    tab.page.route("**/export", lambda route: route.abort(), times=1)
    tab.click("Download my games")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    for _ in ("no game", "an unfinished one"):
        tab.click("Download my games")
        expect(tab.sheet).to_contain_text("No finished games yet")
        tab.api("moves", dirs=ROUND)


@pytest.mark.smoke
def test_deleting_removes_games_and_name_and_keeps_theme_and_language(visit):
    tab = visit(locale="zh-CN")
    finish(tab, size=3)
    tab.page.evaluate("document.cookie = 'twenty48_preferences=theme=dark&language=en&name=Ann'")
    load(tab, "#more")
    tab.click("Delete my data")
    expect(tab.sheet).to_contain_text("Your settings stay")
    with tab.page.expect_event("load"):
        tab.click("Delete everything")
    assert tab.reaches(lambda state: state.get("rev") == 1)["best"] == 0
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert "Ann" not in tab.page.evaluate("document.cookie")
    go_to(tab, "history")
    expect(tab.sheet).to_contain_text("How far can you get?")
    expect(tab.sheet.locator(".games li")).to_have_count(0)
